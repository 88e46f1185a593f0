"""Holding a request until its job finishes, without using up the web server's threads."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from pokersite.jobs.models import Job
from pokersite.web.shares import step_aside

_SHORTEST_PAUSE = 0.01
_LONGEST_PAUSE = 0.25

_lock = threading.Lock()
_waiters: dict[threading.Event, int] = {}
_closing = threading.Event()


def wait_for(job: Job, seconds: float) -> None:
    """Return when the job finishes or the time is up, or at once if too many are waiting.

    The job is refreshed. Raises `Job.DoesNotExist` if it was deleted meanwhile.
    """
    if job.is_finished or seconds <= 0:
        return
    step_aside()
    with _place_to_wait(job.number) as announced:
        if announced:
            _watch(job, seconds, announced)
    job.refresh_from_db()


def announce(number: int) -> None:
    """Wake whoever waits in this process for a job that has just ended."""
    with _lock:
        for announced, awaited in _waiters.items():
            if awaited == number:
                announced.set()


def dismiss_waiters() -> None:
    """The server is stopping, so answer every held request now."""
    _closing.set()


def release_connection() -> None:
    """Hand a pooled connection back before a pause. The next query takes another."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


@contextmanager
def _place_to_wait(number: int) -> Iterator[threading.Event | None]:
    announced = threading.Event()
    with _lock:
        has_room = len(_waiters) < settings.WEB_THREADS * 3 // 4
        if has_room:
            _waiters[announced] = number
    try:
        yield announced if has_room else None
    finally:
        with _lock:
            _waiters.pop(announced, None)


def _watch(job: Job, seconds: float, announced: threading.Event) -> None:
    # A worker in this process announces its results; one behind Redis has to be polled for.
    shortest = _SHORTEST_PAUSE if settings.REDIS_URL else _LONGEST_PAUSE
    start = time.monotonic()
    while not _closing.is_set() and Job.objects.filter(number=job.number).unfinished().exists():
        waited = time.monotonic() - start
        pause = min(max(shortest, waited / 3), _LONGEST_PAUSE, seconds - waited)
        release_connection()
        if pause <= 0 or announced.wait(pause):
            return
