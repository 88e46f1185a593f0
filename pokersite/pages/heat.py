"""The coach's values on a board's blanks, for any page. Their look is in static/css/heat.css."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.cards import SIDE
from pokersite.problems.wording import valued

WARMEST = 4
_USUAL_LENGTH = len("≈54.6")

#: Losses are told apart on a scale of at least this share of the best value, so that a position
#: in which every blank is nearly as good does not look like one with a blunder in it.
_LEAST_SCALE = 0.04


@dataclass(frozen=True)
class Heat:
    """One blank. `warmth` runs from 0, for the worst, up to `WARMEST`."""

    expected: float
    loss: float
    exact: bool
    warmth: int

    @property
    def is_best(self) -> bool:
        return self.loss == 0

    @property
    def figure(self) -> str:
        return short(self.expected, 4) if self.exact else f"≈{short(self.expected, 3)}"

    @property
    def gap(self) -> str:
        """Rounded up where it would otherwise look like no loss at all."""
        return "best" if self.is_best else short(-max(self.loss, 0.01), 2)

    @property
    def spoken(self) -> str:
        value = valued(self.expected, self.exact).lstrip("≈ ")
        gap = self.gap if self.is_best else f"{self.gap[1:]} less"
        return f"{'exactly' if self.exact else 'about'} {value}, {gap}"

    @property
    def html(self) -> SafeString:
        return format_html(
            '<span class="heat heat--{} heat--{}{}"><b>{}</b> <small>{}</small></span>',
            "exact" if self.exact else "estimate",
            "best" if self.is_best else self.warmth,
            " heat--long" if len(self.figure) > _USUAL_LENGTH else "",
            self.figure,
            self.gap,
        )

    @property
    def label(self) -> dict[str, str]:
        """For a script, and as the card editor takes it."""
        return {"html": self.html, "text": self.spoken}


def heat_of(advice: Mapping[str, Any]) -> dict[int, Heat]:
    """By cell, from 0, for the result of advice."""
    losses = {(it["row"] - 1) * SIDE + it["column"] - 1: it["loss"] for it in advice["moves"]}
    return heat_map(advice["expected"], losses, exact=advice["exact"])


def heat_map(best: float, losses: Mapping[int, float], *, exact: bool) -> dict[int, Heat]:
    scale = max([abs(best) * _LEAST_SCALE, *losses.values()]) or 1
    return {
        cell: Heat(best - loss, loss, exact, round(WARMEST * (1 - math.sqrt(loss / scale))))
        for cell, loss in losses.items()
    }


def short(points: float, digits: int) -> str:
    """A number that fits a cell on a phone, whatever the points.

    >>> [short(points, 3) for points in (126.44, 54.62, 55, 0.123, 1234.5, 12345, 2_500_000)]
    ['126', '54.6', '55', '0.12', '1234', '12.3k', '2.5M']
    """
    size = abs(points)
    unit, suffix = (1e6, "M") if size >= 999_500 else (1e3, "k") if size >= 10_000 else (1, "")
    decimals = min(max(digits - len(str(int(size / unit))), 0), 2)
    if size < 1:
        decimals = 2 if digits > 2 or size < 0.1 else 1
    number = f"{round(points / unit, decimals):zg}"
    return number.replace("-", "\N{MINUS SIGN}") + suffix
