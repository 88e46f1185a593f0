"""A valid pair of hands with its rules, and how one is read from what a person gave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from engine.cards import DECK, HAND_SIZE, Card, card_named
from engine.errors import Code
from engine.hands.rules import RULE_SETS, RuleSet
from engine.notation import CardList, Report, clean_cards, count, describe, read_list

_PLACES = {"user1": "player 1's hand", "user2": "player 2's hand", "dead": "the dead cards"}


@dataclass(frozen=True, slots=True)
class ComparisonProblem:
    """All cards are distinct and in the rule set's deck, and enough are left to fill both hands."""

    user1: tuple[Card, ...]
    user2: tuple[Card, ...]
    dead: tuple[Card, ...]
    rules: RuleSet

    @classmethod
    def from_input(cls, values: Mapping[str, Any]) -> Self:
        """The problem whose `as_input` gave these values. No other spelling is understood."""
        cards = {field: tuple(map(card_named, values[field])) for field in _PLACES}
        return cls(**cards, rules=RULE_SETS[values["rules"]])

    @property
    def missing(self) -> int:
        """How many cards the two players have yet to receive."""
        return 2 * HAND_SIZE - len(self.user1) - len(self.user2)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards that can still be dealt, in the order of the deck."""
        seen = {*self.user1, *self.user2, *self.dead}
        return tuple(card for card in self.rules.deck if card not in seen)

    def as_input(self) -> dict[str, Any]:
        """The canonical form, as plain JSON values."""
        return {
            "user1": [str(card) for card in self.user1],
            "user2": [str(card) for card in self.user2],
            "rules": self.rules.name,
            "dead": [str(card) for card in self.dead],
        }


def read_comparison(
    user1: object, user2: object, *, rules: object = "simplified", dead: object = None
) -> ComparisonProblem:
    """The problem that the arguments state, or an `InputError` with all their mistakes."""
    return _read_clean(user1, user2, rules, dead) or _read_any(user1, user2, rules, dead)


def read_rules(value: object, report: Report) -> RuleSet | None:
    if isinstance(value, RuleSet):
        return value
    if isinstance(value, str):
        name = value.strip().lower().replace("-", "_").replace(" ", "_")
        if name in RULE_SETS:
            return RULE_SETS[name]
    detail = f"rules must be one of {', '.join(RULE_SETS)}, not {describe(value)}."
    report.add("rules", Code.INVALID_OPTION, detail)
    return None


def check_cards(
    lists: Sequence[tuple[str, str, Sequence[Card]]], rules: RuleSet | None, report: Report
) -> None:
    """Report cards that appear twice or are not in the deck. Each list has a field and a place."""
    report.add_duplicates((card, field, place) for field, place, cards in lists for card in cards)
    for field, place, cards in lists:
        for card in dict.fromkeys(cards):
            if rules and card[0] not in rules.ranks:
                deck = f"the {len(rules.deck)} cards of the {rules.title.lower()} rules"
                report.add(field, Code.NOT_IN_DECK, f"{card} is not among {deck} ({place}).")


def _read_clean(
    user1: object, user2: object, rules: object, dead: object
) -> ComparisonProblem | None:
    """The fast path, for two plain hands with no mistake in them and no dead cards."""
    rule_set = RULE_SETS.get(rules) if isinstance(rules, str) else rules
    first, second = clean_cards(user1), clean_cards(user2)
    if first is None or second is None or not isinstance(rule_set, RuleSet):
        return None
    if dead is not None and clean_cards(dead) != ():
        return None
    cards = {*first, *second}
    if len(first) > HAND_SIZE or len(second) > HAND_SIZE or len(cards) < len(first) + len(second):
        return None
    if len(rule_set.deck) < len(DECK) and not cards.issubset(rule_set.deck):
        return None
    return ComparisonProblem(user1=first, user2=second, dead=(), rules=rule_set)


def _read_any(user1: object, user2: object, rules: object, dead: object) -> ComparisonProblem:
    report = Report()
    cards = {
        "user1": _read_hand(user1, "user1", report),
        "user2": _read_hand(user2, "user2", report),
        "dead": _read(() if dead is None else dead, "dead", report).cards,
    }
    rule_set = read_rules(rules, report)
    check_cards([(field, _PLACES[field], cards[field]) for field in cards], rule_set, report)
    if rule_set:
        _check_enough(cards["dead"], rule_set, report)
    report.raise_if_any()
    assert rule_set
    return ComparisonProblem(**cards, rules=rule_set)


def _read(value: object, field: str, report: Report) -> CardList:
    return read_list(value, field, _PLACES[field], report) or CardList()


def _read_hand(value: object, field: str, report: Report) -> tuple[Card, ...]:
    hand = _read(value, field, report)
    if (size := len(hand.cards) + hand.blanks) > HAND_SIZE:
        detail = f"{_PLACES[field].capitalize()} has {size} cards; it can hold {HAND_SIZE} at most."
        report.add(field, Code.HAND_SIZE, detail)
    return hand.cards


def _check_enough(dead_cards: tuple[Card, ...], rules: RuleSet, report: Report) -> None:
    deck = set(rules.deck)
    dead = len(deck.intersection(dead_cards))
    if len(deck) - dead < 2 * HAND_SIZE:
        detail = (
            f"With {count(dead, 'dead card')}, the deck has only {len(deck) - dead} left;"
            f" two hands need {2 * HAND_SIZE}."
        )
        report.add("dead", Code.TOO_MANY_DEAD, detail)
