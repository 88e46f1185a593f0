"""A bound on pairs, threes and fours across all families at once.

Two cards share one line at most, so a rank can make only so many groups: three sevens make one
three of a kind, or a pair in a row and a pair in a column, but not both. Each scale below gives
a weight to a group of 0 to 4 cards. However n cards of a rank lie, their groups in the families
that the scale counts weigh no more than one group of n. That weight is the rank's budget.

The eight scales travel in one integer, seven bits each, so one subtraction checks them all.
"""

import numpy as np

from engine.bits import of_rank, popcount
from engine.cards import RANK_COUNT
from engine.compiling import subroutine
from engine.squares.solver.kernels.state import (
    COLUMNS,
    DIAGONALS,
    FAMILIES,
    ROWS,
    Board,
    Node,
    family_lines,
)

_SCALES = (
    ((0, 0, 1, 1, 2), {ROWS}),  # groups
    ((0, 0, 1, 1, 2), {COLUMNS}),
    ((0, 0, 2, 3, 4), {ROWS}),  # cards in groups
    ((0, 0, 2, 3, 4), {COLUMNS}),
    ((0, 0, 1, 2, 4), {ROWS, COLUMNS}),  # three cards make two pairs, in an L; four make four
    ((0, 0, 1, 3, 4), {ROWS, COLUMNS}),  # three of a kind leaves room for one pair at most
    ((0, 0, 1, 3, 6), {ROWS, COLUMNS, DIAGONALS}),  # twos of cards that share a line
    ((0, 0, 0, 1, 1), {ROWS, COLUMNS, DIAGONALS}),  # two threes of one rank need five cards
)
_GROUPS_BY_CATEGORY = ((), (2,), (2, 2), (3,), (), (), (3, 2), (4,), (), ())
_BITS = 7
# The top bit of each scale is set in a budget, and overspending on that scale clears it.
_GUARDS = sum(1 << _BITS * (place + 1) - 1 for place in range(len(_SCALES)))


def _weight(family: int, size: int) -> int:
    return sum(
        weights[size] << _BITS * place
        for place, (weights, families) in enumerate(_SCALES)
        if family in families
    )


_WEIGHTS = np.array([[_weight(family, size) for size in range(5)] for family in range(FAMILIES)])
_RANK_BUDGETS = np.bitwise_or.reduce(_WEIGHTS)
_COSTS = np.array([[row[list(sizes)].sum() for sizes in _GROUPS_BY_CATEGORY] for row in _WEIGHTS])


@subroutine
def spend(node: Node, family: int, hand: int) -> None:
    """Note the five cards of a line that has been closed."""
    node.closed_cards[family] |= hand
    for rank in range(RANK_COUNT):
        size = popcount(of_rank(hand, rank))
        node.spent[rank] += _WEIGHTS[family, size]
        node.largest_group[rank] = max(node.largest_group[rank], size)


@subroutine
def budget_of(board: Board, node: Node) -> int:
    """The most that the groups in the open lines can weigh."""
    diagonals = popcount(node.open & family_lines(DIAGONALS))
    for_rows = board.cards & ~node.closed_cards[ROWS]
    for_columns = board.cards & ~node.closed_cards[COLUMNS]
    budget = _GUARDS
    for rank in range(RANK_COUNT):
        cards = popcount(of_rank(board.cards, rank))
        # A new group has at most one card from a closed group, so at least half of its cards
        # are from outside the largest.
        usable = min(cards, 2 * (cards - node.largest_group[rank]))
        supply = (
            _WEIGHTS[ROWS, min(usable, popcount(of_rank(for_rows, rank)))]
            + _WEIGHTS[COLUMNS, min(usable, popcount(of_rank(for_columns, rank)))]
            + _WEIGHTS[DIAGONALS, usable] * diagonals
        )
        budget += _least_on_each_scale(supply, _RANK_BUDGETS[cards] - node.spent[rank])
    return budget


@subroutine
def cost_of(family: int, category: int) -> int:
    return int(_COSTS[family, category])


@subroutine
def is_overspent(budget: int) -> bool:
    return budget & _GUARDS != _GUARDS


@subroutine
def _least_on_each_scale(first: int, second: int) -> int:
    not_less = ((first | _GUARDS) - second) & _GUARDS
    from_second = not_less - (not_less >> _BITS - 1)
    return second & from_second | first & ~from_second
