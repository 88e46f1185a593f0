"""The worker that this process belongs to, if any."""

import os
from ctypes import c_bool
from multiprocessing.sharedctypes import RawValue
from typing import ClassVar

from pokersite.jobs.models import new_id


def default_concurrency() -> int:
    """A slot for each core, so that long searches leave one core for quick jobs and pages."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(2, min(cores or 1, 8))


class Slots:
    """One worker's threads or child processes. Create it before the worker forks."""

    current: ClassVar["Slots | None"] = None

    def __init__(self, concurrency: int) -> None:
        self.name = new_id()
        self.concurrency = concurrency
        #: A slow job holds one of these names, and a unique index lets only one job hold each.
        self.slow = [f"{self.name}/{index}" for index in range(max(1, concurrency - 1))]
        self._closing = RawValue(c_bool, False)

    @property
    def closing(self) -> bool:
        return bool(self._closing.value)

    def close(self) -> None:
        """Ask every slot to hand its job back and take no other."""
        self._closing.value = True
