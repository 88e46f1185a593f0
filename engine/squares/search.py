"""One search for the best arrangement, run in slices of a few milliseconds."""

from collections.abc import Iterator

from engine.cards import CELLS, DECK, Card
from engine.squares.annealer import Annealer
from engine.squares.encoding import decode_grid, encode_board, encode_grid, plant_tree
from engine.squares.kernels.annealing import score_grid
from engine.squares.kernels.branching import FINISHED, FOUND, explore
from engine.squares.kernels.plans import upper_bound
from engine.squares.problem import BoardProblem
from engine.squares.suits import grids_for

_SLICE_WORK = 1_000_000
_SLICE_MOVES = 100_000
_WORK_PER_MOVE = 100
_MOST_WORK_PER_TURN = 40 * _SLICE_WORK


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
        for grid in grids_for(self._problem, self._tree):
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


def load_kernels() -> None:
    """Run every kernel once."""
    search = Search(BoardProblem((None, *DECK[1:CELLS]), DECK[:1]))
    search.anneal(0)
    search.upper_bound()
