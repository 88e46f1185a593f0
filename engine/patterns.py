"""What a category may ask of a hand: cards of a rank, cards in a run and cards of a suit."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import zip_longest
from typing import NamedTuple

from engine.cards import HAND_SIZE, SUITS, Card


class Shape(NamedTuple):
    """All that a pattern sees of a hand. No suit is named, so no suit can outrank another.

    `ranks` spells the ranks, highest first. `suited` does the same for the cards of the longest
    suit, and is empty where they are too few to matter.
    """

    ranks: str
    suited: str = ""


def shape_of(cards: Sequence[Card], order: str, fewest_suited: int | None) -> Shape:
    """The shape of a hand, where ranks rise in `order` and a suit matters from `fewest_suited`."""
    spelt = "".join(cards)
    ranks = "".join(sorted(spelt[::2], key=order.index, reverse=True))
    if fewest_suited:
        for suit in SUITS:
            if spelt.count(suit) >= fewest_suited:
                suited = [card[0] for card in cards if card[1] == suit]
                return Shape(ranks, "".join(sorted(suited, key=order.index, reverse=True)))
    return Shape(ranks)


@dataclass(frozen=True, slots=True)
class Pattern:
    """The definition of a category: the words for it, and what a hand must hold.

    Attributes:
        name: The category in a sentence, as in "a flush".
        wording: One such hand in a sentence, where `name` says too little. `{top}` is its leading
            rank, `{tops}` the plural of that, and `{seconds}` the plural of its next rank.
        groups: The sizes of groups of one rank, largest first; (3, 2) is a full house.
        run: A number of cards of consecutive ranks. With `suited`, they are of that suit.
        suited: A number of cards of one suit: three or more, so that only one suit can have them.
        test: A further condition on the ranks of all five cards, highest first, as in "AKQJT".
    """

    name: str
    wording: str = ""
    _: KW_ONLY
    groups: tuple[int, ...] = ()
    run: int = 0
    suited: int = 0
    test: Callable[[str], bool] | None = None

    def __post_init__(self) -> None:
        if self.suited not in (0, 3, 4, 5):
            raise ValueError(f"The pattern for {self.name} must ask for 3, 4 or 5 suited cards.")
        if self.groups and self.run:
            raise ValueError(f"The pattern for {self.name} may ask for groups or a run, not both.")
        if list(self.groups) != sorted(self.groups, reverse=True):
            raise ValueError(f"The pattern for {self.name} must list its groups largest first.")
        if self.size > HAND_SIZE:
            raise ValueError(f"The pattern for {self.name} asks for more than {HAND_SIZE} cards.")

    @property
    def size(self) -> int:
        """How many cards make the category. The others are kickers."""
        return sum(self.groups) or self.run or self.suited or HAND_SIZE

    def match(self, shape: Shape, ladder: str) -> str | None:
        """The hand's ranks with the kickers last, or None if it does not fit.

        >>> Pattern("a straight", run=5).match(Shape("A5432"), "A23456789TJQKA")
        '5432A'
        """
        if len(shape.suited) < self.suited:
            return None
        if self.test and not (len(shape.ranks) == HAND_SIZE and self.test(shape.ranks)):
            return None
        pool = shape.suited if self.suited else shape.ranks
        if self.groups:
            made = _best_groups(shape.ranks, self.groups)
        elif self.run:
            made = _best_run(pool, self.run, ladder)
        else:
            made = pool[: self.size]
        return made + _without(shape.ranks, made) if made else None

    def narrows(self, other: "Pattern") -> bool:
        """Whether this is a special case of `other`, as a straight flush is of a flush."""
        return self._implies(other) and not other._implies(self)

    def _implies(self, other: "Pattern") -> bool:
        groups = zip_longest(self.groups or (1,), other.groups, fillvalue=0)
        return (
            all(ours >= theirs for ours, theirs in groups)
            and self.run >= other.run
            and self.suited >= other.suited
            and other.test in (None, self.test)
        )


def _best_groups(ranks: str, sizes: tuple[int, ...]) -> str | None:
    made = ""
    for size in sizes:
        for rank in ranks:
            if rank * size in ranks and rank not in made:
                made += rank * size
                break
        else:
            return None
    return made


def _best_run(ranks: str, length: int, ladder: str) -> str | None:
    held = set(ranks)
    if len(held) < length:
        return None
    downwards = ladder[::-1]
    runs = (downwards[start : start + length] for start in range(len(ladder) - length + 1))
    return next((run for run in runs if len(held.intersection(run)) == length), None)


def _without(ranks: str, taken: str) -> str:
    for rank in taken:
        ranks = ranks.replace(rank, "", 1)
    return ranks
