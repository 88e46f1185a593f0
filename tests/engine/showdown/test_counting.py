import json
from dataclasses import replace
from itertools import product
from math import comb
from pathlib import Path
from random import Random

import pytest

from engine.cards import Card
from engine.errors import InputError
from engine.hands.rules import RULE_SETS
from engine.showdown.analysis import analyse, analyse_hands, compare_hands
from engine.showdown.result import OUTCOMES
from tests.engine.showdown.oracles import ALL_RULES, brute_force, judge, outcome
from tests.engine.showdown.problems import any_problem, small_problem

CASES = Path(__file__).parents[2] / "cases"

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)


def assert_examples_hold(problem, result, key):
    for name in OUTCOMES:
        example = result.examples[name]
        assert (example is not None) == (result.counts[name] > 0)
        if example:
            first, second = example.user1, example.user2
            assert len(first) == len(second) == 5
            assert first[: len(problem.user1)] == problem.user1
            assert second[: len(problem.user2)] == problem.user2
            assert len({*first, *second} & set(problem.stock)) == problem.missing
            assert outcome(key(first), key(second)) == name


@pytest.mark.parametrize(
    "name", ["statement", "hands-simplified", "hands-variants", "published-hands"]
)
def test_reference_cases(name):
    cases = map(json.loads, (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    comparisons = [case for case in cases if "user1" in case["request"]]
    assert comparisons
    for case in comparisons:
        if "error" in case:
            with pytest.raises(InputError, match=case["error"][0]):
                analyse_hands(**case["request"])
            continue
        result = analyse_hands(**case["request"])
        assert (result.verdict, result.counts) == (case["verdict"], case["counts"]), case
        assert compare_hands(**case["request"]) == case["verdict"]


@pytest.mark.slow
@every_rule_set
def test_every_pair_of_sizes_matches_brute_force(rules):
    rng, key = Random(rules.name), judge(rules)
    for sizes in product(range(6), repeat=2):
        most_spare = 1 if sum(sizes) < 3 else sum(sizes)
        for spare in (0, rng.randint(1, most_spare), most_spare):
            problem = small_problem(rng, rules, sizes, spare)
            result = analyse(problem)
            assert result.counts == brute_force(problem, key), problem.as_input()
            assert_examples_hold(problem, result, key)


@pytest.mark.slow
@every_rule_set
def test_examples_hold_on_decks_of_any_size(rules):
    rng = Random(rules.name)
    for _ in range(40):
        problem = any_problem(rng, rules)
        assert_examples_hold(problem, analyse(problem), judge(rules))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_two_empty_hands_are_evenly_matched(rules):
    counts, size = analyse_hands("", "", rules=rules).counts, len(rules.deck)
    assert counts.total == comb(size, 5) * comb(size - 5, 5)
    assert counts.user1 == counts.user2


def test_ties_of_two_empty_hands_follow_from_the_shapes():
    # Without flushes, a tie is the same ranks twice, and the second hand takes suits that are left.
    single, pair = 4 * 3, 6 * 1
    ties = comb(13, 5) * single**5 + 13 * comb(12, 3) * pair * single**3
    ties += comb(13, 2) * 11 * pair**2 * single
    assert analyse_hands("", "").counts.tie == ties


@every_rule_set
def test_swapping_the_players_mirrors_the_result(rules):
    rng = Random(rules.name)
    for _ in range(25):
        problem = any_problem(rng, rules, fewest=1)
        result = analyse(problem)
        mirror = analyse(replace(problem, user1=problem.user2, user2=problem.user1))
        assert tuple(mirror.hands.values()) == tuple(result.hands.values())[::-1]
        for name, opposite in zip(OUTCOMES, reversed(OUTCOMES), strict=True):
            assert mirror.counts[opposite] == result.counts[name]
            if example := result.examples[name]:
                assert mirror.examples[opposite] == {"user1": example.user2, "user2": example.user1}
            if result.outs:
                assert mirror.outs[opposite] == result.outs[name]


@every_rule_set
def test_swapping_suits_changes_nothing(rules):
    rng = Random(rules.name)
    for _ in range(25):
        problem = any_problem(rng, rules, fewest=1)
        suits = str.maketrans("SHDC", "".join(rng.sample("SHDC", 4)))
        swapped = {
            field: tuple(Card(card.translate(suits)) for card in getattr(problem, field))
            for field in ("user1", "user2", "dead")
        }
        before, after = analyse(problem), analyse(replace(problem, **swapped))
        assert (after.counts, after.hands) == (before.counts, before.hands)
        assert after.reason == before.reason


@pytest.mark.slow
@every_rule_set
def test_one_more_card_splits_the_counts_and_keeps_a_forced_verdict(rules):
    rng, forced = Random(rules.name), 0
    for _ in range(30):
        problem = any_problem(rng, rules, fewest=2)
        if len(problem.user1) == 5:
            continue
        before = analyse(problem)
        after = [analyse(replace(problem, user1=(*problem.user1, card))) for card in problem.stock]
        for name, count in before.counts.items():
            assert sum(each.counts[name] for each in after) == count * (5 - len(problem.user1))
        if before.verdict != "unknown":
            forced += 1
            assert {each.verdict for each in after} == {before.verdict}
    assert forced


@every_rule_set
@pytest.mark.parametrize("sizes", [(4, 5), (5, 4)])
def test_outs_sort_the_stock_by_outcome(rules, sizes):
    rng, key = Random(rules.name), judge(rules)
    for _ in range(10):
        problem = small_problem(rng, rules, sizes, spare=12)
        expected = dict.fromkeys(OUTCOMES, ())
        for card in problem.stock:
            first, second = ((*hand, card)[:5] for hand in (problem.user1, problem.user2))
            expected[outcome(key(first), key(second))] += (card,)
        assert analyse(problem).outs == expected
