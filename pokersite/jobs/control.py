"""What an owner can do to a job. Both may be called any number of times, in any state."""

import logging

from django.db import transaction

from pokersite.jobs.handlers import HANDLERS
from pokersite.jobs.models import Job
from pokersite.jobs.waiting import announce, wait_for

logger = logging.getLogger(__name__)

_STOP_SECONDS = 2


def stop(job: Job) -> None:
    """Stop the job, give its worker a moment to store the result, and refresh it."""
    HANDLERS[job.kind].stop(job)
    wait_for(job, _STOP_SECONDS)


def delete(job: Job) -> None:
    """A worker that holds the job finds its lease gone, and drops the work."""
    with transaction.atomic():
        # Whoever writes to a job's children locks the job first, so this cannot deadlock.
        for row in Job.objects.select_for_update().filter(number=job.number):
            row.delete()
    logger.info("%s deleted", job)
    announce(job.number)
