"""Telling workers that there is work. A lost message only costs time, until the next sweep."""

import logging
import time

from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from pokersite.celery import app
from pokersite.jobs.slots import Slots

logger = logging.getLogger(__name__)

TASK_NAME = "pokersite.run_jobs"
_PAUSE_SECONDS = 3.0

_paused_until = 0.0


def wake_workers(count: int = 1) -> None:
    """Call this after the commit. It never raises, and waits about a second at most."""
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
