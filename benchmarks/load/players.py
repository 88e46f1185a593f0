"""A class behind one router plays on the default settings, a move a second each."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

from benchmarks.load import setups
from benchmarks.load.setups import Caller, Json
from benchmarks.reporting import duration, print_table
from engine.cards import CELLS, DECK, SIDE
from tests.harness.sites import Server

PLAYERS = 30
MOVES = 12


def report() -> None:
    print_table(
        ["Time to confirm a move", "Median", "p95"],
        (row for setup in (setups.EMBEDDED, setups.SHARED) for row in _rows(setup)),
    )


def _rows(setup: str) -> Iterator[list[str]]:
    with setups.running(setup, POKERSITE_SUBMIT_RATE="") as (_, site):
        site.finished(_review(site, 0, "quick"), seconds=600)
        idle = _play(site, 1)
        yield [f"{setup}: one player", *_figures(idle, idle)]
        yield [f"{setup}: {PLAYERS} players", *_figures(_play(site, PLAYERS), idle)]
        reviews = [_review(site, seed, "deep") for seed in range(PLAYERS)]
        busy = _play(site, PLAYERS)
        if site.read(reviews[-1])["finished_at"]:
            raise RuntimeError("the load ended before the measurement did")
        yield [f"{setup}: {PLAYERS} players, while reviews run", *_figures(busy, idle)]


def _figures(times: list[float], idle: list[float]) -> list[str]:
    middle = median(times)
    worst = quantiles(times, n=20, method="inclusive")[-1]
    return [f"{duration(middle)} ({middle / median(idle):.1f}x)", duration(worst)]


def _place(turn: int) -> Json:
    return {"row": turn // SIDE + 1, "column": turn % SIDE + 1}


def _review(site: Server, seed: int, effort: str) -> Json:
    cards = Random(seed).sample(DECK, CELLS)
    moves = [{"card": card, **_place(turn)} for turn, card in enumerate(cards)]
    with closing(Caller(site)) as caller:
        return _accepted(caller.call("/api/v1/reviews/", {"moves": moves, "effort": effort}))


def _play(site: Server, players: int) -> list[float]:
    first = perf_counter() + 1

    def player(seed: int) -> list[float]:
        random, times = Random(seed), []
        with closing(Caller(site)) as caller:
            game = _accepted(caller.call("/api/v1/games/", {"seed": seed}))
            path, token = f"/api/v1/games/{game['id']}/moves/", f"Bearer {game['owner_token']}"
            for turn in range(MOVES):
                sleep(max(0, first + turn + random.random() - perf_counter()))
                start = perf_counter()
                _accepted(
                    caller.call(path, {"turn": turn + 1, **_place(turn)}, Authorization=token)
                )
                times.append(perf_counter() - start)
        return times

    with ThreadPoolExecutor(players) as pool:
        return [seconds for times in pool.map(player, range(players)) for seconds in times]


def _accepted(reply: tuple[int, bytes]) -> Json:
    status, body = reply
    if status >= 300:
        raise RuntimeError(f"{status}: {body!r}")
    return dict(json.loads(body))
