"""One search for the best arrangement, run in slices of a few milliseconds."""

import statistics
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

import numpy as np

from engine.cards import DECK, Card
from engine.squares.encoding import decode_grid, encode_board, encode_grid, plant_tree
from engine.squares.kernels.annealing import anneal, score_grid
from engine.squares.kernels.branching import FINISHED, FOUND, explore
from engine.squares.kernels.hands import FOUR_OF_A_KIND
from engine.squares.kernels.plans import upper_bound
from engine.squares.kernels.state import CELLS
from engine.squares.problem import BoardProblem
from engine.squares.suits import grids_for

_SLICE_WORK = 1_000_000
_MOST_MOVES = 100_000
_WORK_PER_MOVE = 100


class Search:
    """Iterate to search. `grid`, `score` and `upper_bound()` are true between any two slices.

    The slices are measured in work and not in time, so every run takes the same course.
    """

    def __init__(self, problem: BoardProblem, start: Sequence[Card]) -> None:
        self._problem = problem
        self._board = encode_board(problem)
        self._loose_suits = True
        self._tree = plant_tree(self._board, loose_suits=True)
        self._wanderer = encode_grid(start)
        self.grid = tuple(start)
        self.score = score_grid(self._board, self._wanderer)
        self.is_proven = False

    def __iter__(self) -> Iterator[None]:
        """Take turns at annealing, to raise the score, and exploring, to prove it."""
        moves = len(self._problem.remaining) ** 4 // 20
        for turn in count(1):
            self.anneal(min(moves, _MOST_MOVES), turn)
            work = (moves + 1000) * _WORK_PER_MOVE
            for spent in range(0, work, _SLICE_WORK):
                self.explore(min(work - spent, _SLICE_WORK))
                if self.is_proven:
                    return
                yield
            moves = min(moves * 3 // 2, 4 * _MOST_MOVES)

    def upper_bound(self) -> int:
        if self.is_proven:
            return self.score
        explore(self._tree, self.score, 0)
        return upper_bound(self._tree, self.score)

    def anneal(self, moves: int, turn: int) -> None:
        scale = _temperature_scale(self._board.points.tolist(), turn)
        grid = np.empty(CELLS, np.int64)
        seed = turn * 0x9E3779B97F4A7C15 % (1 << 63)
        score = anneal(self._board, self._wanderer, moves, 0.14 * scale, 0.04 * scale, seed, grid)
        if score > self.score:
            self.grid, self.score = decode_grid(grid), score

    def explore(self, work: int) -> None:
        outcome = explore(self._tree, self.score, work)
        self.is_proven = outcome == FINISHED
        if outcome == FOUND:
            self._accept_find()

    def _accept_find(self) -> None:
        promised = self._tree.nodes[self._tree.cursor.depth + 1].points
        for grid in grids_for(self._problem, self._tree):
            score = score_grid(self._board, encode_grid(grid))
            if score >= promised:
                self.grid, self.score = grid, score
                return
        # No deal of the twins avoided an unwanted flush, so the find has been struck out on a
        # promise that was not kept. Start again, with every card as itself.
        assert self._loose_suits, "with real suits, a find scores what it promises"
        self._loose_suits = False
        self._tree = plant_tree(self._board, loose_suits=False)


def load_kernels() -> None:
    """Run every kernel once."""
    grid = DECK[:CELLS]
    search = Search(BoardProblem((None, *grid[1:]), grid[:1]), grid)
    search.anneal(0, 1)
    search.upper_bound()


def _temperature_scale(points: list[int], turn: int) -> float:
    """What a good line is worth. No one measure suits all points, so two take turns."""
    common = points[:FOUR_OF_A_KIND]
    gaps = [high - low for low, high in pairwise(sorted(set(points)))] or [1]
    spread = max(common) - min(common)
    return spread if turn % 2 and spread else 4 * statistics.median(gaps)
