import sys
from statistics import fmean, stdev

import numpy as np
import pytest

from engine import InputError, advise, deal, play_games
from engine.cards import DECK
from engine.squares.coach import prepare
from engine.squares.coach.efforts import Watch
from engine.squares.coach.symmetry import Situation
from engine.squares.game import Game
from engine.squares.scoring import POINT_SYSTEMS, Scoring
from tests.engine.squares.coach.games import first_blank, random_game


def test_a_bot_plays_the_seeded_deals():
    result = play_games(first_blank, seeds=[4, 9, 2])
    scores = [Game(deal(seed), tuple(range(25))).score for seed in (4, 9, 2)]
    assert [(game.seed, game.score) for game in result.games] == list(
        zip((4, 9, 2), scores, strict=True)
    )
    assert (result.mean, result.error) == pytest.approx((fmean(scores), stdev(scores) / 3**0.5))
    assert result.as_dict()["coach"]["games"][0]["moves"][0]["card"] == deal(4)[0]


def test_a_bot_that_takes_the_coachs_advice_plays_the_coachs_games():
    def bot(board, card):
        return advise(board, card, points="english", effort="quick").moves[0]

    result = play_games(bot, seeds=range(3), points="english")
    assert result.games == result.coach.games


def test_luck_averages_zero_over_the_cards_that_could_come():
    judge, game = prepare(Scoring(), Watch())[0], random_game(1, 12)
    unseen = [card for card in DECK if card not in game.position.cards]
    lucks = [judge.luck(Situation.of(game.position, card)) for card in unseen]
    assert fmean(lucks) == pytest.approx(0, abs=1e-9)
    assert stdev(lucks) > 1


@pytest.mark.slow
@pytest.mark.parametrize("ace_low", [True, False])
@pytest.mark.parametrize(("points", "least"), [("american", 123.5), ("english", 52.5)])
def test_the_coach_is_strong_and_taking_luck_out_shows_it_sooner(points, least, ace_low):
    coach = play_games(lambda *_: None, range(60), points=points, ace_low=ace_low).coach
    assert coach.mean_without_luck > least
    assert coach.error_without_luck < coach.error / 4
    assert abs(coach.mean - coach.mean_without_luck) < 3 * coach.error


@pytest.mark.parametrize(
    ("third", "reason"),
    [
        (lambda: (1, 1), "Row 1, column 1 is taken."),
        (lambda: (0, 4), "The bot returned (0, 4), not a row and a column from 1 to 5."),
        (lambda: None, "The bot returned None, not a row and a column from 1 to 5."),
        (lambda: (True, 3), "The bot returned (True, 3), not a row and a column from 1 to 5."),
        (lambda: "33", "The bot returned '33', not a row and a column from 1 to 5."),
        (lambda: 1 / 0, "The bot raised ZeroDivisionError: division by zero"),
        (lambda: sys.exit(3), "The bot raised SystemExit: 3"),
    ],
)
def test_a_fault_forfeits_that_game_alone_and_counts_in_the_mean(third, reason):
    def bot(board, card):
        is_third = card == deal(0)[2] and " ".join(board).count("--") == 23
        return third() if is_third else np.array(first_blank(board, card))

    points = [worth - 3 for worth in POINT_SYSTEMS["american"].values()]
    result = play_games(bot, seeds=[0, 1], points=points)
    failed, finished = result.games
    assert failed.forfeit == f"Turn 3, with {deal(0)[2]}: {reason}"
    assert (failed.score, len(failed.moves), finished.forfeit) == (-30, 2, None)
    assert (result.forfeits, result.mean) == (1, (finished.score - 30) / 2)


def test_ctrl_c_ends_the_run():
    def bot(board, card):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_games(bot)


@pytest.mark.parametrize("progress", [True, False])
def test_a_terminal_shows_a_bar(progress, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert play_games(first_blank, [1], progress=progress).error is None
    assert ("Playing" in capsys.readouterr().err) == progress


@pytest.mark.parametrize("seeds", [200, [], [-1], [1.5], "12", range(10**12)])
def test_bad_seeds_are_refused(seeds):
    with pytest.raises(InputError) as raised:
        play_games("bot", seeds)
    assert [mistake.field for mistake in raised.value.mistakes] == ["bot", "seeds"]
