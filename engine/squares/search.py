"""A plain search over lines: each takes a set of the remaining cards, best sets first."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from engine.cards import Card
from engine.categories import classify
from engine.squares.lines import scored_lines
from engine.squares.problem import BoardProblem
from engine.squares.result import score_lines

_Lists = dict[frozenset[int], NDArray[np.int64]]


class Search:
    """Iterate to the end to prove `grid` best; `upper_bound` holds at every step."""

    def __init__(self, problem: BoardProblem, start: Sequence[Card]) -> None:
        self._problem = problem
        self.grid = tuple(start)
        self.score = sum(line.points for line in score_lines(start, problem))
        self.upper_bound = 12 * max(0, *problem.point_table.values())

    def __iter__(self) -> Iterator[None]:
        problem, cards = self._problem, self._problem.remaining
        lists: _Lists = {}
        made: dict[tuple[Card, ...], NDArray[np.int64]] = {}
        lines = []
        for cells in scored_lines(problem.diagonals).values():
            placed = tuple(card for cell in cells if (card := problem.cells[cell]))
            if placed not in made:
                entries = []
                for chosen in combinations(range(len(cards)), 5 - len(placed)):
                    hand = [*placed, *(cards[n] for n in chosen)]
                    points = problem.point_table[classify(hand, ace_low=problem.ace_low)]
                    entries.append(points << 32 | sum(1 << n for n in chosen))
                    if len(entries) % 2000 == 0:
                        yield
                made[placed] = np.sort(entries)[::-1]
            lines.append(frozenset(cells))
            lists[lines[-1]] = made[placed]
        self.upper_bound = sum(int(entries[0]) >> 32 for entries in lists.values())
        self._blanks = {cell for cell, card in enumerate(problem.cells) if card is None}
        yield from self._branch(lists, {}, 0)
        self.upper_bound = self.score

    def _branch(
        self, lists: _Lists, used: dict[frozenset[int], int], points: int
    ) -> Iterator[None]:
        if not lists:
            self._record(used, points)
        while lists and all(map(len, lists.values())):
            yield
            if points + sum(int(entries[0]) >> 32 for entries in lists.values()) <= self.score:
                return
            line = max(lists, key=lambda line: (lists[line][0] >> 32) / len(lists[line]))
            worth, hand = divmod(int(lists[line][0]), 1 << 32)
            rest = {
                other: entries[np.bitwise_count(entries & hand) == len(line & other & self._blanks)]
                for other, entries in lists.items()
                if other != line
            }
            yield from self._branch(rest, {**used, line: hand}, points + worth)
            lists[line] = lists[line][1:]

    def _record(self, used: dict[frozenset[int], int], points: int) -> None:
        grid = list(self.grid)
        for cell in self._blanks:
            shared = -1
            for line, hand in used.items():
                shared &= hand if cell in line else -1
            if not shared:
                return
            grid[cell] = self._problem.remaining[shared.bit_length() - 1]
        if points > self.score:
            self.grid, self.score = tuple(grid), points


def load_kernels() -> None:
    """Nothing here is compiled."""
