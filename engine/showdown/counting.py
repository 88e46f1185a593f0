"""Exact counts of the pairs of completions that one player wins, ties and loses.

Two completions may not share a card. By inclusion and exclusion, the number of pairs that share
none is the sum, over every set S of cards, of (-1)^|S| times the number of pairs in which both
draw all of S. For one S that is a merge of two lists sorted by level, and all the merges are
done together by sorting on (S, level). docs/counting.md has the whole argument.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from engine.cards import DECK, SUIT_COUNT, Card
from engine.hands.levels import RANK_CODES, Integers, table_for
from engine.showdown.completions import Completions, Draws
from engine.showdown.problem import ComparisonProblem
from engine.showdown.reasons import Prospects
from engine.showdown.result import ByPlayer, Counts, Deal, Outcome, Player

# The rows of `count_outcomes`.
_WIN, _TIE, _LOSS = range(3)

# A term sorts as one integer, several times faster than by `argsort`: 31 bits of key, then its
# level, then its weight. No row stands for more than 4^5 hands, so the weight fits, signed.
_LEVEL_BITS = 18
_LEVEL_MASK = (1 << _LEVEL_BITS) - 1
_WEIGHT_BITS = 12
_WEIGHT_MASK = (1 << _WEIGHT_BITS) - 1
_WEIGHT_OFFSET = 1 << (_WEIGHT_BITS - 1)


class _Terms(NamedTuple):
    """How many completions contain a set S and have a level, for each such pair.

    A place holds a key for S above the level. Places are distinct and ascending.
    """

    places: Integers
    weights: Integers


class Odds:
    """The counts for a problem, and hands that bear them out."""

    def __init__(self, problem: ComparisonProblem) -> None:
        stock, table = problem.stock, table_for(problem.rules)
        self._completions = ByPlayer(
            Completions(problem.user1, stock, table), Completions(problem.user2, stock, table)
        )
        # The fuller hand leads, as it has fewer completions to try for an example. Its cards
        # decide, not its seat, so that swapping the players mirrors the examples.
        self._swapped = _precedence(problem.user2) > _precedence(problem.user1)
        self._leader, self._follower = self._completions.user1, self._completions.user2
        self._rows = {"user1": _WIN, "tie": _TIE, "user2": _LOSS}
        if self._swapped:
            self._leader, self._follower = self._follower, self._leader
            self._rows.update(user1=_LOSS, user2=_WIN)
        self._by_level = count_outcomes(self._leader, self._follower)
        totals = self._by_level.sum(axis=1).tolist()
        by_outcome = {outcome: totals[row] for outcome, row in self._rows.items()}
        self.counts = Counts(**by_outcome, total=sum(totals))

    def example(self, outcome: Outcome) -> Deal | None:
        """A completion with this outcome, made of the likeliest hands; None if there is none."""
        if not self.counts[outcome]:
            return None
        row = self._rows[outcome]
        level = int(self._by_level[row].argmax())
        leading, following = next(
            (hand, reply)
            for hand in self._leader.hands_of(level)
            if (reply := self._reply(hand, level, row))
        )
        return ByPlayer(following, leading) if self._swapped else ByPlayer(leading, following)

    def prospects(self, player: Player) -> Prospects:
        """The weakest and the strongest hand that this player can end up with."""
        completions = self._completions[player]
        (levels,) = completions.count_by_level().nonzero()
        worst, best = (next(completions.hands_of(each)) for each in levels[[0, -1]])
        rank = completions.table.ranker.rank
        return Prospects(rank(worst), rank(best), complete=not completions.missing)

    def draws(self, player: Player) -> Mapping[Card, Counts] | None:
        """The counts given each card that could come, if this player lacks just one."""
        ours, theirs = self._completions.values()
        if player == "user2":
            ours, theirs = theirs, ours
        if ours.missing != 1:
            return None
        cards, levels = ours.last_cards()
        counts = theirs.count_against(cards, levels)[:: 1 if player == "user1" else -1]
        rows = list(zip(*counts.tolist(), strict=True))
        # Most cards share their counts with others, and making a `Counts` is the slow part.
        made = {row: Counts(*(*row, sum(row))) for row in set(rows)}
        return {DECK[card]: made[row] for card, row in zip(cards.tolist(), rows, strict=True)}

    def _reply(self, hand: tuple[Card, ...], level: int, row: int) -> tuple[Card, ...] | None:
        """The follower's likeliest hand against which the leader's `hand` has this outcome."""
        edges = (0, level, level + 1, self._follower.table.size)
        counts = self._follower.count_by_level(taken=hand)[edges[row] : edges[row + 1]]
        if not counts.any():
            return None
        return next(self._follower.hands_of(edges[row] + int(counts.argmax()), taken=hand))


def _precedence(hand: tuple[Card, ...]) -> tuple[int, list[Card]]:
    return len(hand), sorted(hand)


def count_outcomes(ours: Completions, theirs: Completions) -> Integers:
    """Three rows: the pairs that we win, tie and lose, by the level of our hand."""
    wins, ties = np.zeros((2, ours.table.size), dtype=np.int64)
    for our_terms, their_terms in _pairs_of_terms(ours, theirs):
        _merge(our_terms, their_terms, wins, ties)
    replies = comb(ours.stock_size - ours.missing, theirs.missing)
    return np.array([wins, ties, ours.count_by_level() * replies - wins - ties])


def _pairs_of_terms(ours: Completions, theirs: Completions) -> Iterator[tuple[_Terms, _Terms]]:
    """Each side is its rank rows plus its corrections, so their product has four parts.

    Rank rows treat all sets S of the same ranks alike. Only where corrections meet corrections
    do the very cards of S matter.
    """
    # Only what both players draw can clash, so larger sets S add nothing.
    largest = min(ours.missing, theirs.missing)
    our_ranks = _by_ranks(ours.by_rank, largest, signed=True)
    their_ranks = _per_set(_by_ranks(theirs.by_rank, largest), theirs)
    yield our_ranks, their_ranks
    we_correct, they_correct = len(ours.corrections.drawn), len(theirs.corrections.drawn)
    if we_correct:
        yield _by_ranks(ours.corrections, largest, signed=True), their_ranks
    if they_correct:
        yield _per_set(our_ranks, ours), _by_ranks(theirs.corrections, largest)
    if we_correct and they_correct:
        our_cards = _by_cards(ours.corrections, largest, signed=True)
        yield our_cards, _by_cards(theirs.corrections, largest)


def _by_ranks(draws: Draws, largest: int, *, signed: bool = False) -> _Terms:
    """Terms in which all sets S of the same ranks are added together, under their rank code."""
    subsets = _subsets(draws.drawn.shape[1], largest)
    return _collect(RANK_CODES[draws.drawn // SUIT_COUNT] @ subsets, draws, subsets, signed)


def _by_cards(draws: Draws, largest: int, *, signed: bool = False) -> _Terms:
    """Terms in which each set S has a key of its own: its cards, as the digits of a number."""
    subsets = _subsets(draws.drawn.shape[1], largest)
    digit_values = subsets * (len(DECK) + 1) ** (subsets.cumsum(axis=0) - subsets)
    return _collect((draws.drawn + 1) @ digit_values, draws, subsets, signed)


def _collect(keys: Integers, draws: Draws, subsets: Integers, signed: bool) -> _Terms:
    """Add up the draws' weights by place. With `signed`, each is multiplied by (-1)^|S|."""
    weights = draws.weights[:, None] * (-1 if signed else 1) ** subsets.sum(axis=0)
    places = keys << _LEVEL_BITS | draws.levels[:, None]
    packed = ((places << _WEIGHT_BITS) + weights + _WEIGHT_OFFSET).ravel()
    packed.sort()
    places, weights = packed >> _WEIGHT_BITS, (packed & _WEIGHT_MASK) - _WEIGHT_OFFSET
    starts = _run_edges(places)[:-1]
    return _Terms(places[starts], np.add.reduceat(weights, starts))


