"""How much one client may submit."""

import math
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from pokersite.environment import Rate
from pokersite.jobs.models import Allowance, Job
from pokersite.web.shares import current_client

#: The kind of job that has a limit of its own.
BATCH = "batch"

_RETRY_SECONDS = 5
_UPLOAD_PATIENCE_SECONDS = 3
_UPLOADS_FOR_ONE = max(1, settings.WEB_THREADS // 24)

_uploads = threading.BoundedSemaphore(max(1, settings.WEB_THREADS // 12))
_uploads_by_client: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


class LimitError(Exception):
    """The client is past a limit, and may try again in `retry_after` seconds."""

    def __init__(self, code: str, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after


def admit(client: str, kind: str) -> None:
    """Count one submission, or raise `LimitError`.

    The client's allowance stays locked until the caller's transaction ends, so submissions that
    arrive together cannot pass a limit together.
    """
    if settings.SUBMIT_RATE is None:
        return
    with transaction.atomic():
        spend(client, settings.SUBMIT_RATE, "submissions")
        _check_unfinished(client, kind)


def spend(name: str, rate: Rate, things: str) -> None:
    """Take one from the allowance of this name, which stays locked until the transaction ends."""
    now = timezone.now()
    allowance, _ = Allowance.objects.select_for_update().get_or_create(
        client=name, defaults={"resets_at": now}
    )
    if allowance.resets_at <= now:
        allowance.used, allowance.resets_at = 0, now + timedelta(seconds=rate.seconds)
    if allowance.used >= rate.most:
        pause = math.ceil((allowance.resets_at - now).total_seconds())
        raise LimitError(
            "rate_limited",
            f"The limit is {rate.most} {things} in {rate.seconds} seconds. Try again in {pause} s.",
            pause,
        )
    allowance.used += 1
    allowance.save()


@contextmanager
def room_for_upload() -> Iterator[None]:
    """Reading a large file takes seconds and memory, so only a few threads may do it at once."""
    own = _uploads_by_client.setdefault(current_client(), threading.Semaphore(_UPLOADS_FOR_ONE))
    with ExitStack() as held:
        for places in (own, _uploads):
            if not places.acquire(timeout=_UPLOAD_PATIENCE_SECONDS):
                detail = "The site is reading other files. Try again in a moment."
                raise LimitError("busy", detail, _RETRY_SECONDS)
            held.callback(places.release)
        yield


def _check_unfinished(client: str, kind: str) -> None:
    jobs = Job.objects.filter(client=client, parent=None)
    kinds = list(jobs.order_by().values_list("kind", flat=True))
    if len(kinds) >= settings.MAX_UNFINISHED_JOBS:
        reached = f"{settings.MAX_UNFINISHED_JOBS} unfinished jobs"
    elif kind == BATCH and kinds.count(BATCH) >= settings.MAX_UNFINISHED_BATCHES:
        reached = f"{settings.MAX_UNFINISHED_BATCHES} unfinished batches"
    else:
        return
    raise LimitError(
        "too_much_unfinished",
        f"You have reached the limit of {reached}. Wait for one to finish, or stop one.",
        _RETRY_SECONDS,
    )
