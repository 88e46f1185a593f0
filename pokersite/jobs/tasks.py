"""The Celery task. A woken slot takes whichever jobs are due, not one that the message names."""

import logging

from django.db import InterfaceError, OperationalError, close_old_connections

from pokersite.celery import app
from pokersite.jobs.handlers import HANDLERS
from pokersite.jobs.leases import Lease, claim
from pokersite.jobs.slots import Slots
from pokersite.jobs.waking import TASK_NAME

logger = logging.getLogger(__name__)

MOST_LOSSES = 3

_WORKER_LOST = {
    "code": "worker_lost",
    "detail": f"The worker stopped unexpectedly on each of {MOST_LOSSES} attempts.",
}
_INTERNAL_ERROR = {
    "code": "internal_error",
    "detail": "The solver met an error, which is in the site's log.",
}


@app.task(name=TASK_NAME)
def run_jobs() -> None:
    if Slots.current is None:
        raise RuntimeError("Start workers with `pokersite worker`.")
    close_old_connections()
    try:
        drain(Slots.current)
    except (OperationalError, InterfaceError) as error:
        logger.warning("The database is out of reach; the sweep will resume the work: %s", error)
    finally:
        close_old_connections()


def drain(slots: Slots) -> None:
    """Run jobs until there is none that this worker may take."""
    while lease := claim(slots):
        run(lease)


def run(lease: Lease) -> None:
    handler = HANDLERS[lease.job.kind]
    try:
        job = handler.model.objects.get(number=lease.job.number)
    except handler.model.DoesNotExist:
        return
    if job.losses >= MOST_LOSSES:
        handler.give_up(job, lease, _WORKER_LOST)
        return
    logger.debug("%s claimed from the %s lane", job, job.lane)
    try:
        handler.run(job, lease)
    except (OperationalError, InterfaceError):
        raise  # not the job's fault
    except Exception:
        logger.exception("%s met an error", job)
        handler.give_up(job, lease, _INTERNAL_ERROR)
