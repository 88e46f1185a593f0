"""One form for all the situations that are alike by symmetry.

Suits may be renamed and the board transposed. Rows may be reordered, and columns too, though where
the diagonals score only in the ways that keep them diagonals.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from engine.cards import CELLS, DECK, ONE_SUIT, SIDE, SUIT_COUNT, Card, mask_of
from engine.squares.position import Position

BLANK = -1


class Situation(NamedTuple):
    """All that a player knows. Cards are numbers, and no card is `BLANK`. `dead` is a mask."""

    cells: tuple[int, ...]
    card: int
    dead: int = 0

    @classmethod
    def of(cls, position: Position, card: Card | None, dead: Sequence[Card] = ()) -> "Situation":
        cells = tuple([each.number if each else BLANK for each in position.cells])
        return cls(cells, card.number if card else BLANK, mask_of(dead))

    @classmethod
    def in_game(cls, cards: Sequence[Card], cells: Sequence[int]) -> "Situation":
        """The first cards have gone into `cells`, and the next is in hand. No later one is read."""
        board = [BLANK] * CELLS
        for cell, card in zip(cells, cards, strict=False):
            board[cell] = card.number
        return cls(tuple(board), cards[len(cells)].number if len(cards) > len(cells) else BLANK)


_MIRRORED = [
    order
    for order in permutations(range(SIDE))
    if all(order[n] + order[-1 - n] == SIDE - 1 for n in range(SIDE))
]


def canonical(situation: Situation, diagonals: bool) -> tuple[Situation, tuple[int, ...]]:
    """The least of the situations alike to this one, and for each of its cells the original."""
    return min(
        (renamed._replace(cells=tuple(renamed.cells[cell] for cell in origins)), origins)
        for renamed in _renamings(situation)
        for origins in _reorderings(renamed.cells, diagonals)
    )


def _renamings(situation: Situation) -> Iterator[Situation]:
    """The ways to name the suits so that they are in order of what has been seen of them."""
    cells, card, dead = situation
    masks = (sum(1 << each for each in cells if each != BLANK), 1 << card + 1 >> 1, dead)
    seen = [[mask >> suit & ONE_SUIT for mask in masks] for suit in range(SUIT_COUNT)]
    in_order = sorted(seen)
    for names in permutations(range(SUIT_COUNT)):
        if all(in_order[name] == seen[suit] for suit, name in enumerate(names)):
            new = [n - n % SUIT_COUNT + names[n % SUIT_COUNT] for n in range(len(DECK))] + [BLANK]
            new_dead = sum((dead >> suit & ONE_SUIT) << name for suit, name in enumerate(names))
            yield Situation(tuple(new[each] for each in cells), new[card], new_dead)


def _reorderings(cells: tuple[int, ...], diagonals: bool) -> Iterator[tuple[int, ...]]:
    if diagonals:
        orders = [(rows, columns) for rows in _MIRRORED for columns in (rows, rows[::-1])]
    else:
        rows = sorted(range(SIDE), key=lambda row: max(cells[row * SIDE : (row + 1) * SIDE]))
        columns = sorted(range(SIDE), key=lambda column: max(cells[column:CELLS:SIDE]))
        orders = [(tuple(rows), tuple(columns))]
    for down, across in orders:
        yield tuple(row * SIDE + column for row in down for column in across)
        yield tuple(row * SIDE + column for column in across for row in down)
