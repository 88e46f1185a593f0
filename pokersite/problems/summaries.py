"""Summing up the scores of many results."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count
from statistics import fmean
from typing import TypedDict

_MOST_BARS = 20

Bar = TypedDict("Bar", {"from": int, "to": int, "count": int})


def mean(values: Iterable[float | None]) -> float | None:
    """Of those that are there."""
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def histogram(scores: Mapping[int, int]) -> list[Bar]:
    """Bars of one round width, each holding the scores from `from` to `to`, both included."""
    if not scores:
        return []
    low, high = min(scores), max(scores)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MOST_BARS)
    heights: Counter[int] = Counter()
    for score, times in scores.items():
        heights[score // width] += times
    return [
        {"from": bar * width, "to": (bar + 1) * width - 1, "count": heights[bar]}
        for bar in range(low // width, high // width + 1)
    ]
