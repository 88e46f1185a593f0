"""Starting Celery: as threads beside the web server, or as a worker with child processes."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import bootsteps, signals
from celery.worker import state
from django.db import Error, connection

from pokersite.celery import app
from pokersite.jobs.slots import Slots
from pokersite.jobs.sweeping import SWEEP_SECONDS, sweep

logger = logging.getLogger(__name__)

_CLOSING_SECONDS = 3
_OPTIONS = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}


class _Sweeper(bootsteps.StartStopStep):
    """Sweeps whenever the worker connects to the broker, and every few seconds from then on."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        self._sweep()
        self._timer = parent.timer.call_repeatedly(SWEEP_SECONDS, self._sweep)

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop

    def _sweep(self) -> None:
        slots = Slots.current
        if slots is None or slots.closing:
            return
        try:
            sweep(slots, idle_slots=slots.concurrency - len(state.reserved_requests))
        except Error as error:
            logger.warning("The sweep cannot reach the database: %s", error)
        finally:
            connection.close()  # or a child that is forked later would share it


def _prepare(concurrency: int) -> Slots:
    Slots.current = Slots(concurrency)
    app.steps["consumer"].add(_Sweeper)
    return Slots.current


@contextmanager
def embedded_worker(concurrency: int) -> Iterator[None]:
    """Run a worker in threads of this process. On leaving, running jobs go back to the queue."""
    slots = _prepare(concurrency)
    worker = app.WorkController(pool="threads", concurrency=concurrency, **_OPTIONS)
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
    try:
        yield
    finally:
        slots.close()
        closer = threading.Thread(target=worker.pool.stop, daemon=True)
        closer.start()
        closer.join(_CLOSING_SECONDS)


def run_worker(concurrency: int) -> int:
    """Run a worker until it is told to stop, and return its exit status."""
    slots = _prepare(concurrency)
    # A pool's threads would not survive the fork, and each child needs just one connection.
    connection.settings_dict["OPTIONS"].pop("pool", None)
    connection.settings_dict["CONN_MAX_AGE"] = None
    signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps Django's logging
    signals.worker_shutting_down.connect(lambda **_: slots.close(), weak=False)
    signals.worker_ready.connect(
        lambda **_: logger.info("Worker %s is ready with %d slots", slots.name, concurrency),
        weak=False,
    )
    worker = app.Worker(
        hostname=f"{slots.name}@pokersite",
        pool="prefork",
        concurrency=concurrency,
        quiet=True,
        redirect_stdouts=False,
        **_OPTIONS,
    )
    worker.start()
    return int(worker.exitcode or 0)
