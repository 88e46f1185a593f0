"""The question of a board's best arrangement, and its answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from engine.cards import CELLS, Card, card_named
from engine.results import Result
from engine.squares.position import Cells, Line, Position
from engine.squares.scoring import Scoring


@dataclass(frozen=True, slots=True)
class BoardProblem:
    """`remaining` has one card for each blank of the position."""

    position: Position
    remaining: tuple[Card, ...] = ()
    scoring: Scoring = field(default_factory=Scoring)
    rearrange: bool = False
    time_limit: float | None = None

    @classmethod
    def from_input(cls, values: Mapping[str, Any]) -> Self:
        """The problem that `as_input` gave. Anything else raises `ValueError` or `KeyError`."""
        position = Position.from_rows(values["board"])
        remaining = tuple(map(card_named, values["remaining"]))
        if len(remaining) != len(position.blanks) or len({*position.cards, *remaining}) != CELLS:
            raise ValueError("A board and its remaining cards make 25 different cards.")
        scoring = Scoring.from_input(values)
        return cls(position, remaining, scoring, values["rearrange"], values["time_limit"])

    def as_input(self) -> dict[str, Any]:
        """The canonical form, in plain JSON values."""
        return {
            "board": list(self.position.rows),
            "remaining": [str(card) for card in self.remaining],
            **self.scoring.as_input(),
            "rearrange": self.rearrange,
            "time_limit": self.time_limit,
        }

    @property
    def cells(self) -> Cells:
        return self.position.cells

    def first_grid(self) -> tuple[Card, ...]:
        """The board filled in one fixed way, whatever the order of the remaining cards."""
        remaining = iter(sorted(self.remaining))
        return tuple(card or next(remaining) for card in self.cells)


@dataclass(frozen=True, slots=True, repr=False)
class BoardResult(Result):
    """The best arrangement found. No arrangement scores more than `upper_bound`.

    `proven` holds just when `score` reaches that bound. `submitted_score` is the score of the
    board as it was given, if it was full.
    """

    _headline = ("score", "proven")

    score: int
    proven: bool
    upper_bound: int
    submitted_score: int | None
    solve_seconds: float
    arrangement: tuple[str, ...]
    lines: tuple[Line, ...]
