"""Training a network by self-play. The same start, seed and course give the same weights."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.cards import CELLS
from engine.squares.coach.kernels.features import LINKS
from engine.squares.coach.kernels.learning import (
    GAMES,
    RATE,
    SCORES,
    STEEPNESS,
    Pace,
    Tally,
    self_play,
)
from engine.squares.coach.kernels.network import BY_LINK, MESSAGE, OWN, PARTS, ROWS, new_desk
from engine.squares.coach.subjects import subject_of
from engine.squares.coach.weights import Weights
from engine.squares.scoring import Scoring

_GAMES_A_SLICE = 16
_GAMES_A_LESSON = 512  # rates are set anew for each lesson
_LESSONS_TO_WARM_UP = 4
_SCALARS_RATE, _OMENS_RATE = 3e-4, 3e-3
_LEAST_STEEPNESS = 1e-3
_TRACE = 0.5


class Course(NamedTuple):
    """How many games to learn from, and how boldly at first. The rate falls evenly to nothing."""

    games: int
    rate: float


class Training:
    """Iterate to train `weights` in place. Each step takes a few ms, and gives the share done."""

    def __init__(self, weights: Weights, course: Course, seed: int) -> None:
        self.weights, self._course, self._seed = weights, course, seed
        self._tally = Tally(np.zeros(2), weights.fates)

    def __iter__(self) -> Iterator[float]:
        """Rows that are seldom used, or that sway the value little, learn at a higher rate."""
        network, desk, course = self.weights.network(), new_desk(), self._course
        rows, steepness = np.zeros((ROWS, 2), np.float32), np.zeros(ROWS)
        # Many rows feed the contexts at once and pull the same way, so each takes a smaller step.
        boldness = np.full(ROWS, 0.25)
        boldness[OWN:BY_LINK:PARTS] = boldness[MESSAGE:BY_LINK:PARTS] = 1
        boldness[BY_LINK : BY_LINK + LINKS] = 1
        for lesson, start in enumerate(range(0, course.games, _GAMES_A_LESSON)):
            # The first lesson has a rate of zero, and only measures the steepness.
            zeal = min(1 - start / course.games, lesson / _LESSONS_TO_WARM_UP)
            rows[:, RATE] = zeal * course.rate * boldness / np.sqrt(steepness + _LEAST_STEEPNESS)
            rows[:, STEEPNESS] = 0
            pace = Pace(rows, zeal * _SCALARS_RATE, (zeal + 0.05) * _OMENS_RATE, _TRACE)
            end = min(start + _GAMES_A_LESSON, course.games)
            for first in range(start, end, _GAMES_A_SLICE):
                last = min(first + _GAMES_A_SLICE, end)
                self_play(network, desk, pace, self._seed, first, last, self._tally)
                yield last / course.games
            measured = rows[:, STEEPNESS] / (CELLS * _GAMES_A_LESSON)
            steepness += (measured - steepness) * max(0.3, 1 / (lesson + 1))
        self.weights.finish()

    def recent_score(self) -> float:
        """The mean score, less luck, of the games played in earnest since this was last asked."""
        earnest = self._tally.earnest
        mean = float(earnest[SCORES] / max(earnest[GAMES], 1))
        earnest[:] = 0
        return mean * self.weights.subject.unit


@cache
def load_kernels() -> None:
    """Compile self-play, which takes some seconds, or load it from the cache."""
    next(iter(Training(Weights.zeros(subject_of(Scoring())), Course(1, 0.0), seed=0)))
