"""Sharper values than the network's own: looking ahead over every card, and rolling games out."""

import numpy as np

from engine.bits import lowest_bit, popcount
from engine.cards import CELLS
from engine.compiling import kernel, subroutine
from engine.squares.coach.kernels.boards import (
    BLANKS,
    BOARD_SIZE,
    LINES_OF,
    UNSEEN,
    copy,
    random,
    toggle,
)
from engine.squares.coach.kernels.luck import guess_luck
from engine.squares.coach.kernels.network import (
    NO_CARD,
    Desk,
    Network,
    Values,
    evaluate,
    rate_cells,
    survey,
)
from engine.squares.coach.kernels.vectors import Integers


@kernel
def rate(network: Network, desk: Desk, board: Integers, card: int) -> int:
    """Fill `desk.values` with the value of each blank for `card`, and return the best blank."""
    return rate_cells(network, desk, board, card)


@kernel
def look_ahead(network: Network, desk: Desk, board: Integers, cards: int, margin: float) -> float:
    """The sum, over a mask of next cards, of the value of each card's best blank.

    With a `margin` above zero, the blanks within it of the best are valued one card further on.
    """
    total, values = 0.0, np.empty(CELLS)
    if margin <= 0:
        return _sum_of_best(network, desk, board, cards)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        least = desk.values[rate_cells(network, desk, board, card)] - margin
        for cell in range(CELLS):
            values[cell] = desk.values[cell]
        best, blanks = -1e9, board[BLANKS]
        while blanks:
            cell = lowest_bit(blanks)
            blanks &= blanks - 1
            if values[cell] >= least and not _has_twin(values, blanks, cell):
                toggle(board, cell, card)
                best = max(best, _sum_of_best(network, desk, board, board[UNSEEN]))
                toggle(board, cell, card)
        total += best / (popcount(board[UNSEEN]) - 1)
    return total


@subroutine
def _sum_of_best(network: Network, desk: Desk, board: Integers, cards: int) -> float:
    total = 0.0
    while cards:
        total += desk.values[rate_cells(network, desk, board, lowest_bit(cards))]
        cards &= cards - 1
    return total


@subroutine
def _has_twin(values: Values, cells: int, cell: int) -> bool:
    while cells and values[lowest_bit(cells)] != values[cell]:
        cells &= cells - 1
    return cells != 0


@kernel
def roll_out(
    network: Network, desk: Desk, start: Integers, unseen: Integers, seed: int, turns: int
) -> float:
    """The mean value, less luck, after the network has played `turns` more cards.

    It shuffles the `unseen` cards into a ring, and plays one game from each place in it. So each
    card comes once at each turn, which cancels much of the luck that the guesses miss.
    """
    board, ring = np.empty(BOARD_SIZE, np.int64), np.empty(len(unseen), np.int64)
    for size in range(len(ring)):
        place = random(seed, size) % (size + 1)
        ring[size] = ring[place]
        ring[place] = unseen[size]
    total = 0.0
    for first in range(len(ring)):
        copy(start, board)
        survey(network, desk, board, NO_CARD)
        changed = 0
        for turn in range(min(turns, popcount(start[BLANKS]))):
            card = ring[(first + turn) % len(ring)]
            evaluate(network, desk, board[BLANKS], board[UNSEEN], changed)
            total -= guess_luck(network, desk, board[BLANKS], board[UNSEEN], card)
            cell = rate_cells(network, desk, board, card)
            toggle(board, cell, card)
            changed = LINES_OF[cell]
        total += evaluate(network, desk, board[BLANKS], board[UNSEEN], changed)
    return total / len(ring)
