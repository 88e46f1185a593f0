"""A board as it stands, and what its lines have made."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from engine.cards import BLANK, CELLS, SIDE, Card, card_named
from engine.hands.categories import Category
from engine.squares.scoring import Scoring

Cells = tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class Line:
    """One scored row, column or diagonal, with the cards that it holds so far."""

    name: str
    cards: tuple[Card, ...]
    category: Category
    points: int


@dataclass(frozen=True, slots=True)
class Position:
    """The 25 `cells` run row by row and count from 0. A blank is `None`."""

    cells: Cells = (None,) * CELLS

    @classmethod
    def from_rows(cls, rows: Iterable[str]) -> Self:
        """The position whose `rows` are just these. No other notation is read."""
        names = [row.split(" ") for row in rows]
        if [len(row) for row in names] != [SIDE] * SIDE:
            raise ValueError("A position has five rows of five cells.")
        return cls(tuple(None if n == BLANK else card_named(n) for row in names for n in row))

    @property
    def rows(self) -> tuple[str, ...]:
        """The five canonical strings."""
        spelt = [cell or BLANK for cell in self.cells]
        return tuple(" ".join(spelt[start : start + SIDE]) for start in range(0, CELLS, SIDE))

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(filter(None, self.cells))

    @property
    def blanks(self) -> tuple[int, ...]:
        return tuple(cell for cell, card in enumerate(self.cells) if card is None)

    def place(self, cell: int, card: Card | None) -> Self:
        return type(self)((*self.cells[:cell], card, *self.cells[cell + 1 :]))

    def lines(self, scoring: Scoring) -> tuple[Line, ...]:
        table, lines = scoring.table, []
        for name, cells in scoring.lines.items():
            cards = tuple(card for cell in cells if (card := self.cells[cell]))
            category = scoring.category(cards)
            lines.append(Line(name, cards, category, table[category]))
        return tuple(lines)

    def score(self, scoring: Scoring) -> int:
        return sum(line.points for line in self.lines(scoring))
