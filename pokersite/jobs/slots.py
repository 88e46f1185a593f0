"""The worker that this process belongs to, if any, and the message that wakes an idle slot."""

import logging
import os
import time
from ctypes import c_bool
from typing import Any, ClassVar

from billiard.sharedctypes import RawValue
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from pokersite.celery import app
from pokersite.sharing.models import new_id

logger = logging.getLogger(__name__)

TASK_NAME = "pokersite.run_jobs"
_PAUSE_SECONDS = 3.0

_paused_until = 0.0


def default_concurrency() -> int:
    """A slot for each core, so that long searches leave one core for quick jobs and pages."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(2, min(cores or 1, 8))


class Slots:
    """One worker's threads or child processes. Create it before the children."""

    current: ClassVar["Slots | None"] = None

    def __init__(self, concurrency: int, name: str = "", closing: Any = None) -> None:
        self.name = name or new_id()
        self.concurrency = concurrency
        #: A slow job holds one of these names, and a unique index lets only one job hold each.
        self.slow = [f"{self.name}/{index}" for index in range(max(1, concurrency - 1))]
        self._closing = RawValue(c_bool, False) if closing is None else closing

    def for_children(self) -> tuple[int, str, Any]:
        """Arguments that make the same slots again, and can be unpickled without Django."""
        return self.concurrency, self.name, self._closing

    @property
    def closing(self) -> bool:
        return bool(self._closing.value)

    def close(self) -> None:
        """Ask every slot to hand its job back and take no other."""
        self._closing.value = True


def wake_workers(count: int = 1) -> None:
    """Call this after the commit. It never raises, and waits about a second at most.

    A lost message only costs time, until the next sweep.
    """
    global _paused_until
    if not settings.REDIS_URL and Slots.current is None:
        return  # nobody reads this process's broker
    if time.monotonic() < _paused_until:
        return
    try:
        for _ in range(count):
            app.send_task(TASK_NAME, ignore_result=True)
    except (OperationalError, RedisError, OSError) as error:
        # Without a pause, every submission would wait for its own time-out.
        _paused_until = time.monotonic() + _PAUSE_SECONDS
        logger.warning("The broker is out of reach; jobs wait in the database: %s", error)
