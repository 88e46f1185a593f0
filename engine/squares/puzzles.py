"""Puzzles: a board, its free cards and the score to reach. None of them holds its solution."""

import math
import random
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self

from engine.cards import CELLS, DECK, Card
from engine.clock import now
from engine.errors import Code, InputError
from engine.notation import Report, count
from engine.results import Note, Result
from engine.squares import solver
from engine.squares.options import read_scoring, read_seed, read_time_limit, read_whole
from engine.squares.position import Position
from engine.squares.problem import MOST_COUNTED, BoardProblem, BoardResult, wheel_notes
from engine.squares.reading import read_board
from engine.squares.scoring import Scoring

FEWEST_BLANKS, USUAL_BLANKS, MOST_BLANKS = 3, 8, 10

_MOST_DEALS = 2000
_TIDYING_MOVES = 600  # of annealing, which leave about the score of a good game
_MOST_BLANKS_IN_LINE = 3
_NEW_SEEDS = 10**9


class NoPuzzleError(Exception):
    """No puzzle was found in time, or the scoring allows none."""


@dataclass(frozen=True, slots=True)
class PuzzleProblem:
    """A given `position` with its `remaining` cards, or else `blanks` and a `seed` to make one."""

    position: Position | None = None
    remaining: tuple[Card, ...] = ()
    blanks: int | None = None
    seed: int | None = None
    scoring: Scoring = field(default_factory=Scoring)
    time_limit: float | None = None

    @classmethod
    def of(cls, board: BoardProblem) -> Self:
        remaining = in_order(board.remaining)
        return cls(board.position, remaining, scoring=board.scoring, time_limit=board.time_limit)

    @classmethod
    def from_input(cls, values: Mapping[str, Any]) -> Self:
        if values["board"] is not None:
            return cls.of(BoardProblem.from_input({**values, "rearrange": False}))
        scoring = Scoring.from_input(values)
        return cls(None, (), values["blanks"], values["seed"], scoring, values["time_limit"])

    def as_input(self) -> dict[str, Any]:
        return {
            "board": list(self.position.rows) if self.position else None,
            "remaining": [str(card) for card in self.remaining] if self.position else None,
            "blanks": self.blanks,
            "seed": self.seed,
            **self.scoring.as_input(),
            "time_limit": self.time_limit,
        }


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle(Result):
    """Put the `remaining` cards into the blanks of `board` to score `target`, the most possible.

    `optima` arrangements do so, and the next best scores `runner_up`, as in a `BoardResult`.
    """

    _headline = ("remaining", "target", "optima")

    board: tuple[str, ...]
    remaining: tuple[Card, ...]
    target: int
    optima: int | None
    runner_up: int | None
    notes: tuple[Note, ...]
    solve_seconds: float


def make_puzzle(
    *,
    blanks: int = USUAL_BLANKS,
    seed: int | None = None,
    points: Any = "american",
    ace_low: bool = False,
    diagonals: bool = False,
    time_limit: float | None = None,
) -> Puzzle:
    """A puzzle of 3 to 10 `blanks` with one best arrangement, which greedy placing misses.

    The same `seed` and options give the same puzzle. `NoPuzzleError` is raised if time runs out,
    or if thousands of deals give none, as under points that make all hands equal.
    """
    scoring: dict[str, Any] = {"points": points, "ace_low": ace_low, "diagonals": diagonals}
    return solve(read_puzzle(blanks=blanks, seed=seed, time_limit=time_limit, **scoring))


def read_puzzle(
    board: object = None,
    remaining: object = None,
    *,
    blanks: object = None,
    seed: object = None,
    points: object = "american",
    ace_low: object = False,
    diagonals: object = False,
    time_limit: object = None,
) -> PuzzleProblem:
    """The problem that the arguments state, or an `InputError` with all their mistakes."""
    report = Report()
    scoring, seconds = (
        read_scoring(points, ace_low, diagonals, report),
        read_time_limit(time_limit, report),
    )
    if board is None and remaining is None:
        if blanks is None:
            report.add("blanks", Code.MISSING, "Give a board, or a number of blanks to make one.")
        else:
            blanks = read_whole(blanks, "blanks", FEWEST_BLANKS, MOST_BLANKS, report)
        seed = secrets.randbelow(_NEW_SEEDS) if seed is None else read_seed(seed, report)
        report.raise_if_any()
        assert isinstance(blanks, int)
        return PuzzleProblem(None, (), blanks, seed, scoring, seconds)

    for name, value in (("blanks", blanks), ("seed", seed)):
        if value is not None:
            report.add(name, Code.AMBIGUOUS, f"{name} is for making a board, but one was given.")
    try:
        given = read_board(board, remaining)
    except InputError as error:
        raise InputError([*error.mistakes, *report.mistakes]) from None
    if not 1 <= len(given.remaining) <= MOST_COUNTED:
        has = count(len(given.remaining), "blank")
        detail = f"A puzzle needs 1 to {MOST_COUNTED} blanks, and this board has {has}."
        report.add("board", Code.REMAINING_COUNT, detail)
    report.raise_if_any()
    return PuzzleProblem.of(replace(given, scoring=scoring, time_limit=seconds))


