"""The categories of masks of cards.

A candidate is the set of remaining cards that one line could take. A suited candidate (a flush
of any kind) also carries its suit, above the 52 bits of the cards.
"""

from engine.bits import lowest_bit, popcount, ranks_of
from engine.cards import ALL_CARDS, DECK, ONE_RANK, ONE_SUIT
from engine.compiling import subroutine

SUIT_SHIFT = len(DECK)

CATEGORIES = 10
(
    HIGH_CARD,
    ONE_PAIR,
    TWO_PAIR,
    THREE_OF_A_KIND,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    FOUR_OF_A_KIND,
    STRAIGHT_FLUSH,
    ROYAL_FLUSH,
) = range(CATEGORIES)

_RUN = 0x11111
_ROYAL_RUN = 0x1111100000000
_ACE_LOW_RUN = 0x1000000001111


@subroutine
def is_suited(category: int) -> bool:
    return category == FLUSH or category >= STRAIGHT_FLUSH


@subroutine
def suited_cards(candidate: int) -> int:
    """The cards that a suited candidate stands for: its ranks, in its suit."""
    return ranks_of(candidate & ALL_CARDS) << (candidate >> SUIT_SHIFT)


@subroutine
def category_of(hand: int, flush: bool, ace_low: bool) -> int:
    """The category of five cards. If their ranks all differ, `flush` stands in for their suits."""
    ranks = ranks_of(hand)
    distinct = popcount(ranks)
    if distinct == 4:
        return ONE_PAIR
    if distinct == 5:
        if ranks >> lowest_bit(ranks) != _RUN and not (ace_low and ranks == _ACE_LOW_RUN):
            return FLUSH if flush else HIGH_CARD
        if not flush:
            return STRAIGHT
        return ROYAL_FLUSH if ranks == _ROYAL_RUN else STRAIGHT_FLUSH
    halves = hand ^ hand >> 2
    odd_ranks = (halves ^ halves >> 1) & ONE_SUIT
    if distinct == 3:
        return THREE_OF_A_KIND if odd_ranks == ranks else TWO_PAIR
    return FOUR_OF_A_KIND if popcount(hand & odd_ranks * ONE_RANK) == 1 else FULL_HOUSE
