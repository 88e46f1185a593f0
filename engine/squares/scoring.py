"""Which lines of a board score, and what each is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from engine.cards import CELLS, SIDE, Card
from engine.hands.categories import USUAL_ORDER, Category, classify

Points = Mapping[Category, int]

MOST_POINTS = 1_000_000

POINT_SYSTEMS: Mapping[str, Points] = {
    "american": dict(zip(USUAL_ORDER, (0, 2, 5, 10, 15, 20, 25, 50, 75, 100), strict=True)),
    "english": dict(zip(USUAL_ORDER, (0, 1, 3, 6, 12, 5, 10, 16, 30, 30), strict=True)),
}
#: What each system may be called, and the name under which it is stored.
POINT_NAMES = {name: name for name in POINT_SYSTEMS} | {"british": "english"}

_ROWS_AND_COLUMNS = {
    **{f"row {n + 1}": tuple(range(n * SIDE, (n + 1) * SIDE)) for n in range(SIDE)},
    **{f"column {n + 1}": tuple(range(n, CELLS, SIDE)) for n in range(SIDE)},
}
_WITH_DIAGONALS = {
    **_ROWS_AND_COLUMNS,
    "diagonal 1": tuple(range(0, CELLS, SIDE + 1)),
    "diagonal 2": tuple(range(SIDE - 1, CELLS - 1, SIDE - 1)),
}


@dataclass(frozen=True, slots=True)
class Scoring:
    """`points` names one of `POINT_SYSTEMS`, or gives ten worths from a high card up."""

    points: str | tuple[int, ...] = "american"
    ace_low: bool = False
    diagonals: bool = False

    @classmethod
    def from_input(cls, values: Mapping[str, Any]) -> Self:
        """The scoring in canonical values, which may hold other fields too."""
        points = values["points"]
        if not isinstance(points, str):
            points = tuple(points[category] for category in USUAL_ORDER)
        return cls(points, values["ace_low"], values["diagonals"])

    def as_input(self) -> dict[str, Any]:
        table = {str(category): worth for category, worth in self.table.items()}
        points = self.points if isinstance(self.points, str) else table
        return {"points": points, "ace_low": self.ace_low, "diagonals": self.diagonals}

    @property
    def table(self) -> Points:
        if isinstance(self.points, str):
            return POINT_SYSTEMS[self.points]
        return dict(zip(USUAL_ORDER, self.points, strict=True))

    @property
    def worths(self) -> tuple[int, ...]:
        """The points in `USUAL_ORDER`."""
        return tuple(self.table.values())

    @property
    def lines(self) -> Mapping[str, tuple[int, ...]]:
        """Each scored line's name and cells: the rows, the columns, then any diagonals."""
        return _WITH_DIAGONALS if self.diagonals else _ROWS_AND_COLUMNS

    def category(self, cards: Sequence[Card]) -> Category:
        """What a line has made. Groups count at once; a straight or a flush needs five cards."""
        return classify(cards, ace_low=self.ace_low) if cards else Category.HIGH_CARD
