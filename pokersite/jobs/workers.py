"""Starting Celery: as threads beside the web server, or as a worker with child processes."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from billiard import get_start_method
from celery import bootsteps, current_app, signals
from celery.worker import state
from celery.worker.consumer import Consumer
from django.db import Error, connection

from pokersite.celery import app
from pokersite.jobs import kernels
from pokersite.jobs.leases import SWEEP_SECONDS, sweep
from pokersite.jobs.slots import Slots
from pokersite.problems import KINDS

logger = logging.getLogger(__name__)

_RECONNECT_SECONDS = 2


class _Consumer(Consumer):
    """Celery's pause between attempts grows to 30 s, which would be added to every long outage."""

    def ensure_connected(self, conn: Any) -> Any:
        return conn.ensure_connection(
            lambda error, _: logger.warning("The broker is out of reach: %s", error),
            interval_start=_RECONNECT_SECONDS,
            interval_max=_RECONNECT_SECONDS,
            callback=state.maybe_shutdown,
        )


_OPTIONS: dict[str, Any] = {
    "consumer_cls": _Consumer,
    "without_gossip": True,
    "without_heartbeat": True,
    "without_mingle": True,
}


class _Sweeper(bootsteps.StartStopStep):
    """Sweeps whenever the worker connects to the broker, and every few seconds from then on."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        _sweep()
        self._timer = parent.timer.call_repeatedly(SWEEP_SECONDS, _sweep)

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop


def _sweep() -> None:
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
    kernels.warm_up_in_background(KINDS)
    _sweep()  # so that /healthz counts this worker from the first request
    worker: Any = app.WorkController(pool="threads", concurrency=concurrency, **_OPTIONS)
    # Celery's own shutdown takes seconds and saves nothing of ours, so its thread ends with the
    # process. It only has to stop feeding the pool, whose threads Python waits for on exit.
    dispatch = worker.consumer.on_task_request
    worker.consumer.on_task_request = lambda request: slots.closing or dispatch(request)
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
    try:
        yield
    finally:
        slots.close()


def _keep_one_connection() -> None:
    """A pool's threads would not survive a fork, and a child needs no more."""
    connection.settings_dict["OPTIONS"].pop("pool", None)
    connection.settings_dict["CONN_MAX_AGE"] = None


@signals.worker_process_init.connect
def _prepare_child(**_: Any) -> None:
    if Slots.current is None:
        Slots.current = Slots(*current_app.conf.pokersite_slots)
        _keep_one_connection()
    kernels.warm_up_in_background(KINDS)


def run_worker(concurrency: int) -> int:
    """Run a worker until it is told to stop, and return its exit status."""
    slots = _prepare(concurrency)
    _keep_one_connection()
    if get_start_method() == "fork":
        kernels.load_compiled()
    app.conf.update(pokersite_slots=slots.for_children())  # a spawned child gets only the settings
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
