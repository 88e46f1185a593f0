"""Runs of simulated annealing on one board."""

from itertools import pairwise
from statistics import median

from engine.squares.kernels.annealing import anneal
from engine.squares.kernels.hands import FOUR_OF_A_KIND
from engine.squares.kernels.records import Longs
from engine.squares.kernels.state import Board

_HOT, _COLD = 0.14, 0.06
_SEED_STEP = 0x9E3779B97F4A7C15  # spreads the run numbers over all the bits


class Annealer:
    """Each run reheats the grid where the last one ended. The runs are the same every time."""

    def __init__(self, board: Board, start: Longs) -> None:
        self._board = board
        self._grid = start.copy()
        self._scales = _temperature_scales(board.points.tolist())
        self._runs = 0

    def run(self, moves: int) -> tuple[int, Longs]:
        """The best score that the run met, and its grid."""
        scale = self._scales[self._runs % len(self._scales)]
        self._runs += 1
        seed = self._runs * _SEED_STEP % (1 << 63)
        best = self._grid.copy()
        return anneal(self._board, self._grid, moves, _HOT * scale, _COLD * scale, seed, best), best


def _temperature_scales(points: list[int]) -> tuple[float, float]:
    """Two measures of what a good line is worth. Neither suits all points, so they take turns."""
    gaps = [high - low for low, high in pairwise(sorted(set(points)))] or [1]
    by_gaps = 6 * median(gaps)
    common = points[:FOUR_OF_A_KIND]
    return max(common) - min(common) or by_gaps, by_gaps
