"""How hard the coach thinks. An effort is an amount of work, so its answers can be repeated."""

from collections.abc import Callable
from typing import NamedTuple

from engine.errors import Code
from engine.notation import Report, describe

ShouldStop = Callable[[], bool]
OnProgress = Callable[[float], None]


class Effort(NamedTuple):
    """Margins are in the network's unit: a blank further behind the best is not looked at again.

    Attributes:
        exact_blanks: Values are exact up to this many blanks, with a card in hand.
        exact_draws: And without one, up to this many.
        margins: For looking one card ahead, and then two.
        rollout_moves: The most moves to play out, over all the blanks that are still close.
        hindsight_slices: The most slices, of a few ms each, for a review's best arrangement.
    """

    exact_blanks: int
    exact_draws: int
    margins: tuple[float, ...]
    rollout_moves: int
    hindsight_slices: int

    def is_exact(self, blanks: int, has_card: bool) -> bool:
        return blanks <= (self.exact_blanks if has_card else self.exact_draws)


EFFORTS = {
    "quick": Effort(4, 3, (0.015,), 0, 150),
    "normal": Effort(5, 5, (0.12, 0.06), 24_000, 1_500),
    "deep": Effort(6, 5, (0.2, 0.1), 400_000, 6_000),
}


def read_effort(value: object, report: Report) -> str:
    if isinstance(value, str) and (name := value.strip().lower()) in EFFORTS:
        return name
    detail = f"effort must be quick, normal or deep, not {describe(value)}."
    report.add("effort", Code.INVALID_OPTION, detail)
    return "normal"


def stored_effort(name: str) -> str:
    if name not in EFFORTS:
        raise ValueError(f"There is no effort named {name!r}.")
    return name


class StoppedError(Exception):
    """`should_stop` said so. It never leaves the coach: a `solve` that meets it returns None."""


class Watch(NamedTuple):
    """The caller's callbacks. The work at hand is the share from `start` to `end` of the whole."""

    should_stop: ShouldStop | None = None
    on_progress: OnProgress | None = None
    start: float = 0.0
    end: float = 1.0

    def check(self) -> None:
        if self.should_stop and self.should_stop():
            raise StoppedError

    def report(self, share: float) -> None:
        if self.on_progress:
            self.on_progress(self.start + share * (self.end - self.start))

    def part(self, start: float, end: float) -> "Watch":
        length = self.end - self.start
        return self._replace(start=self.start + start * length, end=self.start + end * length)
