"""A rule set's order of hands as arrays, for ranking many hands at once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from engine.cards import HAND_SIZE, RANKS, SUITS, Card
from engine.hands.categories import Shape
from engine.hands.ranking import CACHED_RULE_SETS, Ranker, ranker_for
from engine.hands.rules import RuleSet

Integers = NDArray[np.int64]

#: A *rank code* counts the cards of each rank in one base-5 digit, so codes add as hands do.
RANK_BASE = len(SUITS) + 1
RANK_CODES = RANK_BASE ** np.arange(len(RANKS), dtype=np.int64)

_RANK_CODE = dict(zip(RANKS, RANK_CODES.tolist(), strict=True))
_RANK_BIT = {rank: 1 << place for place, rank in enumerate(RANKS)}


class LevelTable:
    """The *level* of every shape of five cards: how many distinct strengths lie below its own."""

    def __init__(self, ranker: Ranker) -> None:
        self.ranker = ranker
        ranked = {_key(shape): ranker.rank_shape(shape) for shape in _shapes(ranker)}
        self.rankings = sorted(set(ranked.values()))
        self.size = len(self.rankings)
        self._by_ranking = {ranking: level for level, ranking in enumerate(self.rankings)}
        rows = sorted((key, self._by_ranking[ranking]) for key, ranking in ranked.items())
        self._keys, self._levels = np.array(rows, dtype=np.int64).T.copy()

    def look_up(self, rank_codes: Integers, suited_bits: Integers | int = 0) -> Integers:
        """The levels of hands, given their ranks and a bit for each rank in the longest suit."""
        keys = rank_codes << len(RANKS) | suited_bits
        levels: Integers = self._levels[self._keys.searchsorted(keys)]
        return levels

    def level_of(self, cards: Sequence[Card]) -> int:
        """The level of one complete hand."""
        return self._by_ranking[self.ranker.rank(cards)]


@lru_cache(CACHED_RULE_SETS)
def table_for(rules: RuleSet) -> LevelTable:
    """The one table that all hands under these rules share."""
    return LevelTable(ranker_for(rules))


def _shapes(ranker: Ranker) -> Iterator[Shape]:
    suited_sizes = range(ranker.fewest_suited, HAND_SIZE + 1) if ranker.fewest_suited else ()
    for spelt in combinations_with_replacement(ranker.order[::-1], HAND_SIZE):
        ranks = "".join(spelt)
        if ranks.count(ranks[0]) > len(SUITS):  # Five of a kind
            continue
        yield Shape(ranks)
        for size in suited_sizes:
            for suited in combinations(dict.fromkeys(ranks), size):
                yield Shape(ranks, "".join(suited))


def _key(shape: Shape) -> int:
    rank_code: int = sum(map(_RANK_CODE.__getitem__, shape.ranks))
    return rank_code << len(RANKS) | sum(map(_RANK_BIT.__getitem__, shape.suited))
