"""The value of each blank: exact near the end, and otherwise the network's, sharpened by search."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

import numpy as np

from engine.cards import ALL_CARDS, CELLS, DECK, ONE_SUIT, SIDE, SUIT_COUNT
from engine.squares.coach.efforts import EFFORTS, Effort, Watch
from engine.squares.coach.endings import exact_value
from engine.squares.coach.kernels.boards import BLANKS, BOARD_SIZE, LINES, LINES_OF, UNSEEN
from engine.squares.coach.kernels.network import Network, new_desk
from engine.squares.coach.kernels.search import look_ahead, rate, roll_out
from engine.squares.coach.kernels.vectors import Integers
from engine.squares.coach.subjects import subject_of, unit_of
from engine.squares.coach.symmetry import BLANK, Situation, canonical
from engine.squares.coach.weights import shipped_network
from engine.squares.scoring import Scoring

#: Each blank's value for the card in hand. With no card, the board's value is under `BLANK`.
CellValues = dict[int, float]

_LINES_OF = [[line for line in range(LINES) if lines >> line & 1] for lines in LINES_OF]
_DECIMALS = 3

# All in the network's unit, and fitted to how far longer rollouts differ from shorter ones.
_INNER_MARGIN = 0.04  # for the next card's blanks, when looking two cards ahead
_DOUBT = 0.015  # the standard error of a value before any rollout
_SCATTER = 0.012  # that of one ring of rollouts, for each root of a turn played
_TURNS = 25
_SURENESS = 2.0  # a blank this many standard errors behind is dropped


class Judge:
    """Values under one scoring. It has room to work in, so it serves one computation only."""

    def __init__(self, scoring: Scoring, network: Network | None, watch: Watch) -> None:
        """Without a network, it can give only exact values."""
        self._scoring, self._network, self._watch = scoring, network, watch
        self._desk = new_desk()
        worths, lines = scoring.worths, len(scoring.lines)
        self._unit, self._offset = unit_of(scoring), lines * worths[0]
        self._least, self._most = lines * min(worths), lines * max(worths)

    def values(self, situation: Situation, effort: Effort) -> CellValues:
        """The mean final score after each move, in the order of the cells."""
        blanks = [cell for cell, card in enumerate(situation.cells) if card == BLANK]
        cells = [BLANK] if situation.card == BLANK else blanks
        if self._least == self._most:
            return dict.fromkeys(cells, float(self._least))
        if effort.is_exact(len(blanks), situation.card != BLANK):
            board = _board(situation)
            return {
                cell: exact_value(_after(board, cell, situation.card), self._scoring, self._watch)
                for cell in cells
            }
        if not effort.rollout_moves:
            values = self._estimates(situation, effort)
        else:
            # Rollouts are samples. In canonical form, situations that are alike draw the same ones.
            situation, origins = canonical(situation, self._scoring.diagonals)
            found = self._estimates(situation, effort).items()
            values = {BLANK if cell == BLANK else origins[cell]: value for cell, value in found}
        return {cell: self._in_points(values[cell]) for cell in cells}

    def luck(self, situation: Situation) -> float:
        """How much better the card in hand is than the mean card that could have come."""
        if self._least == self._most:
            return 0.0
        board = _board(situation)
        drawn = self._look_ahead(board, 1 << situation.card, 0.0)
        unseen = int(board[UNSEEN])
        return (drawn - self._look_ahead(board, unseen, 0.0) / unseen.bit_count()) * self._unit

    def _in_points(self, value: float) -> float:
        points = round(self._offset + value * self._unit, _DECIMALS)
        return float(min(max(points, self._least), self._most))

    def _estimates(self, situation: Situation, effort: Effort) -> CellValues:
        assert self._network is not None
        board, card = _board(situation), situation.card
        if card == BLANK:
            return {BLANK: self._searched(board, len(effort.margins))}
        rate(self._network, self._desk, board, card)
        rated = self._desk.values.tolist()
        values = {cell: rated[cell] for cell in range(CELLS) if situation.cells[cell] == BLANK}
        # At first, only cells in lines that hold the same cards (none) are known to be alike.
        # Once a search has given two cells the very same value, they are too.
        lines = board.tolist()
        alike: Callable[[int], Hashable] = lambda cell: (  # noqa: E731
            cell if self._scoring.diagonals else (lines[cell // SIDE], lines[SIDE + cell % SIDE])
        )
        groups: list[list[int]] = [list(values)]
        for depth, margin in enumerate(effort.margins, 1):
            groups = _close(values, groups, margin, alike)
            if len(groups) == 1:
                return values
            found = [self._searched(_after(board, cells[0], card), depth) for cells in groups]
            _revise(values, groups, found)
            alike = values.__getitem__
        if effort.rollout_moves:
            groups = _close(values, groups, _SURENESS * 2 * _DOUBT, alike)
            self._roll_out(board, card, values, groups, effort.rollout_moves)
        return values

    def _searched(self, board: Integers, depth: int) -> float:
        """A board's value, from every way in which the next one or two cards could come."""
        unseen, total = int(board[UNSEEN]), 0.0
        if depth == 1:
            return self._look_ahead(board, unseen, 0.0) / unseen.bit_count()
        for suit in range(SUIT_COUNT):
            total += self._look_ahead(board, unseen & ONE_SUIT << suit, _INNER_MARGIN)
        return round(total / unseen.bit_count(), 9)  # whatever the order of the suits

    def _look_ahead(self, board: Integers, cards: int, margin: float) -> float:
        assert self._network is not None
        self._watch.check()
        return look_ahead(self._network, self._desk, board, cards, margin)

    def _roll_out(
        self, board: Integers, card: int, values: CellValues, groups: list[list[int]], moves: int
    ) -> None:
        """Play games on from each group's cell, on the same cards, until one is surely the best.

        A value is the mean of its rings of rollouts and of the value that it had before, which
        counts for as many rings as it is worth.
        """
        assert self._network is not None
        unseen = np.array([n for n in range(len(DECK)) if board[UNSEEN] >> n & 1 and n != card])
        turns = min(_TURNS, int(board[BLANKS]).bit_count() - 1)
        variance = turns * _SCATTER**2
        rings, seed = variance / _DOUBT**2, 0
        sums = {cells[0]: rings * values[cells[0]] for cells in groups}
        while len(groups) > 1 and (moves := moves - len(groups) * len(unseen) * turns) >= 0:
            rings, seed = rings + 1, seed + 1
            for cell, *_ in groups:
                self._watch.check()
                after = _after(board, cell, card)
                sums[cell] += roll_out(self._network, self._desk, after, unseen, seed, turns)
            _revise(values, groups, [sums[cells[0]] / rings for cells in groups])
            least = max(values.values()) - _SURENESS * math.sqrt(2 * variance / rings)
            groups = [cells for cells in groups if values[cells[0]] >= least]


