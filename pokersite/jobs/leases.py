"""A worker's hold on a job: taking it, keeping it, and taking it back from a lost worker.

Only the current lease may write to the job.
"""

import logging
import time
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from django.db import Error, IntegrityError, connection, transaction
from django.db.models import F, Value
from django.db.models.functions import Coalesce, Now
from django.utils import timezone

from pokersite.jobs import kernels, queue
from pokersite.jobs.models import LEASE_SECONDS, Allowance, Job, Lane, Worker, expiry
from pokersite.jobs.queue import UNHELD, end
from pokersite.jobs.slots import Slots, wake_workers
from pokersite.sharing.models import Receipt, Status, new_id

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2.0
_RENEW_SECONDS = 2.0
_LOOK_SECONDS = 0.1


class Interruption(Enum):
    STOPPED = auto()  # by its owner
    POSTPONED = auto()  # the slice is over and no slow slot is free, or the worker is closing
    LOST = auto()  # deleted, or given to another worker


class Lease:
    #: As it was taken, with its kind's own columns.
    job: Any

    def __init__(self, number: int, slots: Slots, end_slice: Callable[["Lease"], None]) -> None:
        """`end_slice` is called from `should_stop`, each time that the job has had a slice."""
        self.number = number
        self.token = new_id()
        self.slow_slot: str | None = None
        self.is_paused = False
        self.interruption: Interruption | None = None
        self._slots = slots
        self._end_slice = end_slice
        self._taken = self._renewed = self._looked = self._slice_began = time.monotonic()

    @property
    def seconds_held(self) -> float:
        return time.monotonic() - self._taken

    def take(self, slow_slot: str | None) -> bool:
        """Start or resume the job. False if another worker was quicker, to it or to the slot."""
        lane = Lane.SLOW if slow_slot else Lane.QUICK
        waiting = Job.objects.waiting().filter(number=self.number, lane=lane)
        taken = _update_unless_slot_is_held(
            self._row() if self.is_paused else waiting,
            status=Status.RUNNING,
            started_at=Coalesce("started_at", Value(timezone.now())),
            lease=self.token,
            lease_expires_at=expiry(LEASE_SECONDS),
            slow_slot=slow_slot,
            paused_at=None,
        )
        if not taken:
            return False
        if not self.is_paused:
            self.job = next(iter(self._row().wholes()), None)
        self.slow_slot, self.is_paused = slow_slot, False
        self._renewed = self._slice_began = time.monotonic()
        return self.job is not None

    def move_to(self, slow_slot: str) -> bool:
        if _update_unless_slot_is_held(self._row(), lane=Lane.SLOW, slow_slot=slow_slot):
            self.slow_slot = slow_slot
        return self.slow_slot is not None

    def pause(self) -> bool:
        """Let another job have the slow slot, until `take`. False if the lease is lost."""
        self.is_paused = self.renew(paused_at=timezone.now())
        return self.is_paused

    def keep(self, stop_requested: bool | None) -> None:
        """Heed what the job's row says, or None where this lease has no row, and renew if due."""
        is_due = time.monotonic() - self._renewed >= _RENEW_SECONDS
        if stop_requested:
            self.interruption = Interruption.STOPPED
        elif stop_requested is None or (is_due and not self.renew()):
            self.interruption = Interruption.LOST

    def should_stop(self) -> bool:
        """Keep the lease alive, and say whether to break off. Cheap enough to call very often.

        Other jobs may have the slot before it returns.
        """
        if self.interruption is None and self._slots.closing:
            self.interruption = Interruption.POSTPONED
        if self.interruption is None and time.monotonic() - self._looked >= _LOOK_SECONDS:
            try:
                self._look()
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
        end(self.job, Status.DONE, only_if={"lease": self.token}, result=result, **fields)

    def fail(self, error: dict[str, str]) -> None:
        end(self.job, Status.FAILED, only_if={"lease": self.token}, error=error)

    def cancel(self) -> None:
        end(self.job, Status.CANCELLED, only_if={"lease": self.token})

    def postpone(self) -> bool:
        """Hand the job back, to start again in the slow lane.

        False if the lease is lost, or the job has been stopped and so should end now.
        """
        if not self._row().filter(stop_requested=False).update(lane=Lane.SLOW, **UNHELD):
            return False
        if not self.slow_slot:
            logger.info("%s waits for a slow slot", self.job)
            transaction.on_commit(wake_workers)  # another worker may have one
        return True

    def _row(self) -> Any:
        return Job.objects.filter(number=self.number, lease=self.token)

    def _look(self) -> None:
        self.keep(self._row().values_list("stop_requested", flat=True).first())
        if not self.interruption and time.monotonic() - self._slice_began >= queue.SLICE_SECONDS:
            self._end_slice(self)
            self._slice_began = time.monotonic()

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


def _take_back_expired_leases() -> None:
    expired = Job.objects.filter(lease_expires_at__lt=Now()).order_by()
    for job in expired:
        if job.lane is None:
            job.discard()  # an upload that was cut short before it got its reply
        # A job that was paused cannot be what brought its worker down.
        elif expired.filter(number=job.number).update(
            losses=F("losses") + (0 if job.paused_at else 1), **UNHELD
        ):
            logger.warning("%s lost its worker and is back in the queue", job)


def _show_sign_of_life(slots: Slots) -> None:
    state = {"seen_at": Now(), "compiling": " ".join(kernels.uncompiled())}
    if not Worker.objects.filter(name=slots.name).update(**state):
        Worker.objects.filter(seen_at__lt=expiry(-LEASE_SECONDS)).delete()
        Worker.objects.create(name=slots.name, **state)
