"""Exact counts of the pairs of completions that one player wins, ties and loses.

Two completions may not share a card. By inclusion and exclusion, the number of pairs that share
none is the sum, over every set S of cards, of (-1)^|S| times the number of pairs in which both
draw all of S. For one S that is a merge of two lists sorted by strength, and all the merges are
done together by sorting on (S, strength). docs/counting.md has the whole argument.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from engine.cards import DECK
from engine.showdown.completions import RANK_OF, Completions, Draws
from engine.showdown.strengths import RANK_CODES, Integers

# A term sorts as one integer, several times faster than by `argsort`: 31 bits of key, then its
# strength, then its weight. No row stands for more than 4^5 hands, so the weight fits, signed.
_STRENGTH_BITS = 18
_STRENGTH_MASK = (1 << _STRENGTH_BITS) - 1
_WEIGHT_BITS = 12
_WEIGHT_MASK = (1 << _WEIGHT_BITS) - 1
_WEIGHT_OFFSET = 1 << (_WEIGHT_BITS - 1)


class _Terms(NamedTuple):
    """How many completions contain a set S and have a strength, for each such pair.

    A place holds a key for S above the strength. Places are distinct and ascending.
    """

    places: Integers
    weights: Integers


def count_outcomes(ours: Completions, theirs: Completions) -> Integers:
    """Three rows: the pairs that we win, tie and lose, by the strength of our hand."""
    wins, ties = np.zeros((2, ours.table.size), dtype=np.int64)
    for our_terms, their_terms in _pairs_of_terms(ours, theirs):
        _merge(our_terms, their_terms, wins, ties)
    replies = comb(ours.stock_size - ours.missing, theirs.missing)
    return np.array([wins, ties, ours.count_by_strength() * replies - wins - ties])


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
    return _collect(RANK_CODES[RANK_OF[draws.drawn]] @ subsets, draws, subsets, signed)


def _by_cards(draws: Draws, largest: int, *, signed: bool = False) -> _Terms:
    """Terms in which each set S has a key of its own: its cards, as the digits of a number."""
    subsets = _subsets(draws.drawn.shape[1], largest)
    digit_values = subsets * (len(DECK) + 1) ** (subsets.cumsum(axis=0) - subsets)
    return _collect((draws.drawn + 1) @ digit_values, draws, subsets, signed)


def _collect(keys: Integers, draws: Draws, subsets: Integers, signed: bool) -> _Terms:
    """Add up the draws' weights by place. With `signed`, each is multiplied by (-1)^|S|."""
    weights = draws.weights[:, None] * (-1 if signed else 1) ** subsets.sum(axis=0)
    places = keys << _STRENGTH_BITS | draws.strengths[:, None]
    packed = ((places << _WEIGHT_BITS) + weights + _WEIGHT_OFFSET).ravel()
    packed.sort()
    places, weights = packed >> _WEIGHT_BITS, (packed & _WEIGHT_MASK) - _WEIGHT_OFFSET
    starts = _run_edges(places)[:-1]
    return _Terms(places[starts], np.add.reduceat(weights, starts))


def _per_set(terms: _Terms, completions: Completions) -> _Terms:
    """Turn totals over all sets S of the same ranks into the figure for any one of them.

    The division is exact: where suits are ignored, every such set is in equally many completions.
    """
    codes = terms.places >> _STRENGTH_BITS
    edges = _run_edges(codes)
    sets = completions.ways_to_draw(codes[edges[:-1]])
    return _Terms(terms.places, terms.weights // sets.repeat(edges[1:] - edges[:-1]))


def _merge(ours: _Terms, theirs: _Terms, wins: Integers, ties: Integers) -> None:
    """Pair each of our terms with their weaker and equal terms for the same S."""
    strengths = ours.places & _STRENGTH_MASK
    first = theirs.places.searchsorted(ours.places - strengths)
    level = theirs.places.searchsorted(ours.places)
    running = np.concatenate([[0], theirs.weights.cumsum()])
    np.add.at(wins, strengths, ours.weights * (running[level] - running[first]))
    (equal,) = (theirs.places.take(level, mode="clip") == ours.places).nonzero()
    np.add.at(ties, strengths[equal], ours.weights[equal] * theirs.weights[level[equal]])


def _run_edges(ascending: Integers) -> Integers:
    """Where each distinct value first appears, and then the length."""
    return np.concatenate([[True], ascending[1:] != ascending[:-1], [True]]).nonzero()[0]


@cache
def _subsets(size: int, largest: int) -> Integers:
    """A column of ones and zeros for each choice of at most `largest` among `size` cards."""
    masks = np.array([mask for mask in range(1 << size) if mask.bit_count() <= largest])
    columns: Integers = masks >> np.arange(size)[:, None] & 1
    return columns
