"""Scorings that the package has no weights for."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine import advise, play_games
from engine.squares.coach.advice import read_advice, solve
from engine.squares.coach.efforts import Watch
from engine.squares.coach.library import Library
from engine.squares.coach.subjects import Subject
from tests.engine.squares.coach.games import EMPTY, LOWBALL, first_blank, random_game, timeless

pytestmark = pytest.mark.slow

GAME = random_game(2, 9)
SUBJECT = Subject(tuple(range(10)), ace_low=False, diagonals=False)


def problem(**options):
    return read_advice(GAME.position.rows, GAME.card, effort="quick", **options)


def learn(library, subject=SUBJECT):
    """The network's vectors, and whether it had to be trained."""
    shares = []
    network, _ = library.network(subject, Watch(on_progress=shares.append), train=True)
    return network.vectors, bool(shares)


def test_a_new_scoring_is_learnt_once_with_progress_and_says_so():
    asked, shares = problem(diagonals=True), []
    assert asked.needs_training
    result = solve(asked, on_progress=shares.append)
    assert (result.basis, [note.code for note in result.notes]) == (
        "short_training",
        ["short_training"],
    )
    assert (shares[0], shares[-1], shares) == (0, 1, sorted(shares))
    assert not asked.needs_training
    assert timeless(solve(asked, on_progress=pytest.fail, train=False)) == timeless(result)


def test_advice_without_training_says_that_it_had_none():
    asked = problem(points=LOWBALL)
    result = solve(asked, on_progress=pytest.fail, train=False)
    assert (result.basis, result.exact, result.notes[0].code) == ("untrained", False, "untrained")
    assert asked.needs_training


def test_untrained_advice_still_follows_the_points():
    board = ["2H 7H 9H KH --", *EMPTY[1:]]
    for points, place in ((LOWBALL, -1), ([0, 0, 0, 0, 0, 1, 0, 0, 1, 1], 0)):
        move = solve(read_advice(board, "4H", points=points, effort="quick"), train=False).moves[
            place
        ]
        assert (move.row, move.column) == (1, 5)


def test_an_ending_needs_no_training():
    game = random_game(2, 20)
    asked = read_advice(game.position.rows, game.card, points=LOWBALL)
    assert not asked.needs_training
    assert solve(asked, on_progress=pytest.fail).exact


def test_a_training_that_is_stopped_leaves_nothing(tmp_path):
    asked, shares = problem(points=LOWBALL), []
    assert solve(asked, should_stop=lambda: len(shares) > 5, on_progress=shares.append) is None
    assert 0 < shares[-1] < 1
    assert asked.needs_training
    assert not list(tmp_path.rglob("*.*"))


def test_another_process_finds_the_same_weights_on_disk(tmp_path):
    trained, _ = learn(Library(tmp_path, games=600))
    other = Library(tmp_path, games=600)
    assert other.knows(SUBJECT)
    read, had_to_train = learn(other)
    assert np.array_equal(read, trained)
    assert not had_to_train


def test_trainings_that_race_agree_and_leave_one_file(tmp_path):
    shared = Library(tmp_path, games=600)
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(learn, [shared, shared, Library(tmp_path, games=600)]))
    assert all(np.array_equal(vectors, found[0][0]) for vectors, _ in found)
    assert [path.suffix for path in tmp_path.iterdir()] == [".npz"]


def test_the_training_that_was_used_least_lately_goes_first(tmp_path):
    library = Library(tmp_path, games=1, on_disk=2, in_memory=0)
    subjects = [Subject((*range(9), top), False, False) for top in (10, 11, 12)]
    learn(library, subjects[0])
    learn(library, subjects[1])
    (tmp_path / "abandoned.part").touch()
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    learn(library, subjects[0])
    learn(library, subjects[2])
    assert [library.knows(subject) for subject in subjects] == [True, False, True]
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("damage", [lambda b: b[:1000], lambda b: b[:999] + bytes(99) + b[1098:]])
def test_a_damaged_file_is_replaced(tmp_path, damage):
    learn(Library(tmp_path, games=1))
    (path,) = tmp_path.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert learn(Library(tmp_path, games=1))[1]
    assert path.read_bytes() == whole


def test_a_folder_that_cannot_be_written_costs_no_answer(tmp_path):
    (tmp_path / "file").touch()
    library = Library(tmp_path / "file" / "weights", games=1)
    assert [learn(library)[1], learn(library)[1]] == [True, False]


@pytest.mark.parametrize(
    "options",
    [
        {"points": LOWBALL},
        {"points": [1_000_000, *[-1_000_000] * 9], "diagonals": True},
        {"points": [0, 0, 1, 0, 0, 0, 0, 0, 0, 0]},
    ],
    ids=["negative", "huge", "tiny"],
)
def test_training_copes_with_any_scale_and_sign(library, options):
    library.games = 5_000
    result = play_games(first_blank, range(40), **options)
    par = advise(EMPTY, effort="quick", **options).expected
    gain = result.coach.mean - result.mean
    assert gain > 5 * result.error
    assert abs(par - result.coach.mean_without_luck) < gain / 8
