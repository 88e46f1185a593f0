"""What the network is told about a line, about two lines together, and about a whole board.

No feature names a suit, a row or a column, so positions that are alike by symmetry have the same
features. None depends on the points, so one scoring's weights are a fair start for another's.
"""

from itertools import accumulate

import numpy as np

from engine.bits import is_one_suit, lowest_bit, popcount, ranks_of
from engine.cards import ALL_CARDS, CELLS, ONE_RANK, ONE_SUIT, RANK_COUNT, SIDE, SUIT_COUNT
from engine.compiling import subroutine
from engine.squares.coach.kernels.vectors import Integers

#: The ranks of each straight: A-2-3-4-5 first, and the one that ends in the ace last.
RUNS = np.array([0x1000000001111] + [0x11111 << SUIT_COUNT * low for low in range(9)])
ROYAL = len(RUNS) - 1

STAGES = CELLS // 3 + 1
SHAPES = 47
KINDS = 21
_PAIRED_SHAPES, _PAIRED_KINDS = 33, 14
_SUIT_SIZES = RANK_COUNT + 1

# The facts of an unfinished line. Those in the plural are masks of unseen cards.
(
    SIZE,
    SHAPE,  # its size, its groups and what it may still become
    KIND,  # a coarser shape
    MATES,  # cards of a rank that it holds
    RUNNERS,  # cards that keep a straight alive
    SUITERS,  # cards that keep a flush alive
    KEYS,  # cards that add to its largest group, or that every live straight needs
    JEWELS,  # cards that keep a straight flush alive
    WELCOME,  # cards that it can take without giving up its main hope
    FEATURE_COUNT,
    FEATURES,
) = range(11)
FACTS = FEATURES + 7

# Where each family of a line's features begins.
BY_STAGE, _BY_OUTS, _BY_SUIT, _BY_WAYS, _BY_RUNNERS, _BY_JEWELS, BY_DIAGONAL, LINE_FEATURES = (
    accumulate(
        (
            SHAPES * STAGES,
            (SIDE + 7) * 3 * 13,
            SIDE * 2 * _SUIT_SIZES,
            SIDE * 2 * 24,
            SIDE * 2 * 25,
            SIDE * 2 * 6,
            SHAPES,
        ),
        initial=0,
    )
)

_CROSSINGS, _RIVALRIES = 2 * 4 * 4, 2 * 4 * 2
LINKS = KINDS * KINDS * (_CROSSINGS + _RIVALRIES)

_FEW = np.array([0, 1, 1, 2, 2, 2] + [3] * 47)
_HALF_OCTAVES = np.array([(ways * ways).bit_length() for ways in range(SIDE * 4**4 + 1)])


@subroutine
def rank_counts(cards: int) -> int:
    """How many cards there are of each rank, in that rank's four bits."""
    pairs = cards - (cards >> 1 & ONE_SUIT * 0b0101)
    return (pairs & ONE_SUIT * 0b0011) + (pairs >> 2 & ONE_SUIT * 0b0011)


@subroutine
def describe(facts: Integers, slot: int, held: int, unseen: int, stage: int, ace_low: bool) -> None:
    """Write the facts of a line of up to four cards into a row of `facts`."""
    size, ranks = popcount(held), ranks_of(held)
    facts[slot, SIZE] = size
    facts[slot, MATES] = ranks * ONE_RANK & unseen
    facts[slot, RUNNERS] = facts[slot, SUITERS] = facts[slot, KEYS] = facts[slot, JEWELS] = 0
    facts[slot, FEATURE_COUNT] = 0
    if size == 0:
        facts[slot, SHAPE] = facts[slot, KIND] = 0
    elif popcount(ranks) < size:
        _describe_groups(facts, slot, held, unseen)
    else:
        _describe_draws(facts, slot, held, unseen, ace_low)
    facts[slot, WELCOME] = _welcome(facts, slot)
    add_feature(facts, slot, BY_STAGE + facts[slot, SHAPE] * STAGES + stage)


@subroutine
def add_feature(facts: Integers, slot: int, feature: int) -> None:
    facts[slot, FEATURES + facts[slot, FEATURE_COUNT]] = feature
    facts[slot, FEATURE_COUNT] += 1


@subroutine
def _describe_groups(facts: Integers, slot: int, held: int, unseen: int) -> None:
    size, distinct, counts = popcount(held), popcount(ranks_of(held)), rank_counts(held)
    grouped = (counts >> 1 | counts >> 2) & ONE_SUIT
    # In order: 2, 3, 2+1, 4, 3+1, 2+1+1 and 2+2.
    groups = 6 if popcount(grouped) == 2 else (size - 1) * (size - 2) // 2 + distinct - 1
    keys = grouped * ONE_RANK & unseen
    outs, other_outs = popcount(keys), popcount(facts[slot, MATES] ^ keys)
    if groups == 6:
        outs, other_outs = 0, outs
    facts[slot, KEYS] = keys
    facts[slot, KIND] = _PAIRED_KINDS + groups
    facts[slot, SHAPE] = _PAIRED_SHAPES + 2 * groups + (keys != 0)
    add_feature(facts, slot, _BY_OUTS + ((SIDE + groups) * 3 + outs) * 13 + other_outs)


