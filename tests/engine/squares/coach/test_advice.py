import json
import random
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest

from engine import InputError, advise
from engine.cards import DECK
from engine.squares.coach.advice import AdviceProblem, read_advice, solve
from engine.squares.coach.efforts import EFFORTS
from engine.squares.scoring import POINT_SYSTEMS
from tests.engine.squares.coach.games import (
    EMPTY,
    coached_game,
    random_game,
    rows_of,
    timeless,
    values_of,
)

BOARD = ["2H -- -- -- --", "-- 2D -- -- --", *EMPTY[2:]]


@pytest.fixture
def short_rollouts(monkeypatch):
    for name in ("normal", "deep"):
        monkeypatch.setitem(EFFORTS, name, EFFORTS[name]._replace(moves=6_000))


def symmetry(rng, diagonals):
    """Where each cell goes, and a function that renames a card's suit."""
    if diagonals:
        rows = rng.choice([[1, 0, 2, 4, 3], [4, 1, 2, 3, 0], [3, 0, 2, 4, 1]])
        columns = rng.choice([rows, rows[::-1]])
    else:
        rows, columns = rng.sample(range(5), 5), rng.sample(range(5), 5)
    flip = rng.random() < 0.5
    moved = [c * 5 + r if flip else r * 5 + c for r in rows for c in columns]
    suits = dict(zip("SHDC", rng.sample("SHDC", 4), strict=True))
    return moved, lambda card: card[0] + suits[card[1]]


@pytest.mark.slow
@pytest.mark.usefixtures("short_rollouts")
@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize(
    "options", [{"ace_low": True}, {"points": "english"}, {"diagonals": True}], ids=str
)
def test_values_follow_the_symmetries_of_board_and_suits(effort, options):
    for seed, placed in enumerate((1, 3, 6, 10, 14, 18)):
        game, rng = (coached_game if seed % 2 else random_game)(seed, placed), random.Random(seed)
        moved, renamed = symmetry(rng, "diagonals" in options)
        cells, dead = [None] * 25, game.cards[25 - seed :]
        for cell, card in zip(game.cells, game.cards, strict=False):
            cells[moved[cell]] = renamed(card)
        asked = {"effort": effort, **options}
        first = advise(game.position.rows, game.card, dead=dead, **asked)
        second = advise(rows_of(cells), renamed(game.card), dead=map(renamed, dead), **asked)
        assert {moved[cell]: value for cell, value in values_of(first).items()} == values_of(second)


@pytest.mark.usefixtures("short_rollouts")
@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize("card", ["2S", "3S", "9C"])
def test_cells_that_are_alike_have_one_value(effort, card):
    """The two twos change places if hearts and diamonds do."""
    values = values_of(advise(BOARD, card, effort=effort))
    beside_one, crossing, apart = (2, 3, 4, 7, 8, 9, 10, 11, 15, 16, 20, 21), (1, 5), (12, 14, 24)
    assert [len({values[cell] for cell in cells}) for cells in (beside_one, crossing, apart)] == [
        1
    ] * 3
    assert len(set(values.values())) == 3


def test_moves_are_every_blank_with_the_best_first():
    game = random_game(1, 9)
    result = advise(game.position.rows, game.card, effort="quick")
    expected = [move.expected for move in result.moves]
    assert sorted(values_of(result)) == list(game.position.blanks)
    assert expected == sorted(expected, reverse=True)
    assert [move.loss for move in result.moves] == pytest.approx(
        [expected[0] - e for e in expected]
    )
    assert (result.expected, result.score) == (expected[0], game.score)
    assert (result.exact, result.basis, result.notes) == (False, "full_training", ())


def test_it_completes_a_royal_flush():
    best = advise(["AS KS QS -- TS", *EMPTY[1:]], "JS", effort="quick").moves[0]
    assert (best.row, best.column) == (1, 4)


def test_dead_cards_count():
    board = ["AS KS QS -- TS", "2H 2D -- -- --", *EMPTY[2:]]
    alive, dead = (advise(board, "7C", dead=card, effort="quick") for card in ("4D", "JS"))
    assert alive.expected - dead.expected > 10


