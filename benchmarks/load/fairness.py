"""How long small requests take on a busy site, beside an idle one."""

from collections.abc import Iterator
from contextlib import closing
from random import Random
from statistics import median
from time import sleep

from benchmarks.load import setups
from benchmarks.load.setups import Caller, Json
from benchmarks.reporting import duration, print_table
from tests.engine.squares.slow import SLOW_BOARD
from tests.harness.sites import Server

ROUNDS = 40
SEARCHES = 10

_REQUESTS: dict[str, str | Json] = {
    "board": setups.board(Random(4), 6),
    "comparison": setups.hands(Random(5), 4),
    "history page": "/history/",
}


def report() -> None:
    print_table(
        ["Median time", "Idle", "Ten long searches", "A batch running"],
        (row for setup in (setups.EMBEDDED, setups.SHARED) for row in _rows(setup)),
    )


def _rows(setup: str) -> Iterator[list[str]]:
    with setups.running(setup) as (_, site):
        _medians(site)  # fills the caches and the history page
        idle = _medians(site)
        searches = [site.submit(SLOW_BOARD | {"listed": False}) for _ in range(SEARCHES)]
        for search in searches:
            site.until(search, lambda now: now["result"])
        blocked = _medians(site)
        for job in searches:
            _delete_unfinished(site, job)
        batch = site.upload("user1,user2\n" + "AS AH KD,2C 3C 4D\n" * 50_000, listed=False)
        working = _medians(site)
        _delete_unfinished(site, batch)
    for name, base in idle.items():
        busy = (f"{duration(it[name])} ({it[name] / base:.1f}x)" for it in (blocked, working))
        yield [f"{setup}: {name}", duration(base), *busy]


def _delete_unfinished(site: Server, job: Json) -> None:
    if site.read(job)["finished_at"]:
        raise RuntimeError("the load ended before the measurement did")
    site.as_owner("DELETE", job)


def _medians(site: Server) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in _REQUESTS}
    with closing(Caller(site)) as caller:
        for _ in range(ROUNDS):
            for name, request in _REQUESTS.items():
                sleep(0.02)
                times[name].append(caller.seconds_for(request))
    return {name: median(each) for name, each in times.items()}
