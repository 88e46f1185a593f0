"""What differs between the kinds of job. Each app registers its handlers in its `tasks.py`."""

from typing import Any, Generic, TypeVar

from pokersite.jobs.endings import end
from pokersite.jobs.leases import Lease
from pokersite.jobs.models import Job, Kind, Lane, Status
from pokersite.jobs.waking import wake_workers

_J = TypeVar("_J", bound=Job)

HANDLERS: dict[str, "Handler[Any]"] = {}


class Handler(Generic[_J]):
    model: type[_J]

    def __init_subclass__(cls, kind: Kind) -> None:
        HANDLERS[kind] = cls()

    def run(self, job: _J, lease: Lease) -> None:
        """Do the work, and end with `lease.finish` or `lease.postpone`."""
        raise NotImplementedError

    def give_up(self, job: _J, lease: Lease, error: dict[str, str]) -> None:
        """`run` raised an exception, or has taken down too many workers."""
        lease.fail(error)

    def stop(self, job: Job) -> None:
        if end(job, Status.CANCELLED, only_if={"status": Status.QUEUED}):
            return
        if end(job, Status.DONE, only_if={"lease__isnull": True, "result__isnull": False}):
            return
        # A worker has it, or has to take it once more to find a first result.
        row = Job.objects.filter(number=job.number).unfinished()
        if row.update(stop_requested=True) and row.waiting().update(lane=Lane.QUICK, turn=0):
            wake_workers()
