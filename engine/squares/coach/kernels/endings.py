"""The exact value of a board with a few blanks, under any scoring.

A *state* says which blanks have been filled, and from which class of cards each was. States are
numbered so that fuller ones come first, and each is settled from those with one more card.

A state's *total* is what its unfinished lines will score with best play, summed over every order
in which the cards could come. That is a whole number, so nothing is rounded.
"""

from typing import NamedTuple

import numpy as np

from engine.bits import is_one_suit, lowest_bit, popcount, ranks_of
from engine.cards import ONE_RANK, ONE_SUIT, SIDE, SUIT_COUNT
from engine.compiling import kernel, subroutine
from engine.squares.coach.kernels.boards import (
    BLANKS,
    BOARD_SIZE,
    LINES_OF,
    UNSEEN,
    copy,
    toggle,
)
from engine.squares.coach.kernels.features import ROYAL, RUNS, rank_counts
from engine.squares.coach.kernels.vectors import Integers
from engine.squares.hands import (
    FLUSH,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    HIGH_CARD,
    ONE_PAIR,
    ROYAL_FLUSH,
    STRAIGHT,
    STRAIGHT_FLUSH,
    THREE_OF_A_KIND,
    TWO_PAIR,
    category_of,
)


class Rules(NamedTuple):
    """`lines` is the mask of the lines that score."""

    points: Integers
    ace_low: bool
    lines: int


class Ending(NamedTuple):
    """The states that leave two or more of the blank `cells`.

    `classes` are masks of cards that no unfinished line can tell apart. For each subset of the
    cells, `starts` has the number of its first state. The others follow in the order of their
    classes, read as digits, with the first cell's lowest.
    """

    cells: Integers
    classes: Integers
    starts: Integers
    totals: Integers


@kernel
def settle(rules: Rules, ending: Ending, start: Integers, first: int, last: int) -> None:
    """Work out the totals of the states from `first` up to `last`. All earlier ones are known."""
    cells, classes = ending.cells, ending.classes
    board = np.empty(BOARD_SIZE, np.int64)
    subset = len(ending.starts) - 1
    for state in range(first, last):
        while subset and ending.starts[subset - 1] <= state:
            subset -= 1
        copy(start, board)
        digits = index = state - ending.starts[subset]
        for place in range(len(cells)):
            if subset >> place & 1:
                cards = classes[digits % len(classes)] & board[UNSEEN]
                if not cards:
                    break
                toggle(board, cells[place], lowest_bit(cards))
                digits //= len(classes)
        else:
            if len(cells) - popcount(subset) <= 2:
                ending.totals[state] = _last_cards(rules, classes, board)
            else:
                ending.totals[state] = _next_card(rules, ending, board, subset, index)


