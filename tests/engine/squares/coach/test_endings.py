"""Exact values, held to brute force and to the answers of a separate program."""

import json
import random
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from engine import advise
from engine.cards import DECK
from tests.engine.squares import oracles
from tests.engine.squares.coach.games import random_game, rows_of, values_of

CASES = (Path(__file__).parents[3] / "cases" / "advice.jsonl").read_text().splitlines()


def brute_force(cells, unseen, points, ace_low, diagonals):
    """The mean score with best play, trying every card in every blank."""
    lines = oracles.ROWS + oracles.COLUMNS + (oracles.DIAGONALS if diagonals else [])

    @cache
    def worth(hand):
        return points[oracles.CATEGORIES.index(oracles.category(hand, ace_low))]

    @cache
    def value(cells, unseen):
        blanks = [cell for cell, card in enumerate(cells) if card is None]
        if not blanks:
            return Fraction(sum(worth(tuple(cells[cell] for cell in line)) for line in lines))
        return sum(
            max(value((*cells[:at], card, *cells[at + 1 :]), unseen - {card}) for at in blanks)
            for card in unseen
        ) / len(unseen)

    return value(tuple(cells), frozenset(unseen))


def lively_ending(seed, blanks):
    """A board of runs, suits and groups, whose blanks' own cards are among the few unseen."""
    rng = random.Random(seed)
    ladder = "A23456789TJQKA"
    low = rng.choice([0, 0, 9, 9, rng.randrange(10)])
    grid = [rank + suit for suit in "SHDC" for rank in ladder[low : low + 5]]
    rest = [str(card) for card in DECK if card not in grid]
    rng.shuffle(rest)
    grid += [rest.pop() for _ in range(5)]
    for _ in range(rng.randrange(8)):
        one, other = rng.sample(range(25), 2)
        grid[one], grid[other] = grid[other], grid[one]
    cells = list(grid)
    in_a_row = blanks == 5 and seed % 2
    for cell in range(5) if in_a_row else rng.sample(range(25), blanks):
        cells[cell] = None
    spare = rng.randrange(3 if blanks > 3 else 12)
    unseen = [card for card in grid if card not in cells] + rest[:spare]
    options = {
        "points": [rng.randint(-1_000_000, 1_000_000) for _ in range(10)],
        "ace_low": rng.random() < 0.5,
        "diagonals": rng.random() < 0.5,
    }
    return cells, unseen, rest[spare:], options


@pytest.mark.parametrize("line", CASES, ids=range(len(CASES)))
def test_reference_cases(line):
    case = json.loads(line)
    result = advise(**case["request"])
    wanted = {(row, column): value for row, column, value in case["expect"]["moves"]}
    assert result.exact
    assert {(m.row, m.column): m.expected for m in result.moves} == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize(
    ("blanks", "boards"),
    [(1, 150), (2, 60), (3, 10), *(pytest.param(n, 4, marks=pytest.mark.slow) for n in (4, 5))],
)
def test_a_board_with_no_card_in_hand_has_the_value_of_brute_force(blanks, boards):
    for seed in range(boards):
        cells, unseen, dead, options = lively_ending(seed, blanks)
        result = advise(rows_of(cells), dead=dead, **options)
        assert (result.exact, result.moves) == (True, ())
        assert result.expected == float(brute_force(cells, unseen, **options))


@pytest.mark.slow
@pytest.mark.parametrize(("blanks", "effort"), [(4, "quick"), (5, "normal"), (6, "deep")])
def test_each_move_has_the_value_of_brute_force(blanks, effort):
    cells, (card, *unseen), dead, options = lively_ending(2, blanks)
    result = advise(rows_of(cells), card, dead=dead, effort=effort, **options)
    assert (result.exact, result.basis) == (True, "exact")
    assert values_of(result) == {
        cell: float(brute_force([*cells[:cell], card, *cells[cell + 1 :]], unseen, **options))
        for cell in range(25)
        if cells[cell] is None
    }


def test_a_full_board_is_worth_its_score():
    game = random_game(3)
    result = advise(game.position.rows)
    assert (result.expected, result.score, result.exact) == (game.score, game.score, True)
