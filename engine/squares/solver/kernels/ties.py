"""Counting the arrangements that reach the best score, and finding the next score below it.

The blanks are filled one by one. Here a card is its place among the remaining cards, and a set
of them is a mask of those places. A branch is dropped once it cannot beat the runner-up so far.
Ties can run to hundreds of millions, so they are not visited one by one: two part-filled boards
that differ only inside finished lines have the same endings, and those are counted once.
"""

import math
from typing import Annotated

import numpy as np

from engine.bits import is_one_suit, lowest_bit, popcount
from engine.cards import CELLS
from engine.compiling import kernel, subroutine
from engine.squares.hands import category_of
from engine.squares.solver.kernels.records import Longs, Record
from engine.squares.solver.kernels.state import LINES, Board

NO_SCORE = -(1 << 40)

_ROLE_BITS = 4
_SPREAD = 0x1E3779B97F4A7C15  # an odd number that mixes a key's bits when it multiplies it
_KEY, _BOUND, _COUNT = range(3)
_MOST, _LEAST = range(2)
_ORDERS = np.array([math.factorial(cards) for cards in range(1 << _ROLE_BITS)])


class Tally(Record):
    """A count under way. The depth is the number of blanks that are filled."""

    blanks: int
    best: int
    runner_up: int
    lines_at: Annotated[Longs, CELLS]  # the lines through each blank, in the order of filling
    # For each depth, a number from 1 for each filled blank. Two blanks have the same role if the
    # same unfinished lines pass through them.
    role: Annotated[Longs, CELLS, CELLS]
    is_remembered: Annotated[Longs, CELLS]  # at the depths where branches can meet

    depth: int
    used: int
    most: int  # the sums of the lines' limits, which meet at the score of a full board
    least: int
    held: Annotated[Longs, LINES]
    card: Annotated[Longs, CELLS]  # the one being tried at each depth, as a mask; 0 at first
    key: Annotated[Longs, CELLS]
    bound: Annotated[Longs, CELLS]  # `most` on reaching each depth
    count: Annotated[Longs, CELLS]  # the best arrangements found below each depth


@kernel
def fill_limits(board: Board, tally: Tally, limits: Longs) -> None:
    """Set `limits[line, cards]` to the most and the least that a line with those cards can make."""
    every = (1 << tally.blanks) - 1
    for line in range(LINES):
        if not board.placed[line] | board.blanks[line]:  # a diagonal that does not score
            continue
        room = popcount(board.blanks[line])
        for cards in range(every, -1, -1):
            most, least = NO_SCORE, -NO_SCORE
            if popcount(cards) == room:
                hand = board.placed[line] | _real_cards(board.remaining, cards)
                most = least = board.points[category_of(hand, is_one_suit(hand), board.ace_low)]
            others = every & ~cards if popcount(cards) < room else 0
            while others:
                most = max(most, limits[line, cards | others & -others, _MOST])
                least = min(least, limits[line, cards | others & -others, _LEAST])
                others &= others - 1
            limits[line, cards, _MOST], limits[line, cards, _LEAST] = most, least
        tally.most += limits[line, 0, _MOST]
        tally.least += limits[line, 0, _LEAST]


@kernel
def count_ties(tally: Tally, limits: Longs, known: Longs, steps: int) -> bool:
    """Go on for so many steps, and say whether the count in `tally.count[0]` is complete.

    `known` remembers counts by key and bound. A newer count may take an older one's place, which
    costs only time. A branch that was seen before has already had its say on the runner-up.
    """
    for _ in range(steps):
        depth = tally.depth
        card = tally.card[depth]
        if card:
            _toggle(tally, limits, card)
        untried = ((1 << tally.blanks) - 1) & ~tally.used & -max(2 * card, 1)
        if not untried:
            if depth == 0:
                return True
            _step_back(tally, known)
            continue
        tally.card[depth] = untried & -untried
        _toggle(tally, limits, tally.card[depth])
        if tally.most <= tally.runner_up:
            continue
        if tally.least < tally.most:
            _step_on(tally, known)
        elif tally.most == tally.best:  # however the other cards go
            tally.count[depth] += _ORDERS[tally.blanks - depth - 1]
        else:
            tally.runner_up = tally.most
    return False


@subroutine
def _toggle(tally: Tally, limits: Longs, card: int) -> None:
    """Put a card into the present blank, or take it out."""
    tally.used ^= card
    lines = tally.lines_at[tally.depth]
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        old, new = tally.held[line], tally.held[line] ^ card
        tally.most += limits[line, new, _MOST] - limits[line, old, _MOST]
        tally.least += limits[line, new, _LEAST] - limits[line, old, _LEAST]
        tally.held[line] = new


@subroutine
def _step_on(tally: Tally, known: Longs) -> None:
    """Move to the next blank, unless the count from there is known."""
    depth, key, bound = tally.depth + 1, 0, tally.most
    if tally.is_remembered[depth]:
        for blank in range(depth):
            key |= tally.role[depth, blank] << _ROLE_BITS * lowest_bit(tally.card[blank])
        slot = _slot(known, key, bound)
        if known[slot, _KEY] == key and known[slot, _BOUND] == bound:
            tally.count[depth - 1] += known[slot, _COUNT]
            return
    tally.depth, tally.key[depth], tally.bound[depth] = depth, key, bound
    tally.card[depth] = tally.count[depth] = 0


@subroutine
def _step_back(tally: Tally, known: Longs) -> None:
    depth = tally.depth
    key, bound, count = tally.key[depth], tally.bound[depth], tally.count[depth]
    if tally.is_remembered[depth]:
        slot = _slot(known, key, bound)
        known[slot, _KEY], known[slot, _BOUND], known[slot, _COUNT] = key, bound, count
    tally.count[depth - 1] += count
    tally.depth -= 1


@subroutine
def _slot(known: Longs, key: int, bound: int) -> int:
    return (key * _SPREAD + bound) * _SPREAD >> 40 & len(known) - 1


@subroutine
def _real_cards(remaining: int, places: int) -> int:
    cards = 0
    while places:
        cards |= remaining & -remaining if places & 1 else 0
        remaining &= remaining - 1
        places >>= 1
    return cards
