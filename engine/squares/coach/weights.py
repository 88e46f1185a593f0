"""A network's weights: new, on disk, or borrowed from another subject."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, Self

import numpy as np

from engine.squares.coach.kernels.boards import LINES, STRAIGHT_LINES
from engine.squares.coach.kernels.features import (
    BY_DIAGONAL,
    BY_STAGE,
    LINE_FEATURES,
    SHAPES,
    STAGES,
)
from engine.squares.coach.kernels.network import (
    BY_LINK,
    CONTEXT_HEADS,
    OWN,
    PARTS,
    ROWS,
    SHAPE_HEADS,
    TURN_HEADS,
    Network,
    Values,
    new_desk,
)
from engine.squares.coach.kernels.search import deal_lines
from engine.squares.coach.kernels.vectors import LANES, Floats, Integers, table
from engine.squares.coach.subjects import SHIPPED, SHIPPED_FOLDER, Subject
from engine.squares.hands import CATEGORIES

#: Finished weights are whole multiples of this. Sums of them are then exact in any order, which
#: is why positions that are alike by symmetry get the very same value.
_STEP = 2.0**-12
_MOST_STEPS = np.iinfo(np.int16).max
_DEALT_LINES = 100_000
_ARRAYS = ("vectors", "scalars", "omens")


@dataclass(frozen=True, slots=True)
class Weights:
    """`fates` counts, for each shape of line, the categories that it ended as in training."""

    subject: Subject
    vectors: Floats
    scalars: Floats
    omens: Floats
    fates: Integers

    @classmethod
    def zeros(cls, subject: Subject) -> Self:
        scalars = np.zeros(LINE_FEATURES, np.float32)
        fates = np.zeros((SHAPES, CATEGORIES), np.int64)
        return cls(subject, table(ROWS), scalars, table(LINE_FEATURES), fates)

    @classmethod
    def fresh(cls, subject: Subject, seed: int) -> Self:
        """Small random weights, to begin training with."""
        weights = cls.zeros(subject)
        # NumPy keeps the raw stream the same from one release to the next.
        noise = np.random.PCG64(seed).random_raw((BY_LINK + 2, LANES)) / 2.0**63 - 1
        weights.vectors[:BY_LINK] = 0.02 * noise[2:]
        weights.vectors[OWN:BY_LINK:PARTS] *= 2.5
        weights.vectors[SHAPE_HEADS:TURN_HEADS] = 0.1 * np.sign(noise[0])
        weights.vectors[CONTEXT_HEADS:] = 0.1 * np.sign(noise[1])
        return weights

    @classmethod
    def load(cls, subject: Subject, path: Path) -> Self:
        """Read a file of plain integer arrays. Nothing in it is unpickled."""
        weights = cls.zeros(subject)
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            for name in _ARRAYS:
                np.multiply(arrays[name], _STEP, out=getattr(weights, name), dtype=np.float32)
            weights.fates[:] = arrays["fates"]
        return weights

    def save(self, file: IO[bytes]) -> None:
        vectors, scalars, omens = (
            np.rint(getattr(self, name) / _STEP).astype(np.int16) for name in _ARRAYS
        )
        np.savez_compressed(file, vectors=vectors, scalars=scalars, omens=omens, fates=self.fates)

    def finish(self) -> Self:
        """Round the weights, in place, to what a file can hold."""
        for array in (getattr(self, name) for name in _ARRAYS):
            array[:] = np.rint(array / _STEP).clip(-_MOST_STEPS, _MOST_STEPS) * _STEP
        return self

    @property
    def points(self) -> Values:
        return np.array([worth / self.subject.unit for worth in self.subject.worths])

    def network(self, *, knows_diagonals: bool = True) -> Network:
        lines = LINES if self.subject.diagonals else STRAIGHT_LINES
        return Network(
            self.vectors,
            self.scalars,
            self.omens,
            self.points.astype(np.float32),
            self.subject.ace_low,
            lines,
            lines if knows_diagonals else STRAIGHT_LINES,
        )

    def adapted(self, subject: Subject) -> "Weights":
        """A guess at another subject's weights.

        Its points are split into a multiple of these points, which this network knows how to
        play for, and a rest. Each line adds the rest that lines of its shape end with: under
        this network's play so far as the two subjects agree, and otherwise by chance.
        """
        weights, (agreement, share) = Weights.zeros(subject), self._fit(subject)

        def by_shape(points: Values) -> Values:
            played, dealt = _means(self.fates, points), _means(_dealt(subject.ace_low), points)
            return dealt + max(agreement, 0) * (played - dealt)

        weights.vectors[:] = self.vectors
        weights.vectors[SHAPE_HEADS:] *= share
        weights.omens[:] = share * self.omens
        weights.scalars[:] = share * self.scalars
        rest = by_shape(weights.points - share * self.points)
        weights.scalars[BY_STAGE : BY_STAGE + SHAPES * STAGES] += rest.repeat(STAGES)
        weights.scalars[BY_DIAGONAL:] = by_shape(weights.points)
        weights.vectors[BY_DIAGONAL * PARTS : BY_LINK] = 0
        return weights.finish()

    def _fit(self, subject: Subject) -> tuple[float, float]:
        """The correlation of a subject's points with these, and their slope if it is positive."""
        shares = self.fates[0] / self.fates[0].sum()
        ours, theirs = (
            points - math.fsum(shares * points)
            for points in (self.points, np.array(subject.worths) / subject.unit)
        )
        both, own = math.fsum(shares * ours * theirs), math.fsum(shares * ours * ours)
        other = math.fsum(shares * theirs * theirs)
        return both / math.sqrt(own * other) if other else 0.0, max(both / own, 0.0)


def _means(fates: Integers, points: Values) -> Values:
    # Exact sums, since the order in which NumPy adds may depend on the processor.
    return np.array([math.fsum(row * points) / max(row.sum(), 1) for row in fates])


@cache
def _dealt(ace_low: bool) -> Integers:
    """The fates of lines that take whatever comes."""
    fates = np.zeros((SHAPES, CATEGORIES), np.int64)
    deal_lines(new_desk(), ace_low, _DEALT_LINES, fates)
    return fates


@cache
def shipped(subject: Subject) -> Weights:
    return Weights.load(subject, SHIPPED_FOLDER / f"{subject.shipped_name}.npz")


@cache
def shipped_network(subject: Subject) -> Network:
    return shipped(subject).network()


def borrowed(subject: Subject) -> Weights:
    """Weights for any subject without training, from the shipped ones that suit it best."""
    lenders = (shipped(each) for each in SHIPPED if each.ace_low == subject.ace_low)
    return max(lenders, key=lambda lender: lender._fit(subject)[0]).adapted(subject)
