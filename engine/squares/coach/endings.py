"""Exact values for the last few blanks. They need no network."""

import math
from fractions import Fraction
from functools import cache

import numpy as np

from engine.bits import is_one_suit, lowest_bit
from engine.cards import CELLS, ONE_RANK, ONE_SUIT, RANK_COUNT, SIDE, SUIT_COUNT
from engine.squares.coach.efforts import Watch
from engine.squares.coach.kernels.boards import BLANKS, UNSEEN
from engine.squares.coach.kernels.endings import Ending, Rules, settle
from engine.squares.coach.kernels.vectors import Integers
from engine.squares.hands import category_of
from engine.squares.scoring import Scoring

_STATES_A_SLICE = 4_000


def exact_value(board: Integers, scoring: Scoring, watch: Watch) -> float:
    """The mean final score of a board with best play, before its next card is drawn."""
    masks, worths, lines = board.tolist(), scoring.worths, len(scoring.lines)
    finished = (held for held in masks[:lines] if held.bit_count() == SIDE)
    made = sum(worths[category_of(held, is_one_suit(held), scoring.ace_low)] for held in finished)
    cells = [cell for cell in range(CELLS) if masks[BLANKS] >> cell & 1]
    if not cells:
        return float(made)
    classes = _classes(masks[:lines], masks[UNSEEN])
    starts = _starts(len(cells), len(classes))
    states = int(starts[0]) + 1
    ending = Ending(np.array(cells), np.array(classes), starts, np.empty(states, np.int64))
    rules = Rules(np.array(worths), scoring.ace_low, (1 << lines) - 1)
    for first in range(0, states, _STATES_A_SLICE):
        watch.check()
        settle(rules, ending, board, first, min(first + _STATES_A_SLICE, states))
    orders = math.perm(masks[UNSEEN].bit_count(), len(cells))
    return float(made + Fraction(int(ending.totals[-1]), orders))


def _classes(lines: list[int], unseen: int) -> list[int]:
    """The unseen cards of one rank are alike, but for those of a suit that could make a flush."""
    suited = 0
    for held in lines:
        if not held:
            suited = unseen
        elif held.bit_count() < SIDE and is_one_suit(held):
            suited |= ONE_SUIT << lowest_bit(held) % SUIT_COUNT & unseen
    plain = (ONE_RANK << SUIT_COUNT * rank & unseen & ~suited for rank in range(RANK_COUNT))
    singles = (1 << card for card in range(suited.bit_length()) if suited >> card & 1)
    return [*filter(None, plain), *singles]


@cache
def _starts(blanks: int, classes: int) -> Integers:
    """`Ending.starts`. The empty subset has one state, which is the last of all."""
    starts, states = np.zeros(1 << blanks, np.int64), 0
    for subset in reversed(range(1 << blanks)):
        starts[subset] = states
        if blanks - subset.bit_count() >= 2:
            states += classes ** subset.bit_count()
    return starts
