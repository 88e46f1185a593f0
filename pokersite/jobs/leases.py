"""A worker's hold on a job: taking it, keeping it, and taking it back from a lost worker.

Only the current lease may write to the job.
"""

import logging
import time
from datetime import timedelta
from enum import Enum, auto
from typing import Any

from django.db import Error, IntegrityError, connection, transaction
from django.db.models import Expression, F, Value
from django.db.models.functions import Coalesce, Now
from django.utils import timezone

from pokersite.jobs import queue
from pokersite.jobs.models import Allowance, Job, Lane, Worker
from pokersite.jobs.queue import UNHELD, end
from pokersite.jobs.slots import Slots, wake_workers
from pokersite.sharing.models import Receipt, Status, new_id

logger = logging.getLogger(__name__)

LEASE_SECONDS = 10
SWEEP_SECONDS = 2.0
_RENEW_SECONDS = 2.0
_LOOK_SECONDS = 0.1


def expiry(seconds: float) -> Expression:
    """By the database's clock, so that the workers' clocks need not agree."""
    return Now() + timedelta(seconds=seconds)


class Interruption(Enum):
    STOPPED = auto()  # by its owner
    POSTPONED = auto()  # the slice is over and no slow slot is free, or the worker is closing
    LOST = auto()  # deleted, or given to another worker


def claim(slots: Slots) -> "Lease | None":
    """Take the job whose turn it is: from the quick lane, or else into a free slow slot."""
    # By name, the quick lane sorts before the slow one.
    waiting = Job.objects.waiting().order_by("lane", "turn", "number")
    while not slots.closing and (job := waiting.only("id", "kind", "lane", "client").first()):
        places = _free_slow_slots(slots) if job.lane == Lane.SLOW else [None]
        if not places:
            break
        lease = Lease(job, slots)
        if lease.take(places[0]):
            return lease
    return None


def _free_slow_slots(slots: Slots) -> list[str | None]:
    holders = Job.objects.filter(slow_slot__isnull=False).order_by()
    held = set(holders.values_list("slow_slot", flat=True))
    return [name for name in slots.slow if name not in held]


class Lease:
    def __init__(self, job: Job, slots: Slots) -> None:
        self.job = job
        self.interruption: Interruption | None = None
        self._slots = slots
        self._token = new_id()
        self._is_slow = job.lane == Lane.SLOW
        self._taken = self._renewed = self._looked = time.monotonic()

    @property
    def seconds_held(self) -> float:
        return time.monotonic() - self._taken

    def take(self, slow_slot: str | None) -> bool:
        """False if another worker was quicker, to the job or to the slot."""
        taken = _update_unless_slot_is_held(
            Job.objects.waiting().filter(number=self.job.number, lane=self.job.lane),
            status=Status.RUNNING,
            started_at=Coalesce("started_at", Value(timezone.now())),
            lease=self._token,
            lease_expires_at=expiry(LEASE_SECONDS),
            slow_slot=slow_slot,
        )
        self._taken = time.monotonic()
        return taken

    def should_stop(self) -> bool:
        """Keep the lease alive, and say whether to break off. Cheap enough to call very often."""
        if self.interruption is None and self._slots.closing:
            self.interruption = Interruption.POSTPONED
        if self.interruption is None and time.monotonic() - self._looked >= _LOOK_SECONDS:
            try:
                self.interruption = self._look()
            except Error as error:
                self._ride_out(error)
            self._looked = time.monotonic()
        return self.interruption is not None

    def report(self, result: dict[str, Any] | None, **fields: Any) -> None:
        """Store the best result so far."""
        try:
            self._row().update(result=result, **fields)
        except Error as error:
            self._ride_out(error)

    def renew(self, **fields: Any) -> bool:
        """False if the lease is lost. In a transaction, True holds until the commit."""
        self._renewed = time.monotonic()
        return bool(self._row().update(lease_expires_at=expiry(LEASE_SECONDS), **fields))

    def finish(self, result: dict[str, Any], **fields: Any) -> None:
        end(self.job, Status.DONE, only_if={"lease": self._token}, result=result, **fields)

    def fail(self, error: dict[str, str]) -> None:
        end(self.job, Status.FAILED, only_if={"lease": self._token}, error=error)

    def cancel(self) -> None:
        end(self.job, Status.CANCELLED, only_if={"lease": self._token})

    def postpone(self, cost: float) -> bool:
        """Hand the job back, to go on in the slow lane for about `cost` seconds.

        False if the lease is lost, or the job has been stopped and so should end now.
        """
        turn = queue.next_turn(self.job.client, Lane.SLOW, cost)
        if not self._row().filter(stop_requested=False).update(lane=Lane.SLOW, turn=turn, **UNHELD):
            return False
        if not self._is_slow:
            logger.info("%s waits for a slow slot", self.job)
            transaction.on_commit(wake_workers)  # another worker may have one
        return True

    def _row(self) -> Any:
        return Job.objects.filter(number=self.job.number, lease=self._token)

    def _look(self) -> Interruption | None:
        stop_requested = self._row().values_list("stop_requested", flat=True).first()
        if stop_requested is None:
            return Interruption.LOST
        if stop_requested:
            return Interruption.STOPPED
        if not self._is_slow and self.seconds_held >= queue.SLICE_SECONDS:
            self._is_slow = self._move_to_slow_slot()
            return None if self._is_slow else Interruption.POSTPONED
        if time.monotonic() - self._renewed >= _RENEW_SECONDS and not self.renew():
            return Interruption.LOST
        return None

    def _move_to_slow_slot(self) -> bool:
        """Go on without a restart, if a slow slot is free and nobody is waiting for it."""
        if Job.objects.waiting().filter(lane=Lane.SLOW).exists():
            return False
        turn = queue.next_turn(self.job.client, Lane.SLOW, 0)
        return any(
            _update_unless_slot_is_held(self._row(), lane=Lane.SLOW, turn=turn, slow_slot=name)
            for name in _free_slow_slots(self._slots)
        )

    def _ride_out(self, error: Error) -> None:
        """The database may be back before the search ends, so the search goes on."""
        logger.debug("%s cannot reach the database: %s", self.job, error)
        connection.close()


def _update_unless_slot_is_held(row: Any, **fields: Any) -> bool:
    try:
        return bool(row.update(**fields))
    except IntegrityError:
        return False


def sweep(slots: Slots, idle_slots: int) -> None:
    """One message for each idle slot at most, so a long backlog never floods the broker."""
    _take_back_expired_leases()
    _show_sign_of_life(slots)
    Allowance.objects.filter(resets_at__lt=timezone.now()).delete()
    Receipt.objects.filter(expires_at__lt=timezone.now()).delete()
    if idle_slots > 0:
        wake_workers(Job.objects.waiting().order_by()[:idle_slots].count())


def live_workers() -> int:
    return Worker.objects.filter(seen_at__gt=expiry(-LEASE_SECONDS)).count()


def _take_back_expired_leases() -> None:
    expired = Job.objects.filter(lease_expires_at__lt=Now()).order_by()
    for job in expired:
        if job.lane is None:
            job.discard()  # an upload that was cut short before it got its reply
        elif expired.filter(number=job.number).update(losses=F("losses") + 1, **UNHELD):
            logger.warning("%s lost its worker and is back in the queue", job)


def _show_sign_of_life(slots: Slots) -> None:
    if not Worker.objects.filter(name=slots.name).update(seen_at=Now()):
        Worker.objects.filter(seen_at__lt=expiry(-LEASE_SECONDS)).delete()
        Worker.objects.create(name=slots.name, seen_at=Now())
