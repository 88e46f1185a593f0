"""Simulated annealing, which finds a good arrangement quickly but proves nothing."""

import math

import numpy as np

from engine.bits import is_one_suit, lowest_bit
from engine.cards import CELLS
from engine.compiling import kernel, subroutine
from engine.squares.hands import category_of
from engine.squares.solver.kernels.records import Longs
from engine.squares.solver.kernels.state import LINES, Board


@kernel
def score_grid(board: Board, grid: Longs) -> int:
    return _score_lines(board, grid, np.empty(LINES, np.int64), np.empty(LINES, np.int64))


@kernel
def anneal(
    board: Board, grid: Longs, moves: int, hot: float, cold: float, seed: int, best_grid: Longs
) -> int:
    """Swap the remaining cards of `grid` at random, as the temperature falls from `hot` to `cold`.

    The best arrangement on the way is left in `best_grid`, and its score is returned.
    """
    cells, hands = np.empty(CELLS, np.int64), np.empty(LINES, np.int64)
    worth, trial = np.empty(LINES, np.int64), np.empty(LINES, np.int64)
    blanks = _movable_cells(board, grid, cells)
    best = score = _score_lines(board, grid, hands, worth)
    _copy(grid, best_grid)
    for move in range(moves):
        seed = _next_random(seed)
        first = cells[(seed & 0xFFFF) * blanks >> 16]
        second = cells[(seed >> 16 & 0xFFFF) * blanks >> 16]
        lines = board.lines_through[first] ^ board.lines_through[second]
        swap = 1 << grid[first] ^ 1 << grid[second]
        gain = _gain(board, lines, swap, hands, worth, trial)
        temperature = hot + (cold - hot) * move / moves
        if _is_accepted(gain, temperature, seed >> 32 & 0xFFFF):
            _accept(lines, swap, hands, worth, trial)
            grid[first], grid[second] = grid[second], grid[first]
            score += gain
            if score > best:
                best = score
                _copy(grid, best_grid)
    return best


@subroutine
def _movable_cells(board: Board, grid: Longs, cells: Longs) -> int:
    count = 0
    for cell in range(CELLS):
        cells[count] = cell
        count += board.remaining >> grid[cell] & 1
    return count


@subroutine
def _score_lines(board: Board, grid: Longs, hands: Longs, worth: Longs) -> int:
    score = 0
    for line in range(LINES):
        hand = 0
        for cell in range(CELLS):
            hand |= (board.lines_through[cell] >> line & 1) << grid[cell]
        hands[line], worth[line] = hand, _points(board, hand) if hand else 0
        score += worth[line]
    return score


@subroutine
def _gain(board: Board, lines: int, swap: int, hands: Longs, worth: Longs, trial: Longs) -> int:
    """What a swap would add to the score. The new points of its lines are left in `trial`."""
    gain = 0
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        trial[line] = _points(board, hands[line] ^ swap)
        gain += trial[line] - worth[line]
    return gain


@subroutine
def _is_accepted(gain: int, temperature: float, luck: int) -> bool:
    """Metropolis's rule, with 16 random bits."""
    if gain >= 0:
        return True
    return gain > -8 * temperature and luck < 0xFFFF * math.exp(gain / temperature)


@subroutine
def _accept(lines: int, swap: int, hands: Longs, worth: Longs, trial: Longs) -> None:
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        hands[line] ^= swap
        worth[line] = trial[line]


@subroutine
def _points(board: Board, hand: int) -> int:
    return int(board.points[category_of(hand, is_one_suit(hand), board.ace_low)])


@subroutine
def _copy(source: Longs, target: Longs) -> None:
    for cell in range(CELLS):
        target[cell] = source[cell]


@subroutine
def _next_random(seed: int) -> int:
    """Marsaglia's 64-bit xorshift."""
    seed ^= seed << 13
    seed ^= seed >> 7 & (1 << 57) - 1
    return seed ^ seed << 17
