"""Recovery: finding the jobs whose worker or whose message is gone."""

import logging

from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from pokersite.jobs import control
from pokersite.jobs.endings import UNHELD
from pokersite.jobs.leases import LEASE_SECONDS, expiry
from pokersite.jobs.models import Allowance, Job, Worker
from pokersite.jobs.slots import Slots
from pokersite.jobs.waking import wake_workers

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2.0


def sweep(slots: Slots, idle_slots: int) -> None:
    """One message for each idle slot at most, so a long backlog never floods the broker."""
    _take_back_expired_leases()
    _show_sign_of_life(slots)
    Allowance.objects.filter(resets_at__lt=timezone.now()).delete()
    if idle_slots > 0:
        wake_workers(Job.objects.waiting().order_by()[:idle_slots].count())


def live_workers() -> int:
    return Worker.objects.filter(seen_at__gt=expiry(-LEASE_SECONDS)).count()


def _take_back_expired_leases() -> None:
    expired = Job.objects.filter(lease_expires_at__lt=Now()).order_by()
    for job in expired:
        if job.lane is None:
            control.delete(job)  # an upload that was cut short before it got its reply
        elif expired.filter(number=job.number).update(losses=F("losses") + 1, **UNHELD):
            logger.warning("%s lost its worker and is back in the queue", job)


def _show_sign_of_life(slots: Slots) -> None:
    if not Worker.objects.filter(name=slots.name).update(seen_at=Now()):
        Worker.objects.filter(seen_at__lt=expiry(-LEASE_SECONDS)).delete()
        Worker.objects.create(name=slots.name, seen_at=Now())
