"""What advice asks of a network: its own values, a look one card ahead, and rollouts."""

import numpy as np

from engine.bits import is_one_suit, lowest_bit, popcount
from engine.cards import ALL_CARDS, SIDE
from engine.compiling import kernel
from engine.squares.coach.kernels.boards import (
    BLANKS,
    BOARD_SIZE,
    LINES_OF,
    UNSEEN,
    copy,
    nth_bit,
    random,
    toggle,
)
from engine.squares.coach.kernels.features import SHAPE, describe
from engine.squares.coach.kernels.luck import guess_luck
from engine.squares.coach.kernels.network import (
    NO_CARD,
    Desk,
    Network,
    evaluate,
    rate_cells,
    survey,
)
from engine.squares.coach.kernels.vectors import Integers
from engine.squares.hands import category_of


@kernel
def rate(network: Network, desk: Desk, board: Integers, card: int) -> int:
    """Fill `desk.values` with the value of each blank for `card`, and return the best blank."""
    return rate_cells(network, desk, board, card)


@kernel
def look_ahead(network: Network, desk: Desk, board: Integers, cards: int) -> float:
    """The mean, over a mask of next cards, of the value of each card's best blank."""
    total, rest = 0.0, cards
    while rest:
        total += desk.values[rate_cells(network, desk, board, lowest_bit(rest))]
        rest &= rest - 1
    return total / popcount(cards)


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


@kernel
def deal_lines(desk: Desk, ace_low: bool, count: int, fates: Integers) -> None:
    """Deal lines from decks that lack some cards, and tally what each shape of line ends as."""
    for line in range(count):
        deck, hand = (random(line, 0) | random(line, 1)) & ALL_CARDS, 0
        for size in range(SIDE):
            describe(desk.notes, size, hand, deck ^ hand, 0, ace_low)
            hand |= 1 << nth_bit(deck ^ hand, random(line, 2 + size))
        for size in range(SIDE):
            fates[desk.notes[size, SHAPE], category_of(hand, is_one_suit(hand), ace_low)] += 1
