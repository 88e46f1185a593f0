"""How hard the coach thinks. An effort is an amount of work, so its answers can be repeated."""

from collections.abc import Callable
from typing import NamedTuple

from engine.errors import Code
from engine.notation import Report, describe

ShouldStop = Callable[[], bool]
OnProgress = Callable[[float], None]


class Effort(NamedTuple):
    """How much work goes into one answer.

    Attributes:
        exact_blanks: Values are exact up to this many blanks, with a card in hand.
        exact_draws: And without one, up to this many.
        margin: Blanks within this of the best, in the network's unit, are searched.
        turns: How many cards a rollout plays. With none, the search only looks one card ahead.
        moves: The most moves that rollouts play, over all the blanks.
        hindsight_slices: The most slices, of a few ms each, for a review's best arrangement.
    """

    exact_blanks: int
    exact_draws: int
    margin: float
    turns: int
    moves: int
    hindsight_slices: int

    def is_exact(self, blanks: int, has_card: bool) -> bool:
        return blanks <= (self.exact_blanks if has_card else self.exact_draws)


EFFORTS = {
    "quick": Effort(4, 3, margin=0.01, turns=0, moves=0, hindsight_slices=150),
    "normal": Effort(5, 5, margin=0.12, turns=8, moves=21_000, hindsight_slices=1_500),
    "deep": Effort(6, 5, margin=0.2, turns=14, moves=450_000, hindsight_slices=6_000),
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
