"""Seeded boards, and timed runs over them. Each run has a fresh process, to show its memory."""

import json
import resource
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Any, NamedTuple

from benchmarks import boards_rivals as rivals
from benchmarks.boards_rivals import Answer
from engine import solve_board
from engine.cards import CELLS, DECK
from engine.hands.categories import USUAL_ORDER
from engine.squares.position import Position
from engine.squares.reading import read_board
from engine.squares.solver import warm_up

Request = dict[str, Any]

CASES = Path(__file__).parents[1] / "tests" / "cases"


class Trial(NamedTuple):
    score: int | None
    proven: bool
    seconds: float


class Run(NamedTuple):
    trials: list[Trial]
    idle_megabytes: float
    peak_megabytes: float

    @property
    def median(self) -> float:
        return median(trial.seconds for trial in self.trials)

    @property
    def slowest(self) -> float:
        return max(trial.seconds for trial in self.trials)

    @property
    def proven(self) -> int:
        return sum(trial.proven for trial in self.trials)


Solver = Callable[[Request, float], tuple[Answer, float]]


def random_boards(
    count: int, blanks: Sequence[int], *, diagonals: bool = False, random_points: bool = False
) -> list[Request]:
    """Asking for more boards of a kind only adds to the end of the list."""
    rng = Random(f"{list(blanks)} {diagonals} {random_points}")
    requests = []
    for _ in range(count):
        cards, cells = rng.sample(DECK, CELLS), rng.sample(range(CELLS), rng.choice(blanks))
        grid = tuple(None if cell in cells else card for cell, card in enumerate(cards))
        points = {str(category): rng.randint(-128, 127) for category in USUAL_ORDER}
        requests.append(
            {
                "board": list(Position(grid).rows),
                "remaining": [str(cards[cell]) for cell in cells],
                "points": points if random_points else "american",
                "diagonals": diagonals,
            }
        )
    return requests


def cases(name: str) -> list[dict[str, Any]]:
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def ours(request: Request, seconds: float) -> tuple[Answer, float]:
    limited: Request = {**request, "time_limit": seconds}
    started = process_time()
    result = solve_board(**limited)
    return Answer(result.score, result.proven), process_time() - started


def permutations(request: Request, seconds: float) -> tuple[Answer, float]:
    started = process_time()
    return rivals.by_permutations(read_board(**request), seconds), process_time() - started


def cp_sat(request: Request, seconds: float) -> tuple[Answer, float]:
    return rivals.by_cp_sat(read_board(**request), seconds)


def annealing(request: Request, seconds: float) -> tuple[Answer, float]:
    return rivals.by_annealing(read_board(**request), seconds), seconds


def run(solver: Solver, requests: Sequence[Request], limits: float | Sequence[float]) -> Run:
    """Give a solver each request, with one time limit for all or one for each."""
    print(f"{solver.__name__}: {len(requests)} boards", file=sys.stderr)
    each = limits if isinstance(limits, Sequence) else [limits] * len(requests)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_run_here, solver, requests, each).result()


def _run_here(solver: Solver, requests: Sequence[Request], limits: Sequence[float]) -> Run:
    if solver in (ours, annealing):
        warm_up()
    idle = _peak_megabytes()
    trials = []
    for request, limit in zip(requests, limits, strict=True):
        answer, seconds = solver(request, limit)
        trials.append(Trial(*answer, seconds))
    return Run(trials, idle, _peak_megabytes())


def _peak_megabytes() -> float:
    if sys.platform == "linux":  # There, ru_maxrss starts from the size of the parent process.
        status = Path("/proc/self/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
