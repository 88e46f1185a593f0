"""Parts of a whole, for a bar with a table under it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pokersite.problems.wording import percentage

_THINNEST = 1.5  # Per cent of the bar, so that whatever can happen can be seen.


@dataclass(frozen=True)
class Share:
    """`start` and `width` are per cent of the bar."""

    name: str
    label: str
    count: int
    percentage: str
    start: float
    width: float


def shares_of(counts: Mapping[str, int], labels: Mapping[str, str]) -> Iterator[Share]:
    """One for each of `labels`, in its order."""
    total = sum(counts[name] for name in labels)
    widths = {name: counts[name] and max(100 * counts[name] / total, _THINNEST) for name in labels}
    scale = 100 / (sum(widths.values()) or 1)
    start = 0.0
    for name, label in labels.items():
        width = widths[name] * scale
        yield Share(name, label, counts[name], percentage(counts[name], total), start, width)
        start += width
