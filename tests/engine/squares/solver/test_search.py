"""The proof, apart from the annealing that would otherwise find most optima for it.

A search that starts one point below the optimum prunes as hard as it ever can, so any bound or
symmetry rule that is too keen loses the optimum.
"""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import DECK, RANKS, SUITS, Card
from engine.hands.categories import USUAL_ORDER
from engine.squares.position import Position
from engine.squares.problem import BoardProblem
from engine.squares.scoring import Scoring
from engine.squares.solver.search import Search
from tests.engine.squares import oracles
from tests.engine.squares.strategies import (
    blank_cells,
    boards,
    examples,
    full_boards,
    lift,
)

SYSTEMS = st.sampled_from(["american", "english"])


def explored(problem, *, to_beat=None, loose_suits=True):
    """The score proven by exploring alone, and the bound after each slice."""
    search = Search(problem, loose_suits=loose_suits)
    if to_beat is not None:
        search.score = to_beat
    bounds = [search.upper_bound()]
    while not search.is_proven:
        search.explore(2_000 * len(bounds))
        bounds.append(search.upper_bound())
    return search, bounds


def assert_optimum(problem, optimum):
    for loose_suits in (True, False):
        for to_beat in (None, optimum - 1):
            search, bounds = explored(problem, to_beat=to_beat, loose_suits=loose_suits)
            assert search.score == oracles.score(search.grid, problem) == optimum
            assert sorted(search.grid) == sorted([*filter(None, problem.cells), *problem.remaining])
            assert all(card in (None, search.grid[n]) for n, card in enumerate(problem.cells))
            assert min(bounds) == optimum


def solved(problem):
    search = Search(problem)
    for _ in search:
        pass
    return search


def transposed(problem):
    cells = tuple(problem.cells[cell] for column in oracles.COLUMNS for cell in column)
    return replace(problem, position=Position(cells))


@pytest.mark.slow
@examples(600)
@given(boards(1, 9))
def test_matches_brute_force(problem):
    assert_optimum(problem, oracles.brute_force(problem))


@pytest.mark.slow
@examples(60)
@given(full_boards(), st.sampled_from(oracles.ROWS), st.sampled_from(oracles.COLUMNS))
def test_matches_brute_force_with_an_empty_row_and_an_empty_column(board, row, column):
    problem = lift(board, {*row, *column})
    assert_optimum(problem, oracles.brute_force(problem))


@pytest.mark.slow
@examples(60)
@given(full_boards(diagonals=True))
def test_matches_brute_force_with_empty_diagonals(board):
    problem = lift(board, {*oracles.DIAGONALS[0], *oracles.DIAGONALS[1]})
    assert_optimum(problem, oracles.brute_force(problem))


@pytest.mark.slow
@pytest.mark.parametrize("diagonals", [False, True])
@examples(40)
@given(board=full_boards(), rows=st.sampled_from(list(combinations(oracles.ROWS, 2))))
def test_matches_brute_force_with_two_empty_rows_or_columns(diagonals, board, rows):
    scoring = replace(board.scoring, diagonals=diagonals)
    problem = lift(replace(board, scoring=scoring), {*rows[0], *rows[1]})
    optimum = oracles.brute_force(problem)
    assert_optimum(problem, optimum)
    assert_optimum(transposed(problem), optimum)


@pytest.mark.slow
@examples(60)
@given(full_boards(points=SYSTEMS), blank_cells(10, 24))
def test_lifting_cards_from_a_best_deal_keeps_its_score(board, cells):
    # Each set of blanks has its own pools and symmetries, and all must agree on the optimum.
    best = solved(lift(board, range(25)))
    problem = lift(replace(board, position=Position(best.grid)), cells)
    assert explored(problem, to_beat=best.score - 1)[0].score == best.score
    assert explored(problem, to_beat=best.score - 1, loose_suits=False)[0].score == best.score


@examples(60)
@given(full_boards(points=SYSTEMS), blank_cells(20, 25))
def test_rediscovers_whatever_annealing_reaches(board, cells):
    problem = lift(board, cells)
    annealed = Search(problem)
    annealed.anneal(100_000)
    search = Search(problem)
    search.score = annealed.score - 1
    while search.score < annealed.score and not search.is_proven:
        search.explore(1_000_000)
    assert search.score == oracles.score(search.grid, problem) >= annealed.score


@pytest.mark.slow
@examples(100)
@given(full_boards(), blank_cells(20, 25))
def test_the_bound_never_falls_below_what_annealing_reaches(board, cells):
    # Under odd points, finding such a score again can take minutes.
    problem = lift(board, cells)
    annealed = Search(problem)
    annealed.anneal(100_000)
    assert annealed.score == oracles.score(annealed.grid, problem)

    search = Search(problem)
    search.score = annealed.score - 1
    for _ in range(20):
        assert search.upper_bound() >= annealed.score
        if search.score >= annealed.score:
            break
        search.explore(1_000_000)


@pytest.mark.slow
@examples(40)
@given(boards(13, 25, points=SYSTEMS), st.permutations(SUITS))
def test_transposing_and_renaming_suits_change_nothing(problem, suits):
    def renamed(card):
        return card and Card(card[0] + suits[card.suit])

    other = replace(
        transposed(problem),
        position=Position(tuple(map(renamed, transposed(problem).cells))),
        remaining=tuple(map(renamed, problem.remaining)),
    )
    assert solved(other).score == solved(problem).score


@pytest.mark.parametrize(
    "lines",
    [
        [oracles.ROWS[0], oracles.COLUMNS[0]],
        oracles.DIAGONALS,
        [oracles.ROWS[0], oracles.COLUMNS[0], oracles.DIAGONALS[1]],
        [oracles.ROWS[0], *oracles.DIAGONALS],
    ],
)
def test_a_suit_with_no_card_to_spare_makes_its_crossing_flushes(lines):
    cells = {cell for line in lines for cell in line}
    spades = (card for card in DECK if card[1] == "S")
    others = (card for card in DECK if card[1] != "S")
    grid = tuple(next(spades if cell in cells else others) for cell in range(25))
    points = dict.fromkeys(USUAL_ORDER, 0) | {"flush": 1, "straight_flush": 1, "royal_flush": 1}
    board = BoardProblem(Position(grid), (), Scoring(tuple(points.values()), diagonals=True))
    assert_optimum(lift(board, {0, 4, 7, 13, 20}), len(lines))


def test_a_flush_that_no_deal_of_twins_avoids_is_counted():
    # Rows 1 and 2 each lack one card, and one of them has to take the last spade.
    grid = [Card(rank + "S") for rank in "2357K" + "469J"] + [Card("KH")]
    grid += [card for card in DECK if card.suit > 1 and card[0] in RANKS[:8]][:15]
    points = dict.fromkeys(USUAL_ORDER, 0) | {"flush": -100}
    problem = lift(BoardProblem(Position(tuple(grid)), (), Scoring(tuple(points.values()))), {4, 9})
    assert_optimum(problem, -100)