def _close(
    values: CellValues,
    groups: Iterable[list[int]],
    margin: float,
    alike: Callable[[int], Hashable],
) -> list[list[int]]:
    """Those cells of the groups that are within a margin of the best, grouped anew."""
    least, close = max(values.values()) - margin, defaultdict(list)
    for cells in groups:
        for cell in cells:
            if values[cell] >= least:
                close[alike(cell)].append(cell)
    return list(close.values())


def _revise(values: CellValues, groups: list[list[int]], found: list[float]) -> None:
    """Give the groups their new values. The other cells keep their gaps to the best."""
    shift = max(found) - max(values.values())
    for cell in values:
        values[cell] += shift
    for cells, value in zip(groups, found, strict=True):
        values.update(dict.fromkeys(cells, value))


def _board(situation: Situation) -> Integers:
    """The kernels' board. The card in hand is still unseen there."""
    board = [0] * BOARD_SIZE
    board[UNSEEN] = ALL_CARDS ^ situation.dead
    for cell, card in enumerate(situation.cells):
        if card == BLANK:
            board[BLANKS] |= 1 << cell
        else:
            board[UNSEEN] ^= 1 << card
            for line in _LINES_OF[cell]:
                board[line] |= 1 << card
    return np.array(board)


def _after(board: Integers, cell: int, card: int) -> Integers:
    if card == BLANK:
        return board
    after = board.copy()
    for part in (*_LINES_OF[cell], UNSEEN):
        after[part] ^= 1 << card
    after[BLANKS] ^= 1 << cell
    return after


def load_kernels() -> None:
    """Run every kernel that advice needs once."""
    scoring = Scoring()
    network = shipped_network(subject_of(scoring))
    judge, situation = Judge(scoring, network, Watch()), Situation((*range(23), BLANK, BLANK), 23)
    judge.values(situation, EFFORTS["quick"])
    judge.luck(situation)
    rate(network, new_desk(), _board(situation), 23)
    roll_out(network, new_desk(), _board(situation), np.array([23, 24]), 0, 1)
