import dataclasses
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.cards import Card
from engine.hands.levels import table_for
from engine.hands.rules import RULE_SETS, RuleSet
from engine.showdown.analysis import analyse_hands, ignored_category, warm_up


def test_the_json_form():
    answer = analyse_hands("K♠ K♥ K♦ K♣ 3♠", "A♠ A♥ A♦").as_dict()
    assert answer.pop("solve_seconds") > 0
    kings = ["KS", "KH", "KD", "KC", "3S"]
    assert answer == {
        "verdict": "unknown",
        "counts": {"user1": 903, "tie": 0, "user2": 43, "total": 946},
        "hands": {
            "user1": {"category": "four_of_a_kind", "description": "Four kings, 3 kicker"},
            "user2": {"category": "three_of_a_kind", "description": "Three aces so far"},
        },
        "reason": "Player 1 wins 903 of 946 completions and player 2 wins 43.",
        "examples": {
            "user1": {"user1": kings, "user2": ["AS", "AH", "AD", "4S", "2S"]},
            "tie": None,
            "user2": {"user1": kings, "user2": ["AS", "AH", "AD", "AC", "2S"]},
        },
        "outs": None,
    }


@pytest.mark.parametrize("user2", ["", "AS AH AD 4C", "AS AH AD 4C 5C"])
def test_a_result_is_a_plain_frozen_value(user2):
    result = analyse_hands("KS KH KD KC 3S", user2)
    assert repr(json.loads(json.dumps(dataclasses.asdict(result)))) == repr(result.as_dict())
    assert {pickle.loads(pickle.dumps(result))} == {result}
    assert result.counts["tie"] == result.counts.tie == dict(result.counts)["tie"]
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.counts.tie = 1


def test_examples_do_not_depend_on_the_order_of_the_dead_cards():
    first, second = (analyse_hands("AS", "KS", dead=dead) for dead in ("2S 3H 4D", "4D 3H 2S"))
    assert first.examples == second.examples


@pytest.mark.parametrize(
    ("rules", "hand", "ignored"),
    [
        ("simplified", "AS KS QS JS TS", "royal_flush"),
        ("simplified", "AS 2S 3S 4S 5S", "straight_flush"),
        ("simplified", "AS 2H 3S 4S 5S", "straight"),
        ("simplified", "AS AH 3S 4S 5S", None),
        ("simplified", "AS KS QS JS", None),
        ("ace_to_five", "AS 9S 3S 4S 5S", "flush"),
        ("deuce_to_seven", "AS 2H 3S 4S 5S", "straight"),
        ("deuce_to_seven", "6S 2H 3S 4S 5S", None),
        ("short_deck", "AS 6S 7S 8S 9S", None),
        ("standard", "AS KS QS JS TS", None),
    ],
)
def test_ignored_category(rules, hand, ignored):
    assert ignored_category([Card(card) for card in hand.split()], RULE_SETS[rules]) == ignored


def test_threads_may_share_a_rule_set_from_its_first_use():
    rules = RuleSet("threaded")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: analyse_hands("AS AD", "KH KC", rules=rules), range(8)))
    assert {result.counts.user1 for result in results} == {189_880_328}


def test_warming_up_leaves_no_table_to_build():
    table_for.cache_clear()
    warm_up()
    built = table_for.cache_info().misses
    for name in RULE_SETS:
        analyse_hands("AS KS QS JS", "AH KH", rules=name)
    assert table_for.cache_info().misses == built


def test_complete_hands_load_no_numpy_and_no_comparison_loads_numba():
    script = """
import sys
from engine.showdown.analysis import analyse_hands
analyse_hands("KS KH KD KC 3S", "AS AH AD 4C 5C", rules="standard")
print("numpy" in sys.modules)
analyse_hands("KS KH", "AS", rules="standard")
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"False"]
