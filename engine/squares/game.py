"""A game of Poker Squares: cards are drawn one at a time, and each is placed for good."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from engine.cards import CELLS, RANKS, SIDE, Card, card_named
from engine.notation import Report
from engine.squares.options import read_seed
from engine.squares.position import Position
from engine.squares.scoring import Scoring

_NEW_DECK = tuple(card_named(rank + suit) for suit in "CDHS" for rank in "A" + RANKS[:-1])


@dataclass(frozen=True, slots=True)
class Move:
    """Rows and columns count from 1."""

    card: Card
    row: int
    column: int

    def __post_init__(self) -> None:
        if not (1 <= self.row <= SIDE and 1 <= self.column <= SIDE):
            raise ValueError(f"The board has no row {self.row}, column {self.column}.")

    @classmethod
    def at(cls, card: Card, cell: int) -> Self:
        return cls(card, cell // SIDE + 1, cell % SIDE + 1)

    @property
    def cell(self) -> int:
        """The place in `Position.cells`."""
        return (self.row - 1) * SIDE + self.column - 1


@dataclass(frozen=True, slots=True)
class Game:
    """`cards` are in the order drawn, and the first of them have gone into `cells`."""

    cards: tuple[Card, ...]
    cells: tuple[int, ...] = ()
    scoring: Scoring = field(default_factory=Scoring)

    @classmethod
    def of(cls, moves: Iterable[Move], scoring: Scoring) -> Self:
        """The game in which these moves were made. It knows of no later card."""
        made = tuple(moves)
        return cls(tuple(move.card for move in made), tuple(move.cell for move in made), scoring)

    @property
    def turn(self) -> int:
        """The number of the next move, from 1."""
        return len(self.cells) + 1

    @property
    def card(self) -> Card | None:
        """The card in hand."""
        return next(iter(self.cards[len(self.cells) :]), None)

    @property
    def is_finished(self) -> bool:
        return len(self.cells) == CELLS

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(Move.at, self.cards, self.cells))

    @property
    def position(self) -> Position:
        placed = dict(zip(self.cells, self.cards, strict=False))
        return Position(tuple(map(placed.get, range(CELLS))))

    @property
    def score(self) -> int:
        return self.position.score(self.scoring)

    def before(self, turn: int) -> Self:
        """The game as it stood with that turn's card in hand."""
        return replace(self, cells=self.cells[: turn - 1])

    def play(self, row: int, column: int) -> Self:
        """Place the card in hand. A move that cannot be made raises `ValueError`."""
        if self.card is None:
            raise ValueError("There is no card left to place.")
        cell = Move(self.card, row, column).cell
        if cell in self.cells:
            raise ValueError(f"Row {row}, column {column} is taken.")
        return replace(self, cells=(*self.cells, cell))


def deal(seed: int) -> tuple[Card, ...]:
    """The 25 cards that Todd Neller's Poker Squares framework draws with this seed, in order.

    >>> deal(0)[:5]
    ('6S', '3H', '4H', '3C', 'QC')
    """
    report = Report()
    draws = _java_random(read_seed(seed, report))
    report.raise_if_any()
    deck = list(_NEW_DECK)
    # `Collections.shuffle` settles the deck from its end, which is also where cards are drawn.
    for size in range(len(deck), len(deck) - CELLS, -1):
        chosen = _java_below(size, draws)
        deck[size - 1], deck[chosen] = deck[chosen], deck[size - 1]
    return tuple(deck[::-1][:CELLS])


def _java_random(seed: int) -> Iterator[int]:
    """The 31-bit draws of `java.util.Random`, which uses only the low 48 bits of its seed."""
    multiplier = 0x5DEECE66D
    state = seed ^ multiplier
    while True:
        state = (state * multiplier + 11) % 2**48
        yield state >> 17


def _java_below(bound: int, draws: Iterator[int]) -> int:
    """`nextInt(bound)`: the top bits for a power of two, or else a remainder without bias."""
    if bound.bit_count() == 1:
        return bound * next(draws) >> 31
    return next(draw for draw in draws if draw < 2**31 // bound * bound) % bound
