"""A game in progress as kernels see it, and the draws that continue it.

A board is an array of masks: the cards that each line holds, then the blank cells, then the unseen
cards. Lines are numbered as in `Scoring.lines`, and the diagonals are kept up even where they do
not score.
"""

import numpy as np

from engine.bits import lowest_bit, popcount
from engine.cards import ALL_CARDS, CELLS, SIDE
from engine.compiling import subroutine
from engine.squares.coach.kernels.vectors import Integers

STRAIGHT_LINES = 2 * SIDE
LINES = STRAIGHT_LINES + 2
BLANKS, UNSEEN = LINES, LINES + 1
BOARD_SIZE = LINES + 2

ALL_CELLS = (1 << CELLS) - 1
_TOP_ROW = (1 << SIDE) - 1

#: The mask of each line's cells, and of the lines through each cell.
CELLS_OF = np.array(
    [_TOP_ROW << SIDE * row for row in range(SIDE)]
    + [ALL_CELLS // _TOP_ROW << column for column in range(SIDE)]
    + [sum(1 << (SIDE + 1) * n for n in range(SIDE))]
    + [sum(1 << (SIDE - 1) * (n + 1) for n in range(SIDE))]
)
LINES_OF = np.array(
    [sum((CELLS_OF[line] >> cell & 1) << line for line in range(LINES)) for cell in range(CELLS)]
)


@subroutine
def clear(board: Integers) -> None:
    for line in range(LINES):
        board[line] = 0
    board[BLANKS], board[UNSEEN] = ALL_CELLS, ALL_CARDS


@subroutine
def copy(source: Integers, board: Integers) -> None:
    for part in range(BOARD_SIZE):
        board[part] = source[part]


@subroutine
def toggle(board: Integers, cell: int, card: int) -> None:
    """Put an unseen card in a blank cell, or take it back."""
    lines = LINES_OF[cell]
    while lines:
        board[lowest_bit(lines)] ^= 1 << card
        lines &= lines - 1
    board[BLANKS] ^= 1 << cell
    board[UNSEEN] ^= 1 << card


@subroutine
def random(seed: int, index: int) -> int:
    """The 62-bit number at `index` in the stream of `seed`, by SplitMix64."""
    mixed = np.uint64(seed) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(2)))


@subroutine
def nth_bit(mask: int, number: int) -> int:
    """One of a mask's bits, counting round them `number` times."""
    for _ in range(number % popcount(mask)):
        mask &= mask - 1
    return lowest_bit(mask)
