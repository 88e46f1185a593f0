"""The order of hands that follows from a rule set's declaration."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card
from engine.categories import Category, Ranking, rank_shape
from engine.patterns import Shape, shape_of
from engine.showdown.rules import RuleSet

#: How many rule sets keep their rankings and tables in memory at once.
CACHED_RULE_SETS = 16


class Rating(NamedTuple):
    """A hand's ranking, and a number that is greater for the winner of two complete hands."""

    strength: int
    ranking: Ranking


class Prospects(NamedTuple):
    """The range of hands that a player can end up with, and whether all five cards are known."""

    worst: Rating
    best: Rating
    complete: bool


class Ranker:
    """Rates hands under one rule set, and remembers each shape that it has rated.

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
        self._ratings: dict[Shape, Rating] = {}

    def rate(self, cards: Sequence[Card]) -> Rating:
        """Rate one to five cards."""
        return self.rate_shape(shape_of(cards, self.order, self.fewest_suited))

    def rate_shape(self, shape: Shape) -> Rating:
        """Rate every hand of this shape."""
        rating = self._ratings.get(shape)
        if rating is None:
            ranking = rank_shape(shape, self._categories, self._ladder)
            rating = self._ratings[shape] = Rating(self._strength(ranking), ranking)
        return rating

    def _strength(self, ranking: Ranking) -> int:
        height = self._categories.index(ranking.category)
        for rank in ranking.ranks:
            height = height * len(self.order) + self.order.index(rank)
        return -height if self.rules.low_wins else height


@lru_cache(CACHED_RULE_SETS)
def ranker_for(rules: RuleSet) -> Ranker:
    """The one ranker that all comparisons under these rules share."""
    return Ranker(rules)
