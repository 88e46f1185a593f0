"""What a network has to learn about a scoring, and how the coach came by its values."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from pathlib import Path

from engine.squares.scoring import POINT_SYSTEMS, Scoring

SHIPPED_FOLDER = Path(__file__).with_name("shipped")
_COMMON_CATEGORIES = 7  # up to a full house


class Basis(StrEnum):
    """Where values come from. All but the first are estimates."""

    EXACT = auto()
    FULL_TRAINING = auto()
    SHORT_TRAINING = auto()
    UNTRAINED = auto()


@dataclass(frozen=True, slots=True)
class Subject:
    """A scoring with no points for a high card, and no factor common to its other points.

    Adding to every category's points, or multiplying them all, changes no move. So scorings that
    differ only in that way are one subject, and share a network.
    """

    worths: tuple[int, ...]
    ace_low: bool
    diagonals: bool

    @property
    def unit(self) -> float:
        """The points that the network calls 1, so that values are of one size in any subject."""
        common = self.worths[:_COMMON_CATEGORIES]
        return max((max(self.worths) - min(self.worths)) / 4, (max(common) - min(common)) / 2)

    @property
    def is_flat(self) -> bool:
        """Whether every board scores the same, which leaves nothing to learn."""
        return not any(self.worths)

    @property
    def shipped_name(self) -> str | None:
        return SHIPPED.get(self)


@lru_cache(maxsize=64)
def subject_of(scoring: Scoring) -> Subject:
    """
    >>> subject_of(Scoring((1, 5, 11, 21, 31, 41, 51, 101, 151, 201))).shipped_name
    'american'
    """
    worths = tuple(worth - scoring.worths[0] for worth in scoring.worths)
    factor = math.gcd(*worths) or 1
    return Subject(tuple(worth // factor for worth in worths), scoring.ace_low, scoring.diagonals)


@lru_cache(maxsize=64)
def unit_of(scoring: Scoring) -> float:
    """The scoring's own points that a network calls 1."""
    return subject_of(scoring).unit * math.gcd(*(w - scoring.worths[0] for w in scoring.worths))


#: The subjects whose weights come with the package, and the names of their files.
SHIPPED = {
    subject_of(Scoring(points, ace_low)): f"{points}-ace-low" if ace_low else points
    for points in POINT_SYSTEMS
    for ace_low in (True, False)
}
