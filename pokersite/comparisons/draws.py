"""A player's last card, grouped by the hand that it makes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.hands.categories import Category
from engine.hands.ranking import ranker_for
from engine.hands.rules import RuleSet
from pokersite.problems.wording import percentage


@dataclass(frozen=True)
class Draw:
    """`cards` run from the best to the worst, and `chance` is that of winning once one has come."""

    category: Category
    cards: Sequence[str]
    chance: str


def draws_of(
    player: str, hand: Sequence[Card], counts: Mapping[str, Mapping[str, int]], rules: RuleSet
) -> list[Draw]:
    """The best draw first. `counts` are the outcomes after each card that could come."""
    rank = ranker_for(rules).rank
    groups: dict[Category, list[str]] = defaultdict(list)
    for card in sorted(counts, key=lambda card: -counts[card][player]):
        groups[rank((*hand, Card(card))).category].append(card)

    def chance(cards: Sequence[str]) -> str:
        ends = (percentage(counts[it][player], counts[it]["total"]) for it in (cards[-1], cards[0]))
        return " to ".join(dict.fromkeys(ends))

    return [Draw(category, cards, chance(cards)) for category, cards in groups.items()]