def in_order(cards: Sequence[Card]) -> tuple[Card, ...]:
    """Cards by rank and then by suit, an order that says nothing of where they were."""
    return tuple(sorted(cards, key=lambda card: card.number))


def solve(
    problem: PuzzleProblem,
    *,
    on_progress: Callable[[Puzzle], None] | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Puzzle:
    """Work out the target of a given board, or make a board. It may raise `NoPuzzleError`."""
    solver.warm_up()
    started = now()
    deadline = started + (problem.time_limit or math.inf)

    def is_over() -> bool:
        return now() >= deadline or bool(should_stop and should_stop())

    if problem.position:
        board = BoardProblem(problem.position, problem.remaining, problem.scoring)
        best = solver.solve(replace(board, count_optima=True), should_stop=is_over)
        if not best.proven:
            raise NoPuzzleError("Time ran out before the best score was proven.")
    else:
        board, best = _Setter(problem, is_over).puzzle()
    return Puzzle(
        board=board.position.rows,
        remaining=board.remaining,
        target=best.score,
        optima=best.optima,
        runner_up=best.runner_up,
        notes=wheel_notes(board.position.lines(board.scoring), board.scoring),
        solve_seconds=now() - started,
    )


class _Setter:
    """Lays out deals as a good player might, and lifts cards while one arrangement stays best."""

    def __init__(self, problem: PuzzleProblem, is_over: Callable[[], bool]) -> None:
        self._blanks, self._scoring, self._is_over = problem.blanks, problem.scoring, is_over
        self._shuffler = random.Random(f"{problem.seed} {problem.blanks}")

    def puzzle(self) -> tuple[BoardProblem, BoardResult]:
        for _ in range(_MOST_DEALS if len(set(self._scoring.worths)) > 1 else 0):
            for board, best in self._puzzles_in(self._shuffler.sample(DECK, CELLS)):
                if not is_obvious(board, Position.from_rows(best.arrangement)):
                    return board, best
        raise NoPuzzleError("With these points, no board was found that has a single solution.")

    def _puzzles_in(self, cards: Sequence[Card]) -> Iterator[tuple[BoardProblem, BoardResult]]:
        """Boards with a single best arrangement, which differ in the last card lifted."""
        grid = solver.tidied(cards, self._scoring, _TIDYING_MOVES)
        board = BoardProblem(Position(grid), scoring=self._scoring, count_optima=True)
        for cell in self._shuffler.sample(range(CELLS), CELLS):
            if self._is_over():
                raise NoPuzzleError("No puzzle was found in time. Allow longer, or fewer blanks.")
            position = board.position.place(cell, None)
            if self._is_too_bare(position):
                continue
            remaining = in_order((*board.remaining, grid[cell]))
            trial = replace(board, position=position, remaining=remaining)
            if (best := solver.solve(trial)).optima != 1:
                continue
            if len(remaining) == self._blanks:
                yield trial, best
            else:
                board = trial

    def _is_too_bare(self, position: Position) -> bool:
        blanks = set(position.blanks)
        lines = self._scoring.lines.values()
        return any(len(blanks.intersection(line)) > _MOST_BLANKS_IN_LINE for line in lines)


def is_obvious(board: BoardProblem, solution: Position) -> bool:
    """Whether the cards are listed as they go, or greedy placing could reach the solution.

    A greedy player makes the move that scores most at once. They may take the cards as listed,
    or the blanks in order, or look at all moves. Every tie is taken to fall their way.
    """
    cells, scoring = board.position.blanks, board.scoring
    home = {card: cell for cell in cells if (card := solution.cells[cell])}

    @cache
    def worth(line: tuple[int, ...], cards: frozenset[Card]) -> int:
        given = [card for cell in line if (card := board.cells[cell])]
        return scoring.table[scoring.category([*given, *cards])]

    def gain(free: frozenset[Card], card: Card, cell: int) -> int:
        total = 0
        for line in scoring.lines.values():
            if cell in line:
                held = frozenset(other for other in home.keys() - free if home[other] in line)
                total += worth(line, held | {card}) - worth(line, held)
        return total

    @cache
    def can_finish(free: frozenset[Card], most_cards: int, most_cells: int) -> bool:
        if not free:
            return True
        cards = in_order(list(free))[:most_cards]
        blanks = sorted(home[card] for card in free)[:most_cells]
        gains = {(card, cell): gain(free, card, cell) for card in cards for cell in blanks}
        most = max(gains.values())
        right = (card for card in cards if gains.get((card, home[card])) == most)
        return any(can_finish(free - {card}, most_cards, most_cells) for card in right)

    ways = ((1, CELLS), (CELLS, 1), (CELLS, CELLS))
    return tuple(home) == board.remaining or any(can_finish(frozenset(home), *way) for way in ways)
