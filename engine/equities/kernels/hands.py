"""The level of a seat's best hand, and what the kernels do with the levels of one deal."""

from typing import NamedTuple

from engine.bits import lowest_bit, popcount
from engine.cards import HAND_SIZE, ONE_SUIT, SUIT_COUNT
from engine.compiling import subroutine
from engine.equities.tables import GROWN, NO_LEVEL, Tables
from engine.hands.levels import Integers

#: Where `next_subset` starts from, and what it gives after the last.
NO_SUBSET = -1


class Tally(NamedTuple):
    """Deals so far: by a bit for each seat that shares the pot, and by seat and final category."""

    outcomes: Integers
    categories: Integers


@subroutine
def next_subset(subset: int, pool: int, size: int) -> int:
    """The next larger mask that has `size` of the bits of `pool`."""
    if subset == NO_SUBSET:
        if popcount(pool) < size:
            return NO_SUBSET
        subset = 0
    else:
        # The carry runs through the lowest bits, and over those outside the pool.
        subset = ((subset | ~pool) + (subset & -subset)) & pool
        if not subset:
            return NO_SUBSET
    for _ in range(size - popcount(subset)):
        subset |= pool & -pool
        pool &= pool - 1
    return subset


@subroutine
def rank_bits(cards: int, suit: int) -> int:
    """The ranks of the cards of one suit, as thirteen bits side by side."""
    bits = cards >> suit & ONE_SUIT
    bits = (bits | bits >> 3) & 0x0303030303030303
    bits = (bits | bits >> 6) & 0x000F000F000F000F
    bits = (bits | bits >> 12) & 0x000000FF000000FF
    return (bits | bits >> 24) & 0xFFFF


@subroutine
def grow(multiset: int, cards: int) -> int:
    """A multiset with the ranks of some cards added."""
    while cards:
        multiset = GROWN[multiset & 0xFFFF, lowest_bit(cards) >> 2 & 0xF]
        cards &= cards - 1
    return multiset


@subroutine
def pair_of(cards: int) -> int:
    """A number, below 91, for the ranks of two cards."""
    low, high = lowest_bit(cards) >> 2, lowest_bit(cards & cards - 1) >> 2
    return (high * (high + 1) >> 1) + low


@subroutine
def long_suit(cards: int, fewest: int) -> int:
    """The mask of every suit of which there are at least `fewest` cards."""
    suits = 0
    for suit in range(SUIT_COUNT):
        suits |= (popcount(cards & ONE_SUIT << suit) >= fewest) * (ONE_SUIT << suit)
    return suits


@subroutine
def level_of(tables: Tables, own: int, board: int, multiset: int) -> int:
    """The level of a seat's hand. The `board` is complete, and `multiset` is that of its ranks."""
    if tables.plays_two:
        return _playing_two(tables, own, board, multiset)
    cards = own | board
    suit = long_suit(cards, tables.fewest_suited)
    if suit and not tables.flush_helps:
        return _best_of(tables, 0, cards)
    level: int
    if board:
        level = tables.by_board[multiset, pair_of(own)]
    elif popcount(own) == HAND_SIZE:
        level = tables.five[0, grow(0, own)]
    else:
        rest = own & own - 1
        rest &= rest - 1
        level = tables.by_board[grow(0, rest), pair_of(own ^ rest)]
    if suit:
        level = max(level, tables.flush[rank_bits(cards, lowest_bit(suit))])
    return level


@subroutine
def _playing_two(tables: Tables, own: int, board: int, multiset: int) -> int:
    suit = long_suit(board, tables.fewest_suited - 2)
    best = NO_LEVEL
    while own:
        first = own & -own
        others = own = own ^ first
        while others:
            pair = first | others & -others
            others &= others - 1
            if pair & suit == pair or tables.fewest_suited < HAND_SIZE:
                best = max(best, _best_of(tables, pair, board))
            else:
                best = max(best, tables.by_board[multiset, pair_of(pair)])
    return best


@subroutine
def _best_of(tables: Tables, kept: int, pool: int) -> int:
    """The best level of the `kept` cards with others from the pool, by trying every choice."""
    size = HAND_SIZE - popcount(kept)
    best = NO_LEVEL
    chosen = next_subset(NO_SUBSET, pool, size)
    while chosen != NO_SUBSET:
        cards = kept | chosen
        suited, places = cards & long_suit(cards, tables.fewest_suited), 0
        while suited:
            places |= 1 << popcount(cards & (suited & -suited) - 1)
            suited &= suited - 1
        best = max(best, tables.five[places, grow(0, cards)])
        chosen = next_subset(chosen, pool, size)
    return best


@subroutine
def winners_of(levels: Integers) -> int:
    """A bit for each seat with the best level."""
    best, winners = NO_LEVEL, 0
    for seat in range(len(levels)):
        level = levels[seat]
        winners = winners * (level <= best) | (level >= best) << seat
        best = max(best, level)
    return winners


@subroutine
def settle(tables: Tables, levels: Integers, deals: int, tally: Tally) -> None:
    """Count so many deals that end with these levels."""
    tally.outcomes[winners_of(levels)] += deals
    for seat in range(len(levels)):
        tally.categories[seat, tables.categories[levels[seat] & 0xFFFF]] += deals
