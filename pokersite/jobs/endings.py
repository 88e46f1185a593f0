"""The one step into a final state."""

import logging
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from pokersite.jobs.models import Job, Status
from pokersite.jobs.waiting import announce

logger = logging.getLogger(__name__)

UNHELD = {"lease": None, "lease_expires_at": None, "slow_slot": None}
_OUT_OF_THE_QUEUE = {"client": None, "lane": None, "turn": None, **UNHELD}


def end(job: Job, status: Status, *, only_if: dict[str, Any], **fields: Any) -> bool:
    """End the job, if it is unfinished and matches `only_if`. Of rival callers, one succeeds."""
    row = Job.objects.filter(number=job.number, **only_if).unfinished()
    ended = row.update(status=status, finished_at=timezone.now(), **_OUT_OF_THE_QUEUE, **fields)
    if ended:
        logger.info("%s %s", job, status)
        transaction.on_commit(partial(announce, job.number))
    return bool(ended)


def result_fields(result: dict[str, Any]) -> dict[str, Any]:
    """A result, with the copies from it that filters use."""
    return {"result": result, "score": result.get("score"), "verdict": result.get("verdict")}
