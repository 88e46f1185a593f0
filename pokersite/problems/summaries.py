"""Summing up many results."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count
from statistics import fmean
from typing import TypedDict

from pokersite.problems.wording import counted

_MOST_BARS = 20

_NOTES = {
    "simplified_rules": "The simplified rules count no straight or flush, and a player holds one "
    "or could make one in {}. Choose the standard rules to count them.",
    "no_shared_cards": "Two cards face two in {}. Each player draws three more, and none are "
    "shared; for Hold'em, read the file as equities.",
    "wheel_ignored": "A-2-3-4-5 is no straight in {}, since aces count only as high.",
    "scored_as_it_lies": "The board was full in {}, and was scored as it lies.",
    "short_training": "The coach knows the scoring of {} from a short training only.",
}

Bar = TypedDict("Bar", {"from": int, "to": int, "count": int})


def gathered_notes(items_with: Mapping[str, int]) -> list[dict[str, str]]:
    """One note for each code, which says how many items have it."""
    return [
        {
            "code": code,
            "detail": _NOTES.get(code, "See the note on {}.").format(counted(it, "item")),
        }
        for code, it in items_with.items()
    ]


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
