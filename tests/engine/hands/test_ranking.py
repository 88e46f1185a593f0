from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise

import pytest

from engine.cards import Card
from engine.hands.levels import table_for
from engine.hands.ranking import ranker_for
from engine.hands.rules import RULE_SETS, RuleSet
from engine.showdown.analysis import analyse_hands, compare_hands
from engine.showdown.completions import Completions
from tests.engine.showdown.oracles import ALL_RULES, judge


def one_hand_of_each_shape(ranks):
    for spelt in combinations_with_replacement(ranks, 5):
        if len(set(spelt)) > 1:
            yield [Card(rank + suit) for rank, suit in zip(spelt, "SHDCS", strict=True)]
    for spelt in combinations(ranks, 5):
        yield [Card(rank + "H") for rank in spelt]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_the_order_of_all_hands_matches_an_independent_judge(rules):
    """The judge is PokerKit for the four rule sets that it has."""
    ranker, key = ranker_for(rules), judge(rules)
    rated = [(ranker.rank(hand).strength, hand) for hand in one_hand_of_each_shape(rules.ranks)]
    ladder = [(strength, key(hand), hand) for strength, hand in sorted(rated)]
    for (lower, lower_key, hand), (higher, higher_key, other) in pairwise(ladder):
        assert lower_key == higher_key if lower == higher else lower_key < higher_key, (hand, other)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("standard", [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]),
        ("deuce_to_seven", [1303560, 1098240, 123552, 54912, 9180, 5112, 3744, 624, 32, 4]),
        ("short_deck", [122400, 193536, 36288, 16128, 6120, 1728, 480, 288, 20, 4]),
        ("simplified", [1317888, 1098240, 123552, 54912, 3744, 624]),
        ("ace_to_five", [1317888, 1098240, 123552, 54912, 3744, 624]),
    ],
)
def test_the_completions_of_an_empty_hand_have_the_known_category_counts(name, expected):
    rules = RULE_SETS[name]
    completions = Completions((), rules.deck, table_for(rules))
    counts = Counter()
    for level, count in enumerate(completions.count_by_level()):
        hand = next(completions.hands_of(level))
        counts[ranker_for(rules).rank(hand).category] += count
    assert [counts[category] for category in rules.categories] == expected


@pytest.mark.parametrize(
    ("categories", "hand", "category", "description"),
    [
        ("one_pair", "KS KH 5S 5H 9D", "one_pair", "Pair of kings, 9-5-5 kickers"),
        ("two_pair", "5S 5H 5D KS KH", "two_pair", "Kings and fives, 5 kicker"),
        ("two_pair", "5S 5H 5D 5C KH", "high_card", "King high, 5-5-5-5 kickers"),
        ("three_of_a_kind", "5S 5H 5D 5C KH", "three_of_a_kind", "Three fives, K-5 kickers"),
        ("straight flush", "AS 2S 3S 4S 5S", "flush", "Ace-high flush, A-5-4-3-2"),
        ("flush straight", "AS 2S 3S 4S 5S", "straight", "5-high straight"),
        ("straight_flush", "AS KS QS JS TS", "straight_flush", "Ace-high straight flush"),
        ("full_house one_pair", "5S 5H 5D KS KH", "full_house", "Fives full of kings"),
    ],
)
def test_a_hand_takes_the_most_specific_category_that_counts(
    categories, hand, category, description
):
    rules = RuleSet("some", categories=["high_card", *categories.split()])
    summary = analyse_hands(hand, "", rules=rules).hands.user1
    assert (summary.category, summary.description) == (category, description)


def test_rule_sets_of_one_name_do_not_share_an_order():
    high, low = RuleSet("house"), RuleSet("house", low_wins=True)
    hands = "AS AH AD AC", "2S 3H 4D 9C"
    assert (compare_hands(*hands, rules=high), compare_hands(*hands, rules=low)) == (
        "user1",
        "user2",
    )


def test_suits_are_ignored_only_where_no_category_asks_for_them():
    assert ranker_for(RuleSet("runs", categories=["high_card", "straight"])).fewest_suited is None
    royal = RuleSet("royal", categories=["high_card", "royal_flush"])
    assert analyse_hands("AS KS QS JS", "AH AD AC KH KD", rules=royal).outs.user1 == ("TS",)
