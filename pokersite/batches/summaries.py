"""A batch's `result`."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db.models import Avg, Count

from pokersite.batches.models import Batch, ItemKind
from pokersite.jobs.models import Status, Verdict

_MOST_BARS = 20


def summarise(batch: Batch) -> dict[str, Any]:
    """Of the items that have finished so far."""
    statuses = _tally(batch, "status")
    summary = {
        "done": statuses[Status.DONE],
        "invalid": batch.invalid,
        "failed": statuses[Status.FAILED] - batch.invalid,
        "cancelled": statuses[Status.CANCELLED],
    }
    if batch.item_kind == ItemKind.COMPARISONS:
        verdicts = _tally(batch, "verdict")
        return summary | {"verdicts": {verdict: verdicts[verdict] for verdict in Verdict.values}}
    scores = _tally(batch, "score")
    return summary | {
        "proven": _tally(batch, "proven")[True],
        **batch.items.aggregate(
            mean_score=Avg("score"), mean_submitted_score=Avg("submitted_score")
        ),
        "min_score": min(scores, default=None),
        "max_score": max(scores, default=None),
        "histogram": histogram(scores),
    }


def histogram(scores: Mapping[int, int]) -> list[dict[str, int]]:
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


def _tally(batch: Batch, column: str) -> Counter[Any]:
    rows = batch.items.order_by().values_list(column).annotate(Count("number"))
    return Counter({value: times for value, times in rows if value is not None})
