import json

import pytest

from engine import InputError, advise, review_game, solve_deal
from engine.cards import DECK
from engine.squares.coach.efforts import EFFORTS
from engine.squares.coach.review import ReviewProblem, read_review, solve
from engine.squares.game import Game
from tests.engine.squares.coach.games import EMPTY, coached_game, random_game, timeless, values_of

GAME = random_game(7)
WRITTEN = [f"{move.card} {move.row} {move.column}" for move in GAME.moves]


def quick(moves, **options):
    return review_game(moves, effort="quick", **options)


def test_the_score_is_par_and_luck_less_loss():
    review = quick(GAME.moves)
    assert review.score == GAME.score == pytest.approx(review.par + review.luck - review.loss)
    assert review.par == advise(EMPTY, effort="quick").expected
    running = review.par
    for move in review.moves:
        running += move.luck - move.loss
        assert move.expected == pytest.approx(running)
    assert review.moves[-1].expected == review.score


def test_each_move_is_judged_as_advice_would_have():
    for turn, move in enumerate(quick(GAME.moves).moves, 1):
        advice = advise(GAME.before(turn).position.rows, move.card, effort="quick")
        losses = {(each.row, each.column): each.loss for each in advice.moves}
        assert (move.loss, move.exact) == (losses[move.row, move.column], advice.exact)
        assert losses[move.best.row, move.best.column] == 0
        assert move.losses == tuple(losses.get((at // 5 + 1, at % 5 + 1)) for at in range(25))
        named = f"Better is row {move.best.row}, column {move.best.column}, "
        assert move.reason.startswith(named) == (move.loss >= 0.5)


@pytest.mark.parametrize("effort", ["quick", pytest.param("normal", marks=pytest.mark.slow)])
@pytest.mark.parametrize("known", [1, 9, 22])
def test_no_later_card_is_used(effort, known, monkeypatch):
    monkeypatch.setitem(EFFORTS, "normal", EFFORTS["normal"]._replace(moves=2_000))
    others = [card for card in DECK if card not in GAME.cards][: 25 - known]
    other = Game((*GAME.cards[:known], *others), GAME.cells[:known] + GAME.cells[known:][::-1])
    first, second = (review_game(game.moves, effort=effort) for game in (GAME, other))
    assert (first.par, first.moves[:known]) == (second.par, second.moves[:known])
    assert first.moves[known] != second.moves[known]
    places = [" ".join(each.coach.arrangement).split() for each in (first, second)]
    assert all(places[0].index(card) == places[1].index(card) for card in GAME.cards[:known])


def test_the_coach_finds_no_fault_with_its_own_game():
    game = coached_game(5, ace_low=True)
    review = quick(game.moves, ace_low=True)
    assert (review.loss, review.coach.arrangement) == (0, game.position.rows)
    assert all((m.best.row, m.best.column) == (m.row, m.column) for m in review.moves)


def test_the_coach_plays_its_own_game_on_the_same_cards():
    review = quick(GAME.moves)
    cells, game = " ".join(review.coach.arrangement).split(), Game(GAME.cards)
    for card in GAME.cards:
        values = values_of(advise(game.position.rows, card, effort="quick"))
        assert values[cells.index(card)] == max(values.values())
        game = Game(game.cards, (*game.cells, cells.index(card)))
    assert review.coach.score == game.score


def test_hindsight_is_the_best_arrangement():
    hindsight = quick(GAME.moves, points="english").hindsight
    assert (hindsight.score, hindsight.proven) == (
        solve_deal(GAME.cards, points="english").score,
        True,
    )


@pytest.mark.slow
def test_hindsight_that_is_cut_short_says_so_and_is_the_same_each_time(monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", EFFORTS["quick"]._replace(hindsight_slices=3))
    options = {"points": [1, 9, 14, 0, -29, 38, 51, 54, 104, 67], "diagonals": True}
    review = quick(GAME.moves, **options)
    assert not review.hindsight.proven
    assert review.hindsight.score >= max(review.score, review.coach.score)
    assert (review.basis, review.notes[0].code) == ("short_training", "short_training")
    assert timeless(quick(GAME.moves, **options)) == timeless(review)


@pytest.mark.slow
def test_progress_rises_through_training_and_review(monkeypatch):
    monkeypatch.setitem(EFFORTS, "normal", EFFORTS["normal"]._replace(moves=0))
    shares = []
    solve(read_review(GAME.moves, points=list(range(10))), on_progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], len(shares) > 30, 0.99 < shares[-1] <= 1) == (0, True, True)


@pytest.mark.parametrize("asks", [0, 30])
def test_it_stops_when_asked(asks):
    answers = iter([False] * asks + [True])
    assert solve(read_review(GAME.moves, effort="deep"), should_stop=answers.__next__) is None


@pytest.mark.parametrize(
    "moves",
    [
        WRITTEN,
        "\n".join(WRITTEN),
        ", ".join(WRITTEN).lower(),
        " ".join(WRITTEN),
        "\r\n".join(f"{turn}. {move}" for turn, move in enumerate(WRITTEN, 1)),
        [
            f"{m.card.replace('T', '10').replace('S', '♠')} ({m.row}, {m.column})"
            for m in GAME.moves
        ],
        "; ".join(f"{m.card} r{m.row}c{m.column}" for m in GAME.moves),
        [f"{m.card} at row {m.row}, column {m.column}" for m in GAME.moves],
        [f"{m.card}\t{m.row}\t{m.column}" for m in GAME.moves],
        [
            {"card": m.card.lower(), "row": str(m.row), "column": float(m.column)}
            for m in GAME.moves
        ],
        [(m.card, m.row, m.column) for m in GAME.moves],
        json.dumps(WRITTEN),
    ],
    ids=range(12),
)
def test_moves_are_read_however_they_are_written(moves):
    assert read_review(moves).moves == GAME.moves


@pytest.mark.parametrize(
    ("last", "code", "words"),
    [
        ([], "move_count", "There are 24 moves"),
        ([f"{GAME.cards[0]}{WRITTEN[-1][2:]}"], "duplicate_card", "move 1 and move 25"),
        ([f"{GAME.cards[-1]}{WRITTEN[0][2:]}"], "cell_taken", "Moves 1 and 25"),
        ([f"{GAME.cards[-1]} 0 3"], "not_a_move", "row of move 25"),
        ([f"{GAME.cards[-1]} 2 6"], "not_a_move", "column of move 25"),
        ([f"{GAME.cards[-1]} 23"], "not_a_move", "Move 25 must be"),
        ([f"{GAME.cards[-1]} -2 3"], "not_a_move", "Move 25 must be"),
        ([f"1X{WRITTEN[-1][2:]}"], "not_a_card", "move 25"),
        ([{"card": GAME.cards[-1], "row": True, "column": 1}], "not_a_move", "not true"),
        ([{"card": GAME.cards[-1], "row": 1}], "not_a_move", "an object"),
        ([{"card": None, "row": 1, "column": 1}], "not_a_move", "1 card"),
        ([None], "not_a_move", "null"),
    ],
)
def test_a_bad_move_is_named(last, code, words):
    with pytest.raises(InputError) as raised:
        read_review(WRITTEN[:-1] + last)
    (mistake,) = raised.value.mistakes
    assert (mistake.field, mistake.code) == ("moves", code)
    assert words in mistake.detail


def test_a_problem_survives_being_stored():
    problem = read_review(WRITTEN, points="british", effort="quick")
    stored = json.loads(json.dumps(problem.as_input()))
    assert ReviewProblem.from_input(stored) == problem == read_review(**stored)
    with pytest.raises(ValueError, match="25 different"):
        ReviewProblem.from_input(stored | {"moves": stored["moves"][:1] * 25})
