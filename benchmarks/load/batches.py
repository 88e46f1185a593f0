"""How a batch's time and memory grow with its size, and how long a class's logs take."""

import io
import random
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from benchmarks.load import setups
from benchmarks.reporting import duration, print_table
from engine import deal, review_game
from engine.cards import CELLS, SIDE
from engine.squares.game import Game
from engine.squares.scoring import Scoring

SIZES = (1_000, 10_000, 50_000)
STUDENTS, GAMES = 30, 100

_SCORING = Scoring(ace_low=True)
_DICE = random.Random(0)


def report() -> None:
    headings = ["Pairs of hands", "Upload", "Until done", "For each item", "Export", "Peak memory"]
    print_table(headings, map(_row, SIZES))


def _row(size: int) -> list[str]:
    file = setups.file_of_hands(size)
    with setups.running(setups.EMBEDDED) as (_, site):
        site.finished(site.upload(setups.file_of_hands(10)))
        start = perf_counter()
        batch = site.upload(file)
        uploaded = perf_counter()
        while not (batch := site.read(batch, wait=30))["finished_at"]:
            pass
        done = perf_counter()
        rows = site.get(batch["url"] + "export.csv").text.splitlines()
        exported = perf_counter()
        [peak] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{site.pid}/status").read_text())
    if (batch["result"]["done"], len(rows)) != (size, size + 1):
        raise RuntimeError(f"items went missing: {batch['result']}")
    times = (uploaded - start, done - start, (done - start) / size, exported - done)
    return [f"{size:,}", *map(duration, times), f"{int(peak) / 1024:.0f} MB"]


def report_class() -> None:
    """A zip of logs as reviews, beside the same games reviewed by the library in this process."""
    games = {name: list(map(_game, range(GAMES))) for name in map(str, range(STUDENTS))}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, played in games.items():
            archive.writestr(f"{name}.txt", "\n".join(_log(name, played)))
    review_game(games["0"][0].moves, ace_low=True, effort="quick")
    start = perf_counter()
    for game in games["0"]:
        review_game(game.moves, ace_low=True, effort="quick")
    bare = (perf_counter() - start) * STUDENTS
    with setups.running(setups.EMBEDDED) as (_, site):
        start = perf_counter()
        batch = site.upload(packed.getvalue(), kind="reviews")
        uploaded = perf_counter() - start
        while not (batch := site.read(batch, wait=30))["finished_at"]:
            pass
        done = perf_counter() - start
    [table] = batch["result"]["standings"]
    if [row["games"] for row in table["rows"]] != [GAMES] * STUDENTS:
        raise RuntimeError(f"games went missing: {batch['progress']}")
    row = [f"{STUDENTS * GAMES:,}", duration(uploaded), duration(done), f"{done / bare:.2f}x"]
    print_table(["Games", "Upload", "Until the standings", "Times the library's"], [row])


def _game(seed: int) -> Game:
    """Each student plays the same deals, into cells chosen at random."""
    return Game(deal(seed), tuple(_DICE.sample(range(CELLS), CELLS)), _SCORING)


def _log(name: str, games: list[Game]) -> Iterator[str]:
    """As Todd Neller's framework prints them."""
    yield from (f'Player: "{name}"', f"{len(games)} games starting at seed 0", "Point system:")
    yield "Hand Name       Points"
    yield from (f"{it.replace('_', ' '):<16}{worth:>4}" for it, worth in _SCORING.table.items())
    for game in games:
        for turn in range(1, CELLS + 1):
            position = game.before(turn + 1).position
            points = [line.points for line in position.lines(_SCORING)]
            for row, worth in zip(position.rows, points, strict=False):
                yield f" {row.replace(' ', '  ')} {worth:>3}"
            yield " ".join(f"{worth:>3}" for worth in (*points[SIDE:], sum(points))) + " Total\n"
        yield str(game.score)
