import json
from dataclasses import replace

import pytest

from engine import InputError, NoPuzzleError, deal, make_puzzle, solve_board
from engine.squares.position import Position
from engine.squares.puzzles import PuzzleProblem, read_puzzle, solve
from engine.squares.reading import read_board
from tests.engine.squares import oracles
from tests.problems import BOARD, BOARD_SCORE


def greedy_score(problem, choices):
    """Make the best of the moves that `choices` offers, again and again."""
    position, cards = problem.position, list(problem.remaining)
    while cards:
        moves = [(cell, card) for cell in position.blanks for card in cards]
        tried = {position.place(*move): move[1] for move in choices(moves)}
        position = max(tried, key=lambda after: after.score(problem.scoring))
        cards.remove(tried[position])
    return oracles.score(position.cells, problem)


@pytest.mark.slow
@pytest.mark.parametrize("blanks", range(3, 10))
@pytest.mark.parametrize(
    "scoring", [{}, {"ace_low": True}, {"points": "english", "diagonals": True}], ids=str
)
def test_a_made_puzzle_has_one_solution_that_greed_misses(blanks, scoring):
    puzzle = make_puzzle(blanks=blanks, seed=blanks, **scoring)
    problem = read_board(puzzle.board, puzzle.remaining, **scoring)
    scores = sorted(oracles.all_scores(problem).tolist())
    assert len(puzzle.remaining) == blanks
    assert (puzzle.runner_up, puzzle.target, puzzle.optima) == (*scores[-2:], 1)
    assert puzzle.runner_up < puzzle.target
    for choices in (
        lambda moves: moves,
        lambda moves: [move for move in moves if move[0] == moves[0][0]],
        lambda moves: [move for move in moves if move[1] == moves[0][1]],
    ):
        assert greedy_score(problem, choices) < puzzle.target


def test_a_seed_repeats_its_puzzle_and_tells_nothing_of_the_solution():
    first, again, other = (make_puzzle(blanks=10, seed=seed) for seed in (1, 1, 2))
    assert replace(first, solve_seconds=0) == replace(again, solve_seconds=0)
    assert first.board != other.board
    assert list(first.remaining) == sorted(first.remaining, key=lambda card: card.number)
    assert solve_board(first.board, first.remaining).arrangement != Position(deal(1)).rows


def test_without_a_seed_one_is_chosen_and_kept():
    assert len({read_puzzle(blanks=3).seed for _ in range(5)}) > 1


def test_a_given_board_keeps_its_ties_and_sorts_its_cards():
    problem = read_puzzle(BOARD["board"], BOARD["remaining"])
    assert problem == read_puzzle(BOARD["board"], BOARD["remaining"][::-1])
    scores = oracles.all_scores(read_board(**BOARD))
    puzzle = solve(problem)
    assert (puzzle.target, puzzle.optima) == (BOARD_SCORE, (scores == BOARD_SCORE).sum())


def test_no_note_gives_away_a_line_of_the_solution():
    rows = [
        "-- 2H 3D 4C 5S",
        "9H 9D KC 8H 7S",
        "7H QD 7C JD 3H",
        "6H 6D 8C 4H KS",
        "AH KD QC JH TD",
    ]
    assert solve_board(rows, "AS").notes
    assert solve(read_puzzle(rows, "AS")).notes == ()


@pytest.mark.parametrize("fields", [BOARD, {"blanks": 4, "points": list(range(10))}])
def test_a_stored_problem_comes_back_whole(fields):
    problem = read_puzzle(**fields)
    assert PuzzleProblem.from_input(json.loads(json.dumps(problem.as_input()))) == problem


def test_giving_up_names_the_cause():
    with pytest.raises(NoPuzzleError, match="With these points"):
        make_puzzle(points=[1] * 10)
    with pytest.raises(NoPuzzleError, match="in time"):
        make_puzzle(time_limit=1e-9)
    with pytest.raises(NoPuzzleError):
        solve(read_puzzle(blanks=8), should_stop=lambda: True)


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({}, "blanks", "Give a board"),
        ({"blanks": 2}, "blanks", "from 3 to 10, not 2"),
        ({"blanks": 11}, "blanks", "from 3 to 10"),
        ({"blanks": 5, "seed": -1}, "seed", "whole number"),
        (BOARD | {"blanks": 5}, "blanks", "but one was given"),
        ({"board": Position(deal(1)).rows}, "board", "has 0 blanks"),
        ({"board": Position().rows, "remaining": deal(1)}, "board", "has 25 blanks"),
    ],
)
def test_a_faulty_request_is_refused(fields, field, words):
    with pytest.raises(InputError, match=words) as raised:
        read_puzzle(**fields)
    assert [mistake.field for mistake in raised.value.mistakes] == [field]
