"""Scoring and brute force that share no code with the engine."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np

RANKS = "23456789TJQKA"
CATEGORIES = [
    "high_card",
    "one_pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
]
ROWS = [tuple(range(start, start + 5)) for start in range(0, 25, 5)]
COLUMNS = [tuple(range(start, 25, 5)) for start in range(5)]
DIAGONALS = [(0, 6, 12, 18, 24), (4, 8, 12, 16, 20)]

_GROUPS = {
    (1, 1, 1, 2): "one_pair",
    (1, 2, 2): "two_pair",
    (1, 1, 3): "three_of_a_kind",
    (2, 3): "full_house",
    (1, 4): "four_of_a_kind",
}


def category(cards, ace_low):
    counts = Counter(card[0] for card in cards)
    if len(counts) < 5:
        return _GROUPS[tuple(sorted(counts.values()))]
    ranks = "".join(sorted(counts, key=RANKS.index))
    straight = ranks in RANKS or (ace_low and ranks == "2345A")
    if len({card[1] for card in cards}) > 1:
        return "straight" if straight else "high_card"
    return "royal_flush" if ranks == "TJQKA" else "straight_flush" if straight else "flush"


def lines_of(problem):
    return ROWS + COLUMNS + (DIAGONALS if problem.scoring.diagonals else [])


def score(grid, problem):
    hands = ([grid[cell] for cell in line] for line in lines_of(problem))
    return sum(problem.scoring.table[category(hand, problem.scoring.ace_low)] for hand in hands)


def brute_force(problem):
    return int(all_scores(problem).max())


def all_scores(problem):
    """Score every permutation of up to ten remaining cards."""
    blanks = [cell for cell, card in enumerate(problem.cells) if card is None]
    orders = _permutations(len(blanks))
    totals = np.zeros(orders.shape[1], np.int32)
    for line in lines_of(problem):
        cards = sum(orders[blanks.index(cell)] for cell in line if cell in blanks)
        totals += _points_by_cards(problem, line).take(cards)
    return totals


@cache
def _permutations(size):
    """One column for each order of `size` cards, with each card as one bit."""
    if size == 0:
        return np.zeros((0, 1), np.uint16)
    others, last = _permutations(size - 1), 1 << size - 1
    return np.hstack([np.insert(others, place, last, axis=0) for place in range(size)])


def _points_by_cards(problem, line):
    """A line's points for each set of remaining cards that could fill it."""
    placed = [problem.cells[cell] for cell in line if problem.cells[cell]]
    points = np.zeros(1 << len(problem.remaining), np.int32)
    for chosen in combinations(range(len(problem.remaining)), 5 - len(placed)):
        hand = placed + [problem.remaining[number] for number in chosen]
        worth = problem.scoring.table[category(hand, problem.scoring.ace_low)]
        points[sum(1 << number for number in chosen)] = worth
    return points