@subroutine
def _describe_draws(facts: Integers, slot: int, held: int, unseen: int, ace_low: bool) -> None:
    size, ranks, suit = popcount(held), ranks_of(held), lowest_bit(held) % SUIT_COUNT
    suiters = ONE_SUIT << suit & unseen
    if not is_one_suit(held) or popcount(suiters) < SIDE - size:
        suiters = 0
    counts = rank_counts(unseen)
    ways = runs = runners = jewels = suited_runs = royal = 0
    keys = ONE_SUIT
    for run in range(0 if ace_low else 1, len(RUNS)):
        if ranks & ~RUNS[run]:
            continue
        missing = RUNS[run] ^ ranks
        product = _product(counts, missing)
        if product:
            ways, runs, runners, keys = ways + product, runs + 1, runners | missing, keys & missing
            if missing << suit & ~suiters == 0:
                jewels, suited_runs, royal = jewels | missing << suit, suited_runs + 1, run // ROYAL
    runners = runners * ONE_RANK & unseen
    facts[slot, SUITERS], facts[slot, JEWELS] = suiters, jewels
    facts[slot, RUNNERS], facts[slot, KEYS] = runners, keys * ONE_RANK & runners

    flush, straight = int(suiters != 0), int(runs != 0)
    prospects = 6 + royal if jewels else 3 * flush + min(runs, 2)
    facts[slot, SHAPE] = 1 + 8 * (size - 1) + prospects
    facts[slot, KIND] = 1 if size == 1 else 4 * size - 6 + 2 * flush + straight
    outs = popcount(facts[slot, MATES])
    add_feature(facts, slot, _BY_OUTS + (size * 3 + (1 if flush else 2 * straight)) * 13 + outs)
    if flush:
        add_feature(facts, slot, _BY_SUIT + (size * 2 + straight) * _SUIT_SIZES + popcount(suiters))
    if straight:
        add_feature(facts, slot, _BY_WAYS + (size * 2 + flush) * 24 + _HALF_OCTAVES[ways])
        if size > 1:
            add_feature(facts, slot, _BY_RUNNERS + (size * 2 + flush) * 25 + popcount(runners))
    if jewels:
        add_feature(facts, slot, _BY_JEWELS + (size * 2 + royal) * 6 + suited_runs)


@subroutine
def _product(counts: int, ranks: int) -> int:
    """In how many ways one card of each of these ranks can be drawn."""
    product = 1
    while ranks:
        product *= counts >> lowest_bit(ranks) & ONE_RANK
        ranks &= ranks - 1
    return product


@subroutine
def wanted_runners(facts: Integers, slot: int) -> int:
    """A single card is in so many straights that they say nothing about what its line wants."""
    return int(facts[slot, RUNNERS]) if facts[slot, SIZE] > 1 else 0


@subroutine
def overlap(facts: Integers, one: int, other: int, cross: bool) -> int:
    """How the wants of two lines overlap.

    Where they `cross` at a blank, one card can serve both. Otherwise they are rivals for it.
    """
    mates, other_mates = facts[one, MATES], facts[other, MATES]
    runners, other_runners = wanted_runners(facts, one), wanted_runners(facts, other)
    suiters, other_suiters = facts[one, SUITERS], facts[other, SUITERS]
    for_straights = runners & (other_runners | other_mates) | mates & other_runners
    by_rank = 4 * (mates & other_mates != 0) + _FEW[popcount(for_straights)]
    same_suit = suiters & other_suiters != 0
    if not cross:
        return int(_CROSSINGS + 2 * by_rank + same_suit)
    for_flushes = suiters & (other_runners | other_mates) | other_suiters & (runners | mates)
    return int(4 * by_rank + (3 if same_suit else min(popcount(for_flushes), 2)))


@subroutine
def link(facts: Integers, one: int, other: int, how: int) -> int:
    """The feature of a line that another overlaps in the way `how`."""
    return int((facts[one, KIND] * KINDS + facts[other, KIND]) * (_CROSSINGS + _RIVALRIES) + how)


@subroutine
def _welcome(facts: Integers, slot: int) -> int:
    size = facts[slot, SIZE]
    draws = facts[slot, SUITERS] | facts[slot, RUNNERS]
    if size > 1 and draws:
        return int(draws)
    if size > 2 and facts[slot, KEYS]:
        return int(facts[slot, MATES])
    return ALL_CARDS
