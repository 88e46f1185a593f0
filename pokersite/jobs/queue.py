"""The queue: the one way in, the order within, and the one way out.

The order is start-time fair queueing between clients. Each lane has a virtual clock, counted in
seconds of work, and the job with the lowest `turn` goes next. A client's jobs are spaced out by
their cost, so a newcomer passes another client's backlog.
"""

import logging
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from pokersite.jobs import limits
from pokersite.jobs.models import Job, Lane
from pokersite.jobs.slots import wake_workers
from pokersite.jobs.waiters import announce
from pokersite.sharing.clients import Client
from pokersite.sharing.models import Status

logger = logging.getLogger(__name__)

#: How long a job may run in the quick lane, and how long one turn of a batch lasts.
SLICE_SECONDS = 0.25

UNHELD = {"lease": None, "lease_expires_at": None, "slow_slot": None}
_OUT_OF_THE_QUEUE = {"client": None, "lane": None, "turn": None, **UNHELD}


def submit(job: Job, client: Client) -> str:
    """Store and queue an unsaved job, and return its owner token. May raise `LimitError`."""
    job.client = client.address
    with transaction.atomic():
        token = client.adopt(job)
        limits.admit(client.address, job.kind)
        enqueue(job, Lane.QUICK)
    logger.info("%s queued", job)
    wake_workers()
    return token


def enqueue(job: Job, lane: Lane) -> None:
    job.lane, job.turn = lane, next_turn(job.client, lane, SLICE_SECONDS)
    job.save(force_insert=True)


def next_turn(client: str | None, lane: Lane, cost: float) -> float:
    """The turn for a job that joins `lane` and will take about `cost` seconds."""
    last = _first_turn("-turn", client=client, lane=lane)
    now = _clock(lane)
    return now if last is None else max(now, last + cost)


def _clock(lane: Lane) -> float:
    held = Job.objects.filter(lease_expires_at__isnull=False).values_list("lane", "turn")
    running = [turn for its_lane, turn in held.order_by() if its_lane == lane and turn is not None]
    return max(running) if running else _first_turn("turn", lane=lane) or 0.0


def _first_turn(order: str, **where: object) -> float | None:
    return Job.objects.filter(**where).order_by(order).values_list("turn", flat=True).first()


def end(job: Job, status: Status, *, only_if: dict[str, Any], **fields: Any) -> bool:
    """End the job, if it is unfinished and matches `only_if`. Of rival callers, one succeeds."""
    row = Job.objects.filter(number=job.number, **only_if).unfinished()
    ended = row.update(status=status, finished_at=timezone.now(), **_OUT_OF_THE_QUEUE, **fields)
    if ended:
        logger.info("%s %s", job, status)
        transaction.on_commit(partial(announce, job.number))
    return bool(ended)
