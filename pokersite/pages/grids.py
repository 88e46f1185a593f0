"""A board laid out for showing: its cards, with each line's hand and points at the edge."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.text import slugify

from engine.cards import SIDE, Card
from engine.squares.position import Line
from engine.squares.problem import BoardProblem
from engine.squares.scoring import Scoring
from pokersite.pages.heat import Heat


@dataclass(frozen=True)
class Spot:
    """`lines` names the lines through this cell, as CSS classes."""

    card: Card | None
    is_new: bool
    lines: str
    at: int
    heat: Heat | None


@dataclass(frozen=True)
class Row:
    spots: Sequence[Spot]
    line: Line | None


@dataclass(frozen=True)
class Grid:
    """Its edges are bare unless it is given `lines`."""

    spots: Sequence[Spot]
    lines: Sequence[Line]

    @classmethod
    def of(
        cls,
        cells: Sequence[Card | None],
        lines: Iterable[Line] = (),
        new: Collection[Card] = (),
        heat: Mapping[int, Heat] | None = None,
    ) -> "Grid":
        spots = [
            Spot(card, card in new, _LINES_THROUGH[at], at, (heat or {}).get(at))
            for at, card in enumerate(cells)
        ]
        return cls(spots, list(lines))

    @classmethod
    def scored(cls, problem: BoardProblem) -> "Grid":
        """A full board, just as it lies."""
        return cls.of(problem.cells, problem.position.lines(problem.scoring))

    @property
    def rows(self) -> list[Row]:
        return [
            Row(self.spots[n * SIDE : (n + 1) * SIDE], self.lines[n] if self.lines else None)
            for n in range(SIDE)
        ]

    @property
    def columns(self) -> Sequence[Line]:
        return self.lines[SIDE : 2 * SIDE]

    @property
    def diagonals(self) -> Sequence[Line]:
        return self.lines[2 * SIDE :]

    @property
    def score(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def has_new_cards(self) -> bool:
        return any(spot.is_new for spot in self.spots)


_ALL_LINES = Scoring(diagonals=True).lines
_LINES_THROUGH = [
    " ".join(slugify(name) for name, cells in _ALL_LINES.items() if at in cells)
    for at in range(SIDE * SIDE)
]
