"""A valid board with its rules."""

from dataclasses import dataclass
from typing import Any

from engine.cards import BLANK, SIDE, Card
from engine.squares.points import POINT_SYSTEMS, Points


@dataclass(frozen=True, slots=True)
class BoardProblem:
    """The 25 `cells` run row by row, and `remaining` has one card for each `None` among them."""

    cells: tuple[Card | None, ...]
    remaining: tuple[Card, ...]
    points: str | Points = "american"
    ace_low: bool = False
    diagonals: bool = False
    rearrange: bool = False
    time_limit: float | None = None

    @property
    def point_table(self) -> Points:
        return POINT_SYSTEMS[self.points] if isinstance(self.points, str) else self.points

    def first_grid(self) -> tuple[Card, ...]:
        """The board filled in one fixed way, whatever the order of the remaining cards."""
        remaining = iter(sorted(self.remaining))
        return tuple(card or next(remaining) for card in self.cells)

    def as_input(self) -> dict[str, Any]:
        """The canonical form: plain JSON values that `read_board` takes back."""
        return {
            "board": list(rows_of(self.cells)),
            "remaining": [str(card) for card in self.remaining],
            "points": self.points
            if isinstance(self.points, str)
            else {str(category): worth for category, worth in self.points.items()},
            "ace_low": self.ace_low,
            "diagonals": self.diagonals,
            "rearrange": self.rearrange,
            "time_limit": self.time_limit,
        }


def rows_of(cells: tuple[Card | None, ...]) -> tuple[str, ...]:
    """A grid as five canonical strings."""
    spelt = [cell or BLANK for cell in cells]
    return tuple(" ".join(spelt[start : start + SIDE]) for start in range(0, len(spelt), SIDE))
