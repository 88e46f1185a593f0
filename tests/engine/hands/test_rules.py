import pickle
from dataclasses import replace

import pytest

from engine.errors import InputError
from engine.hands.categories import Category
from engine.hands.rules import RULE_SETS, RuleSet
from engine.showdown.analysis import analyse_hands


@pytest.mark.parametrize(
    ("field", "value", "says"),
    [
        ("name", " ", "needs a name"),
        ("name", None, "needs a name"),
        ("title", 3, "must be text"),
        ("categories", "high_card", "must be a list"),
        ("categories", {"high_card"}, "must be a list"),
        ("categories", [], "must start with high_card"),
        ("categories", ["flush", "one_pair", "high_card"], "must start with high_card"),
        ("categories", ["high_card", "pair"], "'pair' is not a category"),
        ("categories", ["high_card", []], "is not a category"),
        ("categories", ["high_card", "flush", Category.FLUSH], "flush is listed more than once"),
        ("ranks", ["6", "7", "8"], "must be text"),
        ("ranks", "6-A", "'-' is not a rank"),
        ("ranks", "A2345A", "A is listed more than once"),
        ("ranks", "KA", "at least 3 ranks"),
        ("ace", "middle", "not 'middle'"),
        ("low_wins", "no", "True or False"),
    ],
)
def test_a_faulty_declaration_is_refused_with_its_cause(field, value, says):
    with pytest.raises(InputError, match=says) as caught:
        RuleSet(**{"name": "house", field: value})
    assert [(each.field, each.code) for each in caught.value.mistakes] == [
        (field, "invalid_rule_set")
    ]


def test_all_faults_come_at_once():
    with pytest.raises(InputError) as caught:
        RuleSet("", ranks="XYZ", ace=None)
    assert {each.field for each in caught.value.mistakes} == {"name", "ranks", "ace"}


def test_ranks_may_be_spelt_loosely():
    assert RuleSet("top", ranks="a, k, q, j, 10") == RuleSet("top", ranks="TJQKA")


def test_a_declaration_does_not_change_with_the_list_it_was_given():
    categories = ["high_card", "flush"]
    rules = RuleSet("flushes", categories=categories)
    categories.pop()
    assert rules.categories == (Category.HIGH_CARD, Category.FLUSH)


def test_a_rule_set_can_be_varied_and_pickled():
    rules = replace(RULE_SETS["short_deck"], name="short_low", low_wins=True)
    assert pickle.loads(pickle.dumps(rules)) == rules != RULE_SETS["short_deck"]


def test_a_deck_may_lack_aces_and_be_too_short_for_a_straight():
    result = analyse_hands("", "", rules=RuleSet("tiny", ranks="234"))
    assert result.counts.total == 792 * 21
    assert result.counts.user1 == result.counts.user2 > 0
