from collections import Counter
from itertools import combinations

import pytest

from engine.cards import DECK, Card
from engine.hands.categories import USUAL_ORDER, Category, Pattern, classify


@pytest.mark.slow
def test_all_hands_have_the_known_category_counts():
    counts = Counter(classify(hand, ace_low=True) for hand in combinations(DECK, 5))
    known = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
    assert counts == dict(zip(USUAL_ORDER, known, strict=True))


@pytest.mark.parametrize(
    ("hand", "ace_high_only", "ace_low_too"),
    [
        ("AS 2H 3S 4S 5S", "high_card", "straight"),
        ("AS 2S 3S 4S 5S", "flush", "straight_flush"),
        ("AS KH QS JS TS", "straight", "straight"),
        ("AS KS QS JS TS", "royal_flush", "royal_flush"),
        ("QS KH AS 2S 3S", "high_card", "high_card"),
    ],
)
def test_where_the_ace_stands(hand, ace_high_only, ace_low_too):
    cards = [Card(card) for card in hand.split()]
    assert classify(cards, ace_low=False) is Category(ace_high_only)
    assert classify(cards, ace_low=True) is Category(ace_low_too)


@pytest.mark.parametrize(
    ("asks", "says"),
    [
        ({"suited": 2}, "3, 4 or 5 suited"),
        ({"groups": (2,), "run": 3}, "not both"),
        ({"groups": (2, 3)}, "largest first"),
        ({"groups": (3, 3)}, "more than 5 cards"),
        ({"run": 6}, "more than 5 cards"),
    ],
)
def test_a_pattern_that_cannot_work_is_refused(asks, says):
    with pytest.raises(ValueError, match=says):
        Pattern("an oddity", **asks)
