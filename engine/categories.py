"""The categories of poker hand, and the classifier that finds them."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from engine.cards import Card


class Category(StrEnum):
    HIGH_CARD = "high_card"
    ONE_PAIR = "one_pair"
    TWO_PAIR = "two_pair"
    THREE_OF_A_KIND = "three_of_a_kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"
    ROYAL_FLUSH = "royal_flush"


#: The ten categories of ordinary poker, lowest first.
USUAL_ORDER = tuple(Category)

_BY_GROUPS = {
    (2, 1): Category.ONE_PAIR,
    (2, 2): Category.TWO_PAIR,
    (3, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


def classify(cards: Sequence[Card], *, ace_low: bool) -> Category:
    """The highest category in `USUAL_ORDER` that five cards make."""
    ranks = sorted(card.rank for card in cards)
    sizes = sorted(Counter(ranks).values(), reverse=True)
    if sizes[0] > 1:
        return _BY_GROUPS[sizes[0], sizes[1]]
    flush = len({card.suit for card in cards}) == 1
    straight = ranks[4] - ranks[0] == 4 or (ace_low and ranks == [0, 1, 2, 3, 12])
    if straight and flush:
        return Category.ROYAL_FLUSH if ranks[0] == 8 else Category.STRAIGHT_FLUSH
    return Category.FLUSH if flush else Category.STRAIGHT if straight else Category.HIGH_CARD