@pytest.mark.slow
@pytest.mark.usefixtures("short_rollouts")
def test_threads_get_the_same_answers_as_one_caller():
    def ask(seed):
        game = coached_game(seed % 4, 8)
        return timeless(advise(game.position.rows, game.card))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(8))) == [ask(seed) for seed in range(4)] * 2


@pytest.mark.slow
@pytest.mark.parametrize("ace_low", [False, True])
@pytest.mark.parametrize(("points", "within"), [("american", 1.0), ("english", 0.6)])
def test_estimates_are_near_the_exact_values_on_the_whole(points, within, ace_low):
    """With five blanks, `quick` estimates what `normal` counts."""
    options, errors = {"points": points, "ace_low": ace_low}, []
    for seed in range(40):
        game = coached_game(seed, 20, **options) if seed % 2 else random_game(seed, 20)
        estimate, truth = (
            advise(game.position.rows, game.card, effort=effort, **options)
            for effort in ("quick", "normal")
        )
        assert (estimate.exact, truth.exact) == (False, True)
        errors.append(estimate.expected - truth.expected)
    assert abs(fmean(errors)) < within / 2
    assert fmean(map(abs, errors)) < within


def test_points_that_are_scaled_and_shifted_need_no_training():
    points = [1000 * worth - 7 for worth in POINT_SYSTEMS["english"].values()]
    problem = read_advice(BOARD, "3S", points=points, effort="quick")
    assert not problem.needs_training
    usual = values_of(advise(BOARD, "3S", points="english", effort="quick"))
    wanted = {cell: 1000 * value - 70 for cell, value in usual.items()}
    assert values_of(solve(problem)) == pytest.approx(wanted, abs=1)


def test_where_every_hand_scores_the_same_so_does_every_move():
    result = advise(BOARD, "3S", points=[4] * 10, diagonals=True)
    assert (result.exact, set(values_of(result).values())) == (True, {48})


@pytest.mark.parametrize("placed", [0, 20])
def test_it_stops_when_asked(placed):
    game = random_game(1, placed)
    problem = read_advice(game.position.rows, game.card, effort="deep")
    assert solve(problem, should_stop=lambda: True) is None


def test_a_problem_survives_being_stored():
    problem = read_advice(BOARD, "q♠", dead="3c 10d", points=list(range(10)), effort=" Deep")
    stored = json.loads(json.dumps(problem.as_input()))
    assert (stored["card"], stored["dead"], stored["effort"]) == ("QS", ["3C", "TD"], "deep")
    assert AdviceProblem.from_input(stored) == problem
    for change in ({"card": "2H"}, {"card": "qs"}, {"dead": ["QS"]}, {"effort": "Deep"}):
        with pytest.raises((ValueError, KeyError)):
            AdviceProblem.from_input(stored | change)


def test_the_card_may_follow_the_grid():
    assert read_advice("\n".join([*BOARD, "QS"])) == read_advice(BOARD, "QS")


@pytest.mark.parametrize(
    ("fields", "mistakes"),
    [
        ({"card": "2H"}, [("card", "duplicate_card")]),
        ({"card": "QS", "dead": "2D QS"}, [("dead", "duplicate_card")] * 2),
        ({"card": "QS KS"}, [("card", "hand_size")]),
        ({"card": "1S", "effort": "hard"}, [("card", "not_a_card"), ("effort", "invalid_option")]),
        ({"card": 12}, [("card", "wrong_type")]),
        ({"dead": DECK[4:32]}, [("dead", "too_many_dead")]),
        ({"board": "\n".join([*BOARD, "QS KS"])}, [("board", "ambiguous")]),
        ({"board": "\n".join([*BOARD, "QS"]), "card": "KS"}, [("board", "ambiguous")]),
        ({"board": rows_of(DECK[:25]), "card": "AS"}, [("card", "remaining_count")]),
        ({"board": BOARD[:4], "card": "AS"}, [("board", "row_count")]),
    ],
)
def test_bad_input_is_named(fields, mistakes):
    with pytest.raises(InputError) as raised:
        read_advice(**{"board": BOARD} | fields)
    assert [(mistake.field, mistake.code) for mistake in raised.value.mistakes] == mistakes
