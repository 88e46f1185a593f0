"""The search for the best arrangement and the count of its ties, in slices of milliseconds."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, pairwise
from operator import or_
from statistics import median

import numpy as np

from engine.cards import ALL_CARDS, CELLS, DECK, SIDE, SUIT_COUNT, Card
from engine.squares.hands import FOUR_OF_A_KIND, SUIT_SHIFT, is_suited
from engine.squares.position import Position
from engine.squares.problem import BoardProblem
from engine.squares.scoring import Scoring
from engine.squares.solver.encoding import decode_grid, encode_board, encode_grid, plant_tree
from engine.squares.solver.kernels.annealing import anneal, score_grid
from engine.squares.solver.kernels.branching import FINISHED, FOUND, explore
from engine.squares.solver.kernels.plans import upper_bound
from engine.squares.solver.kernels.records import Longs
from engine.squares.solver.kernels.state import LINES, Board, Node, Tree
from engine.squares.solver.kernels.ties import NO_SCORE, Tally, count_ties, fill_limits

_SLICE_WORK = 1_000_000
_SLICE_MOVES = 100_000
_SLICE_STEPS = 200_000
_WORK_PER_MOVE = 100
_MOST_WORK_PER_TURN = 40 * _SLICE_WORK
_HOT, _COLD = 0.14, 0.06
_SEED_STEP = 0x9E3779B97F4A7C15  # spreads the run numbers over all the bits
_TWIN_DEALS = 30


class Search:
    """Iterate to search. `grid`, `score` and `upper_bound()` are true between any two slices.

    The slices are measured in work and not in time, so every run takes the same course.
    """

    def __init__(
        self, problem: BoardProblem, *, start: tuple[Card, ...] = (), loose_suits: bool = True
    ) -> None:
        self.grid = start or problem.first_grid()
        grid = encode_grid(self.grid)
        self._problem = problem
        self._board = encode_board(problem)
        self._annealer = Annealer(self._board, grid)
        self._loose_suits = loose_suits
        self._tree = plant_tree(self._board, loose_suits=loose_suits)
        self.score = score_grid(self._board, grid)
        self.is_proven = False

    def __iter__(self) -> Iterator[None]:
        """Take ever longer turns at annealing, to raise the score, and exploring, to prove it."""
        moves = len(self._problem.remaining) ** 4 // 20 + 10
        while True:
            self.anneal(min(moves, _SLICE_MOVES))
            work = (moves + 1000) * _WORK_PER_MOVE
            for spent in range(0, work, _SLICE_WORK):
                self.explore(min(work - spent, _SLICE_WORK))
                if self.is_proven:
                    return
                yield
            if work < _MOST_WORK_PER_TURN:
                moves += moves // 2

    def upper_bound(self) -> int:
        """A score that no arrangement beats."""
        if self.is_proven:
            return self.score
        explore(self._tree, self.score, 0)  # opens the root, if the tree is new
        return upper_bound(self._tree, self.score)

    def anneal(self, moves: int) -> None:
        score, grid = self._annealer.run(moves)
        if score > self.score:
            self.grid, self.score = decode_grid(grid), score

    def explore(self, work: int) -> None:
        outcome = explore(self._tree, self.score, work)
        self.is_proven = outcome == FINISHED
        if outcome == FOUND:
            self._accept_find()

    def _accept_find(self) -> None:
        promised = self._tree.nodes[self._tree.cursor.depth + 1].points
        for grid in _grids_for(self._problem, self._tree):
            score = score_grid(self._board, encode_grid(grid))
            if score >= promised:
                self.grid, self.score = grid, score
                return
        # No deal of the twins avoided an unwanted flush, so the find has been struck out on a
        # promise that was not kept. Start again, with every card as itself.
        if not self._loose_suits:
            raise AssertionError("With real suits, a find scores what it promises.")
        self._loose_suits = False
        self._tree = plant_tree(self._board, loose_suits=False)


class TieCount:
    """Iterate to count the grids that tie with a best one. The figures are true only at the end."""

    def __init__(self, problem: BoardProblem, best: Sequence[Card]) -> None:
        board, grid = encode_board(problem), encode_grid(best)
        lines_at = _filling_order([int(board.lines_through[n]) for n in problem.position.blanks])
        self._tally = tally = Tally.zero()
        tally.blanks, tally.best = len(lines_at), score_grid(board, grid)
        # One swap often gives the runner-up, and knowing it early drops most branches.
        near = (score_grid(board, other) for other in _swaps(grid, problem.position.blanks))
        tally.runner_up = max((score for score in near if score < tally.best), default=NO_SCORE)
        tally.lines_at[: tally.blanks] = lines_at
        for depth in range(1, tally.blanks - 1):
            unfinished = reduce(or_, lines_at[depth:])
            roles = [lines & unfinished for lines in lines_at[:depth]]
            tally.role[depth, :depth] = [roles.index(role) + 1 for role in roles]
            # Branches meet only where a line has just ended, and two blanks share a role.
            ends_line = lines_at[depth - 1] & ~unfinished
            tally.is_remembered[depth] = ends_line and len(set(roles)) < depth
        self._limits = np.zeros((LINES, 1 << tally.blanks, 2), np.int64)
        self._known = np.zeros((1 << 5 * tally.blanks // 3, 3), np.int64)  # 25 MB for 12 blanks
        fill_limits(board, tally, self._limits)

    def __iter__(self) -> Iterator[None]:
        while not count_ties(self._tally, self._limits, self._known, _SLICE_STEPS):
            yield

    @property
    def optima(self) -> int:
        return int(self._tally.count[0])

    @property
    def runner_up(self) -> int | None:
        return None if self._tally.runner_up == NO_SCORE else int(self._tally.runner_up)


def _swaps(grid: Longs, cells: Sequence[int]) -> Iterator[Longs]:
    for first, second in combinations(cells, 2):
        swapped = grid.copy()
        swapped[first], swapped[second] = grid[second], grid[first]
        yield swapped


def _filling_order(blanks: list[int]) -> list[int]:
    """Order blanks, each given as its lines, so that few lines are part-filled at any time."""
    order: list[int] = []

    def cost(line: int) -> tuple[int, int]:
        left = sum(lines >> line & 1 for lines in blanks)
        return left or CELLS, -sum(lines >> line & 1 for lines in order)

    while blanks:
        line = min(range(LINES), key=cost)
        order += [lines for lines in blanks if lines >> line & 1]
        blanks = [lines for lines in blanks if not lines >> line & 1]
    return order


def annealed(grid: Sequence[Card], scoring: Scoring, moves: int) -> tuple[Card, ...]:
    """The best grid that one run meets, starting from this one with every card free."""
    board = encode_board(BoardProblem(Position(), tuple(grid), scoring))
    annealer = Annealer(board, encode_grid(grid))
    return decode_grid(annealer.run(moves)[1])


def load_kernels() -> None:
    """Run every kernel once."""
    problem = BoardProblem(Position((None, *DECK[1:CELLS])), DECK[:1])
    search = Search(problem)
    search.anneal(0)
    search.upper_bound()
    list(TieCount(problem, search.grid))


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


def _grids_for(problem: BoardProblem, tree: Tree) -> Iterator[tuple[Card, ...]]:
    """Some grids that have the ranks and the flushes of the arrangement that was just found.

    They differ in where the other twins go. That matters only where a line becomes a flush by
    accident, and a flush is worth less than the hand that was meant.
    """
    path: list[Node] = list(tree.nodes[1 : tree.cursor.depth + 2])
    numbers = _numbers_by_cell(problem, path[-1], tree.cursor.position.tolist())
    claims = {}
    for node in path:
        if is_suited(node.category):
            candidate = int(node.candidate)
            for number in numbers.values():
                if candidate >> number & 1:
                    claims[number] = number - number % SUIT_COUNT + (candidate >> SUIT_SHIFT)

    unclaimed = defaultdict(list)
    for number in sorted(set(numbers.values()) - set(claims.values())):
        unclaimed[number // SUIT_COUNT].append(number)
    loose = sorted(set(numbers.values()) - set(claims))
    shuffler = random.Random(0)
    for _ in range(_TWIN_DEALS):
        dealt = (number for twins in unclaimed.values() for number in twins)
        real = claims | dict(zip(loose, dealt, strict=True))
        yield tuple(card or DECK[real[numbers[cell]]] for cell, card in enumerate(problem.cells))
        for twins in unclaimed.values():
            shuffler.shuffle(twins)


def _numbers_by_cell(problem: BoardProblem, leaf: Node, position: list[int]) -> dict[int, int]:
    """For each blank, the one card that its row and its column share."""
    held = leaf.held.tolist()
    hands = {position[line]: held[line] & ALL_CARDS for line in range(2 * SIDE) if held[line]}
    return {
        cell: (hands[cell // SIDE] & hands[SIDE + cell % SIDE]).bit_length() - 1
        for cell, card in enumerate(problem.cells)
        if card is None
    }
