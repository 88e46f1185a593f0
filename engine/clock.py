"""The clock for time limits and `solve_seconds`.

Whoever runs a computation may hold it inside `should_stop`, to let other work go first. This clock
stands still meanwhile, so the computation loses none of its time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

_paused_seconds = ContextVar("paused_seconds", default=0.0)


def now() -> float:
    """Seconds from an arbitrary start. Compare readings only within one computation."""
    return perf_counter() - _paused_seconds.get()


@contextmanager
def paused() -> Iterator[None]:
    """Stop the clock for the calling computation alone."""
    stopped_at = now()
    try:
        yield
    finally:
        _paused_seconds.set(perf_counter() - stopped_at)
