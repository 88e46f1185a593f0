"""Exact counts of the pairs of completions that one player wins, ties and loses.

Two completions may not share a card. By inclusion and exclusion, the number of pairs that share
none is the sum, over every set S of cards, of (-1)^|S| times the number of pairs in which both
draw all of S. For one S that is a merge of two lists sorted by strength, and all the merges are
done together by sorting on (S, strength). docs/counting.md has the whole argument.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.cards import DECK
from engine.showdown.completions import RANK_OF, Completions, Draws
from engine.showdown.strengths import RANK_CODES, Integers

# A rank code takes 39 bits, which leaves these for a strength in the same integer.
_STRENGTH_BITS = 20
_STRENGTH_MASK = (1 << _STRENGTH_BITS) - 1


class _Terms(NamedTuple):
    """How many completions contain a set S and have a strength, for each such pair.

    A place holds a key for S above the strength. Places are distinct and ascending.
    """

    places: Integers
    weights: Integers


def count_outcomes(ours: Completions, theirs: Completions) -> Integers:
    """Three rows: the pairs that we win, tie and lose, by the strength of our hand."""
    counts = np.zeros((3, ours.table.size), dtype=np.int64)
    # Only what both players draw can clash, so larger sets S add nothing.
    largest = min(ours.missing, theirs.missing)
    our_ranks = _by_ranks(ours.by_rank, largest, signed=True)
    their_ranks = _per_set(_by_ranks(theirs.by_rank, largest), theirs)
    _merge(our_ranks, their_ranks, counts)

    we_correct, they_correct = len(ours.corrections.drawn), len(theirs.corrections.drawn)
    if we_correct:
        _merge(_by_ranks(ours.corrections, largest, signed=True), their_ranks, counts)
    if they_correct:
        _merge(_per_set(our_ranks, ours), _by_ranks(theirs.corrections, largest), counts)
    if we_correct and they_correct:
        our_cards = _by_cards(ours.corrections, largest, signed=True)
        _merge(our_cards, _by_cards(theirs.corrections, largest), counts)
    return counts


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
    places = (keys << _STRENGTH_BITS | draws.strengths[:, None]).ravel()
    weights = np.outer(draws.weights, (-1 if signed else 1) ** subsets.sum(axis=0)).ravel()
    order = places.argsort()
    places = places[order]
    starts = _run_starts(places)
    return _Terms(places[starts], np.add.reduceat(weights[order], starts))


def _per_set(terms: _Terms, completions: Completions) -> _Terms:
    """Turn totals over all sets S of the same ranks into the figure for any one of them.

    The division is exact: where suits are ignored, every such set is in equally many completions.
    """
    codes = terms.places >> _STRENGTH_BITS
    starts = _run_starts(codes)
    sets = completions.ways_to_draw(codes[starts])
    return _Terms(terms.places, terms.weights // sets.repeat(np.diff(starts, append=len(codes))))


def _merge(ours: _Terms, theirs: _Terms, counts: Integers) -> None:
    """Pair each of our terms with their weaker, equal and stronger terms for the same S."""
    running = np.concatenate([[0], theirs.weights.cumsum()])
    strengths = ours.places & _STRENGTH_MASK
    floor = ours.places - strengths
    edges = (floor, ours.places, ours.places + 1, floor + _STRENGTH_MASK)
    below = [running[theirs.places.searchsorted(edge)] for edge in edges]
    for row, start, end in zip(counts, below, below[1:], strict=False):
        np.add.at(row, strengths, ours.weights * (end - start))


def _run_starts(ascending: Integers) -> Integers:
    """Where each distinct value first appears."""
    return np.concatenate([[True], ascending[1:] != ascending[:-1]]).nonzero()[0]


@cache
def _subsets(size: int, largest: int) -> Integers:
    """A column of ones and zeros for each choice of at most `largest` among `size` cards."""
    masks = np.array([mask for mask in range(1 << size) if mask.bit_count() <= largest])
    return masks >> np.arange(size)[:, None] & 1
