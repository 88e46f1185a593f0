"""Judges of hands that share no code with the engine, and the rule sets that they check."""

from collections import Counter
from functools import cache
from itertools import combinations

import pokerkit

from engine.hands.rules import RULE_SETS, RuleSet

POKERKIT_HANDS = {
    "standard": pokerkit.StandardHighHand,
    "short_deck": pokerkit.ShortDeckHoldemHand,
    "deuce_to_seven": pokerkit.StandardLowHand,
    "ace_to_five": pokerkit.RegularLowHand,
}

_GROUPS = {
    (1, 1, 1, 1, 1): "high_card",
    (2, 1, 1, 1): "one_pair",
    (2, 2, 1): "two_pair",
    (3, 1, 1): "three_of_a_kind",
    (3, 2): "full_house",
    (4, 1): "four_of_a_kind",
}

# Each keeps all six categories of equal ranks, which is all that `plain_key` understands.
DECLARED = (
    RuleSet(
        "gapped_deck",
        ranks="A234567JQK",
        categories=[*list(_GROUPS.values())[:3], "straight", *list(_GROUPS.values())[3:]],
    ),
    RuleSet("ace_to_six", ace="low", low_wins=True),
    RuleSet("flush_on_top", categories=[*_GROUPS.values(), "straight", "flush"], ace="high"),
    RuleSet(
        "backwards",
        categories=["high_card", "straight_flush", "flush", *list(_GROUPS.values())[:0:-1]],
        ranks="9TJQKA",
    ),
)
ALL_RULES = (*RULE_SETS.values(), *DECLARED)


def pokerkit_hand(name, cards):
    return POKERKIT_HANDS[name]("".join(card[0] + card[1].lower() for card in cards))


def plain_key(rules, cards):
    """A key that is greater for the winning hand, worked out in the most direct way."""
    order = sorted(rules.ranks, key=("A23456789TJQK" if rules.ace == "low" else rules.ranks).index)
    times = Counter(order.index(card[0]) for card in cards)
    values = sorted(times, key=lambda value: (times[value], value), reverse=True)
    made = [_GROUPS[tuple(sorted(times.values(), reverse=True))]]
    wheel = rules.ace == "both" and values == [len(order) - 1, 3, 2, 1, 0]
    if wheel or (len(values) == 5 and values[0] - values[4] == 4):
        made.append("straight")
    if len({card[1] for card in cards}) == 1:
        made.append("flush")
    if len(made) == 3 and "straight_flush" in rules.categories:
        made = ["straight_flush"]
    category = max(set(made) & set(rules.categories), key=rules.categories.index)
    if wheel and "straight" in category:
        values = [3, 2, 1, 0, -1]
    sign = -1 if rules.low_wins else 1
    return tuple(sign * each for each in (rules.categories.index(category), *values))


def judge(rules):
    """A function from five cards to a value that is greater for the winner."""
    if rules.name in POKERKIT_HANDS:
        return lambda cards: pokerkit_hand(rules.name, cards)
    return lambda cards: plain_key(rules, cards)


def outcome(first, second):
    return "tie" if first == second else "user1" if first > second else "user2"


def brute_force(problem, key):
    """The counts, from every pair of completions in turn."""
    key = cache(key)
    counts = dict.fromkeys(("user1", "tie", "user2"), 0)
    stock = problem.stock
    for drawn in combinations(stock, 5 - len(problem.user1)):
        first = key(problem.user1 + drawn)
        rest = [card for card in stock if card not in drawn]
        for reply in combinations(rest, 5 - len(problem.user2)):
            counts[outcome(first, key(problem.user2 + reply))] += 1
    return {**counts, "total": sum(counts.values())}
