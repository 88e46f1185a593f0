"""What one greedy client does to another: through the queue, and through requests."""

import json
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random
from statistics import median
from time import perf_counter, sleep
from typing import Any

from benchmarks.load import setups
from benchmarks.load.setups import NEIGHBOUR, Caller, Json
from benchmarks.reporting import duration, print_table
from tests.engine.squares.slow import SLOW_BOARD
from tests.harness.sites import Server

PAIRS = 200
ROUNDS = 20

_THEIRS = {"X-Forwarded-For": NEIGHBOUR}
_SLOW_BOARDS = (json.dumps(SLOW_BOARD | {"time_limit": 2}) + "\n") * 128
_BACKLOGS: dict[str, Callable[[Server], list[Json]]] = {
    "nothing": lambda site: [],
    "128 slow boards in a batch": lambda site: [site.upload(_SLOW_BOARDS, _THEIRS)],
    "one search of 60 s": lambda site: [site.submit(SLOW_BOARD, headers=_THEIRS)],
    "50 searches of 60 s": lambda site: [site.submit(SLOW_BOARD, 0, _THEIRS) for _ in range(50)],
    "5,000 pairs of hands": lambda site: [site.upload(_pairs(5_000), _THEIRS)],
}


def report_queue() -> None:
    print_table(
        ["Another client has queued", f"{PAIRS} pairs of hands", "A search has a slow slot"],
        (row for setup in (setups.EMBEDDED, setups.SHARED) for row in _queue_rows(setup)),
    )


def _queue_rows(setup: str) -> Iterator[list[str]]:
    with setups.running(setup) as (_, site):
        _seconds_for_batch(site)  # loads the kernels and fills the caches
        idle = None
        for name, queue in _BACKLOGS.items():
            backlog = queue(site)
            sleep(0.5)
            batch, search = _seconds_for_batch(site), _seconds_to_advance(site)
            if backlog and site.read(backlog[-1])["finished_at"]:
                raise RuntimeError("the load ended before the measurement did")
            for job in reversed(backlog):
                site.as_owner("DELETE", job)
            idle = idle or batch
            yield [f"{setup}: {name}", f"{duration(batch)} ({batch / idle:.1f}x)", duration(search)]


def _pairs(count: int) -> str:
    random = Random(7)
    pairs = (setups.hands(random, 2) for _ in range(count))
    return "user1,user2\n" + "".join(
        f"{' '.join(a)},{' '.join(b)}\n" for a, b, _ in map(dict.values, pairs)
    )


def _seconds_for_batch(site: Server) -> float:
    start = perf_counter()
    batch = site.upload(_pairs(PAIRS), rules="standard")
    while site.read(batch, wait=30)["status"] != "done":
        if perf_counter() - start > 120:
            raise TimeoutError("the batch is not done")
    return perf_counter() - start


def _seconds_to_advance(site: Server) -> float:
    """Until a long search has had its quick slice, and is running again in the slow lane."""
    start = perf_counter()
    job = site.submit(SLOW_BOARD)
    site.until(job, lambda now: now["result"])
    sleep(0.35)
    site.until(job, lambda now: not now["waiting_for"])
    seconds = perf_counter() - start
    site.until(job, lambda now: now["result"]["solve_seconds"] > 1, seconds=60)
    site.as_owner("DELETE", job)
    return seconds


def report_requests() -> None:
    print_table(["Another client loops on", "History page", "A comparison"], _request_rows())


def _request_rows() -> Iterator[list[str]]:
    random = Random(8)
    with setups.running(setups.EMBEDDED) as (_, site):
        shared = site.submit(setups.board(random, 6), wait=30)
        loops: dict[str, tuple[str, Any]] = {
            "a picture": (f"/b/{shared['id']}/preview.png", None),
            "`/boards/read/`": ("/boards/read/", "board=" + "AS+1X+" * 300),
            "instant lists": ("/api/v1/instant/comparisons/", [setups.hands(random, 5)] * 1000),
        }
        _medians(site)
        idle = _medians(site)
        yield ["nothing", *map(duration, idle)]
        for name, request in loops.items():
            for connections in (6, 48):
                with _looping(site, connections, *request):
                    busy = _medians(site)
                times = (f"{duration(a)} ({a / b:.1f}x)" for a, b in zip(busy, idle, strict=True))
                yield [f"{name}, {connections} connections", *times]


@contextmanager
def _looping(site: Server, connections: int, path: str, body: Any) -> Iterator[None]:
    ended = threading.Event()

    def loop() -> None:
        with closing(Caller(site, NEIGHBOUR)) as caller:
            while not ended.is_set():
                if (status := caller.call(path, body)[0]) not in (200, 429):
                    raise RuntimeError(f"{status} for {path}")

    with ThreadPoolExecutor(connections) as pool:
        loops = [pool.submit(loop) for _ in range(connections)]
        try:
            sleep(1)
            yield
        finally:
            ended.set()
    for each in loops:
        each.result()


def _medians(site: Server) -> list[float]:
    def seconds_for(request: str | Json) -> float:
        sleep(0.1)
        return caller.seconds_for(request)

    requests = ("/history/", setups.hands(Random(5), 4) | {"listed": False})
    with closing(Caller(site)) as caller:
        return [median(seconds_for(request) for _ in range(ROUNDS)) for request in requests]
