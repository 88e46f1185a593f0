"""Holding a request until its job finishes, without using up the web server's threads."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from pokersite.jobs.models import Job
from pokersite.web.middleware import discard_connections
from pokersite.web.shares import current_client, step_aside

_SHORTEST_PAUSE = 0.01
_LONGEST_PAUSE = 0.25


@dataclass(eq=False)
class _Waiter:
    client: str
    job_number: int
    released: threading.Event = field(default_factory=threading.Event)


_lock = threading.Lock()
_waiters: list[_Waiter] = []
_closing = threading.Event()


def wait_for(job: Job, seconds: float) -> None:
    """Return when the job finishes or the time is up, or sooner if too many are waiting.

    The job is refreshed. Raises `Job.DoesNotExist` if it was deleted meanwhile.
    """
    if job.is_finished or seconds <= 0:
        return
    step_aside()
    with _place_to_wait(job.number) as released:
        _watch(job, seconds, released)
    job.refresh_from_db()


def wait_for_new(job: Job, seconds: float) -> None:
    """The job is stored and will run, so its owner must hear of it even if the database goes."""
    try:
        wait_for(job, seconds)
    except (OperationalError, InterfaceError):
        discard_connections()


def announce(number: int) -> None:
    """Wake whoever waits in this process for a job that has just ended."""
    with _lock:
        for waiter in _waiters:
            if waiter.job_number == number:
                waiter.released.set()


def dismiss_waiters() -> None:
    """The server is stopping, so answer every held request now."""
    _closing.set()


def release_connection() -> None:
    """Hand a pooled connection back before a pause. The next query takes another."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


@contextmanager
def _place_to_wait(number: int) -> Iterator[threading.Event]:
    """When every place is taken, the client that holds the most loses its newest."""
    waiter = _Waiter(current_client(), number)
    with _lock:
        _waiters.append(waiter)
        holders = [it for it in _waiters if not it.released.is_set()]
        if len(holders) > settings.WEB_THREADS * 3 // 4:
            held = Counter(it.client for it in holders)
            max(reversed(holders), key=lambda it: held[it.client]).released.set()
    try:
        yield waiter.released
    finally:
        with _lock:
            _waiters.remove(waiter)


def _watch(job: Job, seconds: float, released: threading.Event) -> None:
    # A worker in this process announces its results; one behind Redis has to be polled for.
    shortest = _SHORTEST_PAUSE if settings.REDIS_URL else _LONGEST_PAUSE
    start = time.monotonic()
    while not _closing.is_set() and Job.objects.filter(number=job.number).unfinished().exists():
        waited = time.monotonic() - start
        pause = min(max(shortest, waited / 3), _LONGEST_PAUSE, seconds - waited)
        release_connection()
        if pause <= 0 or released.wait(pause):
            return
