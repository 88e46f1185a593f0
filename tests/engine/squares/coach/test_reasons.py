import re

import pytest

from engine.cards import DECK, Card
from engine.squares.coach.reasons import Explainer
from engine.squares.position import Position
from engine.squares.scoring import Scoring
from tests.engine.squares.coach.games import EMPTY, LOWBALL, coached_game, random_game

AMERICAN = Scoring()


def explainer(rows, card, dead="", scoring=AMERICAN):
    position = Position.from_rows([*rows, *EMPTY[len(rows) :]])
    return Explainer(position, Card(card), [Card(each) for each in dead.split()], scoring)


def test_it_names_both_lines_and_counts_the_unseen_cards():
    rows = ["-- -- -- 9S --", "2H KH 5H -- --", "3H -- -- -- --"]
    assert explainer(rows, "9H", dead="4H").why(8, [9]) == (
        "Keeps the heart flush in row 2 alive (7 hearts unseen) and pairs the nines in column 4."
    )


@pytest.mark.parametrize(
    ("row", "card", "dead", "words"),
    [
        ("AS KS QS JS --", "TS", "", "Completes a royal flush in row 1 (100 points)."),
        ("AS KS -- -- --", "QS", "", "(10 spades unseen, including the ten and jack)"),
        ("AS KS -- -- --", "QS", "JS", "Keeps the spade flush in row 1 alive (9 spades unseen)."),
        ("5S 6H 7D -- --", "8C", "4S 9S 9H 9D", "straight in row 1 alive (3 fours and 1 nine"),
        ("5S 5H 7D -- --", "7C", "", "Makes two pair in row 1."),
        ("5S 5H 7D 7C --", "KC", "7S", "gives up the chance of a full house in row 1 (2 fives and"),
        ("2H 7H 9H KH --", "3C", "", "it gives up the heart flush in row 1 (9 hearts unseen)."),
        ("2H 7H 9H KH --", "KC", "", "(2 points), though it gives up the heart flush in row 1."),
        ("2H -- -- -- --", "KC", "", "for this card: it rules out a flush in row 1."),
    ],
)
def test_it_says_what_the_card_does_to_a_line(row, card, dead, words):
    assert words in explainer([row], card, dead).why(4, [24])


def test_a_draw_with_no_cards_left_is_no_draw():
    rows, dead = ["5S 6H 7D 8C --"], "4S 4H 4D 4C 9S 9H 9D 9C"
    assert "straight" in explainer(rows, "KC").why(4, [24])
    assert "straight" not in explainer(rows, "KC", dead).why(4, [24])


def test_the_wheel_is_a_draw_only_where_it_counts():
    rows = ["AS 2H 3D -- --"]
    assert "straight" in explainer(rows, "4C", scoring=Scoring(ace_low=True)).why(4, [24])
    assert "straight" not in explainer(rows, "4C").why(4, [24])


def test_a_hand_that_loses_points_is_a_risk():
    lowball = explainer(["2H 7H 9H KH --"], "3C", scoring=Scoring(tuple(LOWBALL)))
    assert lowball.why(4, [24]) == "Ends the risk of a flush in row 1."


def test_a_better_cell_is_set_against_the_one_played():
    rows = ["2H 7H 9H -- --", "3S 3D -- -- --"]
    assert explainer(rows, "3C").why_better(9, 4) == (
        "Better is row 2, column 5, where the card makes three threes in row 2."
        " As played, it gives up the heart flush in row 1 (10 hearts unseen)."
    )


@pytest.mark.slow
def test_every_count_of_a_suit_is_true_and_every_line_is_the_cells_own():
    scorings, counted = [AMERICAN, Scoring("english", True, True), Scoring(tuple(LOWBALL))], 0
    for seed in range(7):
        whole = (coached_game if seed % 2 else random_game)(seed)
        for game in map(whole.before, range(1, 26)):
            unseen = "".join(card[1] for card in DECK if card not in game.cards[: game.turn])
            reasons = Explainer(game.position, game.card, (), scorings[seed % 3])
            for cell in game.position.blanks:
                reason = reasons.why(cell, [cell])
                for number, suit in re.findall(r"(\d+) (spade|heart|diamond|club)", reason):
                    assert int(number) == unseen.count(suit[0].upper())
                    counted += 1
                lines = set(re.findall(r"(?:row|column) \d", reason))
                assert lines <= {f"row {cell // 5 + 1}", f"column {cell % 5 + 1}"}
                assert "()" not in reason
    assert counted > 300