def _per_set(terms: _Terms, completions: Completions) -> _Terms:
    """Turn totals over all sets S of the same ranks into the figure for any one of them.

    The division is exact: where suits are ignored, every such set is in equally many completions.
    """
    codes = terms.places >> _LEVEL_BITS
    edges = _run_edges(codes)
    sets = completions.ways_to_draw(codes[edges[:-1]])
    return _Terms(terms.places, terms.weights // sets.repeat(edges[1:] - edges[:-1]))


def _merge(ours: _Terms, theirs: _Terms, wins: Integers, ties: Integers) -> None:
    """Pair each of our terms with their weaker and equal terms for the same S."""
    levels = ours.places & _LEVEL_MASK
    first = theirs.places.searchsorted(ours.places - levels)
    same = theirs.places.searchsorted(ours.places)
    running = np.concatenate([[0], theirs.weights.cumsum()])
    np.add.at(wins, levels, ours.weights * (running[same] - running[first]))
    (equal,) = (theirs.places.take(same, mode="clip") == ours.places).nonzero()
    np.add.at(ties, levels[equal], ours.weights[equal] * theirs.weights[same[equal]])


def _run_edges(ascending: Integers) -> Integers:
    """Where each distinct value first appears, and then the length."""
    return np.concatenate([[True], ascending[1:] != ascending[:-1], [True]]).nonzero()[0]


@cache
def _subsets(size: int, largest: int) -> Integers:
    """A column of ones and zeros for each choice of at most `largest` among `size` cards."""
    masks = np.array([mask for mask in range(1 << size) if mask.bit_count() <= largest])
    columns: Integers = masks >> np.arange(size)[:, None] & 1
    return columns
