"""The categories of poker hand, and the engine's one classifier."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple, Self

from engine.cards import HAND_SIZE, RANKS, Card
from engine.patterns import Pattern, Shape, shape_of


class Category(StrEnum):
    """A kind of hand. Each member is its name in results, then the pattern that makes it."""

    pattern: Pattern

    HIGH_CARD = "high_card", Pattern("a high card", "{top} high", groups=(1,))
    ONE_PAIR = "one_pair", Pattern("a pair", "a pair of {tops}", groups=(2,))
    TWO_PAIR = "two_pair", Pattern("two pair", "{tops} and {seconds}", groups=(2, 2))
    THREE_OF_A_KIND = "three_of_a_kind", Pattern("three of a kind", "three {tops}", groups=(3,))
    STRAIGHT = "straight", Pattern("a straight", "a {top}-high straight", run=5)
    FLUSH = "flush", Pattern("a flush", "a {top}-high flush", suited=5)
    FULL_HOUSE = "full_house", Pattern("a full house", "{tops} full of {seconds}", groups=(3, 2))
    FOUR_OF_A_KIND = "four_of_a_kind", Pattern("four of a kind", "four {tops}", groups=(4,))
    STRAIGHT_FLUSH = (
        "straight_flush",
        Pattern("a straight flush", "a {top}-high straight flush", run=5, suited=5),
    )
    ROYAL_FLUSH = (
        "royal_flush",
        Pattern("a royal flush", run=5, suited=5, test=lambda ranks: ranks == "AKQJT"),
    )

    def __new__(cls, value: str, *pattern: Pattern) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        (member.pattern,) = pattern
        return member


#: The ten categories of ordinary poker, lowest first. Boards score these and no others.
USUAL_ORDER = (
    Category.HIGH_CARD,
    Category.ONE_PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.STRAIGHT,
    Category.FLUSH,
    Category.FULL_HOUSE,
    Category.FOUR_OF_A_KIND,
    Category.STRAIGHT_FLUSH,
    Category.ROYAL_FLUSH,
)


class Ranking(NamedTuple):
    """A hand's category, and its ranks in the order in which they break ties."""

    category: Category
    ranks: str


def rank_shape(shape: Shape, categories: Iterable[Category], ladder: str) -> Ranking:
    """The category of a hand of one to five cards, among `categories` (lowest first).

    A hand that fits several takes the most specific, so a full house is never a mere pair. Where
    that leaves a choice, it takes the highest. `ladder` spells the ranks in the order in which
    they make runs, lowest first.

    >>> rank_shape(Shape("KK444"), USUAL_ORDER, RANKS)
    Ranking(category=<Category.FULL_HOUSE: 'full_house'>, ranks='444KK')
    """
    fits = {
        category: ranks
        for category in categories
        if (ranks := category.pattern.match(shape, ladder))
    }
    best = next(each for each in reversed(fits) if _special_cases(each).isdisjoint(fits))
    return Ranking(best, fits[best])


def classify(cards: Sequence[Card], *, ace_low: bool) -> Category:
    """The highest category in `USUAL_ORDER` that five cards make."""
    return _usual_category(shape_of(cards, RANKS, HAND_SIZE), ace_low)


@cache
def _usual_category(shape: Shape, ace_low: bool) -> Category:
    return rank_shape(shape, USUAL_ORDER, "A" + RANKS if ace_low else RANKS).category


@cache
def _special_cases(category: Category) -> frozenset[Category]:
    return frozenset(other for other in Category if other.pattern.narrows(category.pattern))
