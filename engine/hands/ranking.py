"""The order of hands that follows from a rule set's declaration."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card
from engine.hands.categories import Category, Shape, best_fit, shape_of
from engine.hands.rules import RuleSet

#: How many rule sets keep their rankings and tables in memory at once.
CACHED_RULE_SETS = 16


class Ranking(NamedTuple):
    """Where a hand stands under a rule set.

    Attributes:
        strength: A number that is greater for the winner of two complete hands, in lowball too.
        category: The kind of hand.
        ranks: Its ranks, in the order in which they break ties.
    """

    strength: int
    category: Category
    ranks: str


class Ranker:
    """Gives hands their rankings under one rule set, and remembers that of each shape.

    Attributes:
        order: The deck's ranks, lowest first.
        fewest_suited: The fewest cards of one suit that any category asks for. It is None where
            none asks for any, which is what lets the counting ignore suits.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._categories = tuple(map(Category, rules.categories))
        others = rules.ranks.removesuffix("A")
        ace = rules.ranks.removeprefix(others)
        self.order = ace + others if rules.ace == "low" else others + ace
        self._ladder = ace + self.order if rules.ace == "both" else self.order
        suited = (category.pattern.suited for category in self._categories)
        self.fewest_suited = min(filter(None, suited), default=None)
        self._rankings: dict[Shape, Ranking] = {}

    def rank(self, cards: Sequence[Card]) -> Ranking:
        """The ranking of one to five cards."""
        return self.rank_shape(shape_of(cards, self.order, self.fewest_suited))

    def rank_shape(self, shape: Shape) -> Ranking:
        """The ranking of every hand of this shape."""
        if shape not in self._rankings:
            fit = best_fit(shape, self._categories, self._ladder)
            self._rankings[shape] = Ranking(self._strength(*fit), *fit)
        return self._rankings[shape]

    def _strength(self, category: Category, ranks: str) -> int:
        height = self._categories.index(category)
        for rank in ranks:
            height = height * len(self.order) + self.order.index(rank)
        return -height if self.rules.low_wins else height


@lru_cache(CACHED_RULE_SETS)
def ranker_for(rules: RuleSet) -> Ranker:
    """The one ranker that all hands under these rules share."""
    return Ranker(rules)
