import pytest

from engine import InputError, deal
from engine.squares.game import Game, Move
from engine.squares.scoring import Scoring
from tests.problems import cases


@pytest.mark.parametrize("case", cases("games"))
def test_deals_as_the_framework_does(case):
    assert deal(case["request"]["seed"]) == tuple(case["cards"].split())


@pytest.mark.parametrize("seed", [-1, 2**53, 1.5, True, "7", None, float("nan"), 10**400])
def test_a_seed_is_a_whole_number_that_javascript_can_hold(seed):
    with pytest.raises(InputError, match="seed must be a whole number from 0 to"):
        deal(seed)


def test_a_game_is_played_card_by_card():
    game = Game(deal(0)).play(5, 1).play(1, 2).play(2, 2).play(3, 2)
    assert (game.turn, game.card, game.score, game.is_finished) == (5, "QC", 2, False)
    assert game.position.rows[::4] == ("-- 3H -- -- --", "6S -- -- -- --")
    assert game.moves[:2] == (Move("6S", 5, 1), Move("3H", 1, 2))
    assert game.before(2) == Game(deal(0)).play(5, 1)
    assert Game.of(game.moves, Scoring()).position == game.position


@pytest.mark.parametrize("cell", [(1, 1), (0, 1), (1, 6), (2, 0)])
def test_a_taken_or_unknown_cell_is_refused(cell):
    with pytest.raises(ValueError, match=f"ow {cell[0]}, column {cell[1]}"):
        Game(deal(0)).play(1, 1).play(*cell)


def test_a_finished_game_takes_no_move():
    game = Game(deal(0), tuple(range(25)))
    assert (game.is_finished, game.card, game.position.cells) == (True, None, deal(0))
    with pytest.raises(ValueError, match="no card left"):
        game.play(1, 1)
