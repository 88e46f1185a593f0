"""Which question a comparison answered, where its cards suggest that another was meant."""

from collections.abc import Sequence

from engine.cards import HAND_SIZE, RANKS, Card
from engine.hands.categories import classify
from engine.hands.rules import RULE_SETS
from engine.results import Note
from engine.showdown.problem import ComparisonProblem

_SIMPLIFIED = RULE_SETS["simplified"]
_STRAIGHTS = [frozenset(f"A{RANKS}"[low : low + HAND_SIZE]) for low in range(len(RANKS) - 3)]
_NO_SHARED_CARDS = Note(
    "no_shared_cards",
    "Each player draws three more cards, and none are shared. "
    "For Hold'em, with five shared cards, ask for the equities of these hands.",
)


def notes_for(problem: ComparisonProblem) -> tuple[Note, ...]:
    """The notes of a comparison. They follow from the problem, so any stored result can get them.

    >>> from engine.showdown.problem import read_comparison
    >>> notes_for(read_comparison("2S 2H 5D 5C 9S", "AH KH 8H 3H"))[0].detail
    'Under the simplified rules, straights and flushes do not count: player 2 could still make a \
flush. Choose the standard rules to count them.'
    """
    notes = _simplified_rules(problem) if problem.rules == _SIMPLIFIED else ()
    return (*notes, _NO_SHARED_CARDS) if len(problem.user1) == len(problem.user2) == 2 else notes


def _simplified_rules(problem: ComparisonProblem) -> tuple[Note, ...]:
    stock = problem.stock if problem.missing else ()
    first, second = (_uncounted(hand, stock) for hand in (problem.user1, problem.user2))
    if not (first or second):
        return ()
    who = {"each player": first} if first == second else {"player 1": first, "player 2": second}
    lost = ", and ".join(f"{name} {what}" for name, what in who.items() if what)
    detail = (
        f"Under the simplified rules, straights and flushes do not count: {lost}. "
        "Choose the standard rules to count them."
    )
    return (Note("simplified_rules", detail),)


def _uncounted(hand: Sequence[Card], stock: Sequence[Card]) -> str:
    """What a hand holds or could become in ordinary poker, of straights and flushes."""
    if len(hand) == HAND_SIZE:
        pattern = classify(hand, ace_low=True).pattern
        return "" if pattern.groups else f"holds {pattern.name}"
    ranks, suits = {card[0] for card in hand}, {card[1] for card in hand}
    spelt = "".join((*hand, *stock))
    live = set(spelt[::2])
    straight = len(ranks) == len(hand) and any(ranks <= run <= live for run in _STRAIGHTS)
    flush = len(suits) <= 1 and any(spelt.count(s) >= HAND_SIZE for s in suits or set(spelt[1::2]))
    made = " or ".join(["a straight"] * straight + ["a flush"] * flush)
    return made and f"could still make {made}"