@subroutine
def _next_card(rules: Rules, ending: Ending, board: Integers, subset: int, index: int) -> int:
    cells, classes, unseen = ending.cells, ending.classes, board[UNSEEN]
    orders = 1
    for drawn in range(1, popcount(board[BLANKS])):
        orders *= popcount(unseen) - drawn
    total = 0
    for digit in range(len(classes)):
        cards = classes[digit] & unseen
        if cards:
            best, below = -(1 << 62), 1
            for place in range(len(cells)):
                if subset >> place & 1:
                    below *= len(classes)
                else:
                    after = index % below + (digit + index // below * len(classes)) * below
                    rest = ending.totals[ending.starts[subset | 1 << place] + after]
                    made = _made(rules, board, cells[place], cards & -cards)
                    best = max(best, made * orders + rest)
            total += popcount(cards) * best
    return total


@subroutine
def _last_cards(rules: Rules, classes: Integers, board: Integers) -> int:
    """The total of a board with one blank or two."""
    blanks, unseen = board[BLANKS], board[UNSEEN]
    one = lowest_bit(blanks)
    if blanks == 1 << one:
        return _last_card(rules, board, one, unseen, 0, 0)
    other, orders, total = lowest_bit(blanks ^ 1 << one), popcount(unseen) - 1, 0
    shared = LINES_OF[one] & LINES_OF[other]
    for digit in range(len(classes)):
        cards = classes[digit] & unseen
        if cards:
            card = cards & -cards
            in_one = _made(rules, board, one, card) * orders
            in_one += _last_card(rules, board, other, unseen ^ card, shared, card)
            in_other = _made(rules, board, other, card) * orders
            in_other += _last_card(rules, board, one, unseen ^ card, shared, card)
            total += popcount(cards) * max(in_one, in_other)
    return total


@subroutine
def _made(rules: Rules, board: Integers, cell: int, card: int) -> int:
    """The points of the lines that a card, given as a mask, would finish in a cell."""
    lines, points = LINES_OF[cell] & rules.lines, 0
    while lines:
        hand = board[lowest_bit(lines)] | card
        lines &= lines - 1
        if popcount(hand) == SIDE:
            points += rules.points[category_of(hand, is_one_suit(hand), rules.ace_low)]
    return points


@subroutine
def _last_card(rules: Rules, board: Integers, cell: int, unseen: int, have: int, card: int) -> int:
    """The total of the last blank, once the lines of the mask `have` have taken `card`."""
    lines, total = LINES_OF[cell] & rules.lines, 0
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        held = board[line] | card if have >> line & 1 else board[line]
        total += _fifth_card(rules.points, rules.ace_low, held, unseen)
    return total


@subroutine
def _fifth_card(points: Integers, ace_low: bool, held: int, unseen: int) -> int:
    """The points of four cards with a fifth, summed over the unseen cards."""
    ranks, counts = ranks_of(held), rank_counts(held)
    mates = ranks * ONE_RANK & unseen
    others = unseen ^ mates
    if popcount(ranks) == 4:
        runners = _runners(ranks, ace_low) * ONE_RANK & others
        suiters = ONE_SUIT << lowest_bit(held) % SUIT_COUNT & others if is_one_suit(held) else 0
        royals = 0 if ranks & ~RUNS[ROYAL] else RUNS[ROYAL] * ONE_RANK & suiters
        return int(
            points[ONE_PAIR] * popcount(mates)
            + points[HIGH_CARD] * popcount(others & ~runners & ~suiters)
            + points[STRAIGHT] * popcount(runners & ~suiters)
            + points[FLUSH] * popcount(suiters & ~runners)
            + points[STRAIGHT_FLUSH] * popcount(runners & suiters & ~royals)
            + points[ROYAL_FLUSH] * popcount(royals)
        )
    keys = (counts >> 1 & ONE_SUIT) * ONE_RANK & unseen
    if popcount(ranks) == 3:
        with_key, with_mate, as_it_is = THREE_OF_A_KIND, TWO_PAIR, ONE_PAIR
    elif popcount(ranks) == 1:
        with_key = with_mate = as_it_is = FOUR_OF_A_KIND
    elif counts & ONE_SUIT:
        with_key, with_mate, as_it_is = FOUR_OF_A_KIND, FULL_HOUSE, THREE_OF_A_KIND
    else:
        with_key, with_mate, as_it_is = FULL_HOUSE, FULL_HOUSE, TWO_PAIR
    return int(
        points[with_key] * popcount(keys)
        + points[with_mate] * popcount(mates ^ keys)
        + points[as_it_is] * popcount(others)
    )


@subroutine
def _runners(ranks: int, ace_low: bool) -> int:
    """The ranks that make a straight of these four. It starts at their lowest, or just below."""
    low, runners = lowest_bit(ranks) // SUIT_COUNT, 0
    for run in (min(low + 1, ROYAL), min(max(low, 1), ROYAL), 0 if ace_low else 1):
        runners |= 0 if ranks & ~RUNS[run] else RUNS[run] ^ ranks
    return runners
