import json

import pytest
from hypothesis import given

from engine import InputError, solve_board
from engine.notation import Report
from engine.squares.position import Position
from engine.squares.problem import BoardProblem
from engine.squares.reading import read_board, read_position
from engine.squares.scoring import Scoring
from tests.engine.squares import oracles
from tests.engine.squares.strategies import boards, examples
from tests.problems import BOARD

ROWS = ("9S 9H 9D 9C --", "2H 3H 4H 5H --", "KS KD 4S 4D --", "-- -- -- -- --", "KH -- -- -- --")


def test_open_lines_score_their_groups_but_no_straight_or_flush():
    position = Position.from_rows(ROWS)
    assert [line.points for line in position.lines(Scoring())] == [50, 0, 5, 0, 0, 2, 0, 2, 0, 0]
    assert position.place(9, "6H").score(Scoring()) == 59 + 75


def test_a_position_is_read_without_remaining_cards():
    report = Report()
    position, after = read_position("\n".join(ROWS).lower(), report)
    assert (position.rows, after, report.mistakes) == (ROWS, (), [])


@examples(30)
@given(boards(0, 25))
def test_a_stored_problem_comes_back_whole(problem):
    assert BoardProblem.from_input(json.loads(json.dumps(problem.as_input()))) == problem


@pytest.mark.parametrize(
    "change",
    [
        {"board": [row.lower() for row in BOARD["board"]]},
        {"board": BOARD["board"][:4]},
        {"remaining": []},
        {"remaining": ["AS"] * len(BOARD["remaining"])},
    ],
)
def test_a_stored_problem_is_never_guessed_at(change):
    with pytest.raises((KeyError, ValueError)):
        BoardProblem.from_input(read_board(**BOARD).as_input() | change)


def test_british_points_are_the_english():
    assert read_board(**BOARD, points=" British").as_input()["points"] == "english"


def test_ten_points_run_from_a_high_card_up():
    stored = read_board(**BOARD, points=list(range(10))).as_input()["points"]
    assert stored == dict(zip(oracles.CATEGORIES, range(10), strict=True))


@pytest.mark.parametrize(
    ("points", "words"),
    [([1] * 9, "needs 10 numbers"), ([1] * 11, "needs 10"), ([0] * 9 + ["x"], "for royal_flush")],
)
def test_a_faulty_list_of_points_is_refused(points, words):
    with pytest.raises(InputError, match=words):
        solve_board(**BOARD, points=points)
