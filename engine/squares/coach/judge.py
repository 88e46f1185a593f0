"""The value of each blank: exact near the end, and otherwise the network's, sharpened by search."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from statistics import fmean

import numpy as np

from engine.cards import ALL_CARDS, CELLS, DECK, SIDE
from engine.squares.coach.efforts import EFFORTS, Effort, Watch
from engine.squares.coach.endings import exact_value
from engine.squares.coach.kernels.boards import BLANKS, BOARD_SIZE, LINES, LINES_OF, UNSEEN
from engine.squares.coach.kernels.network import Network, new_desk
from engine.squares.coach.kernels.search import deal_lines, look_ahead, rate, roll_out
from engine.squares.coach.kernels.vectors import Integers
from engine.squares.coach.subjects import subject_of, unit_of
from engine.squares.coach.symmetry import BLANK, Situation, canonical
from engine.squares.coach.weights import shipped_network
from engine.squares.scoring import Scoring

#: Each blank's value for the card in hand. With no card, the board's value is under `BLANK`.
CellValues = dict[int, float]
#: Cells that are alike go together, and the first is searched for all.
Groups = list[list[int]]

_LINES_OF = [[line for line in range(LINES) if lines >> line & 1] for lines in LINES_OF]
_DECIMALS = 3

#: How far two cells' rings of rollouts usually differ by chance, in the network's unit for each
#: turn played. It counts for `_USUAL_RINGS` rings, until the rings themselves say more.
_USUAL_SCATTER, _USUAL_RINGS = 0.003, 4
#: A cell that is this many standard errors behind the best gets no more rollouts.
_SURENESS = 3.0
#: These networks err little, and their errors show within a few cards. So they get half the margin
#: and half the turns, since longer rollouts would add more noise than knowledge.
_SURE_SUBJECTS = {subject_of(Scoring("american", ace_low)) for ace_low in (True, False)}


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
        self._watch.check()
        blanks = [cell for cell, card in enumerate(situation.cells) if card == BLANK]
        cells = [BLANK] if situation.card == BLANK else blanks
        if self._least == self._most:
            return dict.fromkeys(cells, float(self._least))
        if effort.is_exact(len(blanks), situation.card != BLANK):
            board = board_of(situation)
            return {
                cell: exact_value(
                    after_move(board, cell, situation.card), self._scoring, self._watch
                )
                for cell in cells
            }
        if not effort.turns:
            values = self._estimates(situation, effort)
        else:
            if subject_of(self._scoring) in _SURE_SUBJECTS:
                effort = effort._replace(margin=effort.margin / 2, turns=effort.turns // 2)
            # Rollouts are samples. In canonical form, situations that are alike draw the same ones.
            situation, origins = canonical(situation, self._scoring.diagonals)
            found = self._estimates(situation, effort).items()
            values = {BLANK if cell == BLANK else origins[cell]: value for cell, value in found}
        return {cell: self._in_points(values[cell]) for cell in cells}

    def luck(self, situation: Situation) -> float:
        """How much better the card in hand is than the mean card that could have come."""
        if self._least == self._most:
            return 0.0
        board = board_of(situation)
        return (self._look_ahead(board, 1 << situation.card) - self._look_ahead(board)) * self._unit

    def _in_points(self, value: float) -> float:
        points = round(self._offset + value * self._unit, _DECIMALS)
        return float(min(max(points, self._least), self._most))

    def _estimates(self, situation: Situation, effort: Effort) -> CellValues:
        assert self._network is not None
        board, card = board_of(situation), situation.card
        if card == BLANK:
            return {BLANK: self._look_ahead(board)}
        rate(self._network, self._desk, board, card)
        rated, lines = self._desk.values.tolist(), board.tolist()
        values = {cell: rated[cell] for cell in range(CELLS) if situation.cells[cell] == BLANK}

        def company(cell: int) -> Hashable:
            """Cells that differ only in which empty line they are in are alike for certain."""
            row, column = divmod(cell, SIDE)
            return cell if self._scoring.diagonals else (lines[row], lines[SIDE + column])

        groups = _close(values, values, effort.margin, company)
        if len(groups) > 1:
            found = [self._look_ahead(after_move(board, cells[0], card)) for cells in groups]
            _revise(values, groups, found)
        if effort.turns:
            # Cells that still have the very same value, over every next card, are alike too.
            searched = [cell for cells in groups for cell in cells]
            groups = _close(values, searched, effort.margin, values.__getitem__)
            self._roll_out(board, card, values, groups, effort)
        return values

    def _look_ahead(self, board: Integers, cards: int = 0) -> float:
        assert self._network is not None
        return look_ahead(self._network, self._desk, board, cards or int(board[UNSEEN]))

    def _roll_out(
        self, board: Integers, card: int, values: CellValues, groups: Groups, effort: Effort
    ) -> None:
        """Play games on from each group's cell, on the same cards, until one is surely the best.

        A cell's value is the mean of its rings of rollouts. The value that it had counts as one.
        """
        assert self._network is not None
        unseen = np.array([n for n in range(len(DECK)) if board[UNSEEN] >> n & 1 and n != card])
        turns, moves = min(effort.turns, int(board[BLANKS]).bit_count() - 1), effort.moves
        rings = {cells[0]: [values[cells[0]]] for cells in groups}
        while len(groups) > 1 and (moves := moves - len(groups) * len(unseen) * turns) >= 0:
            for cell, *_ in groups:
                self._watch.check()
                after, seed = after_move(board, cell, card), len(rings[cell])
                rings[cell].append(roll_out(self._network, self._desk, after, unseen, seed, turns))
            _revise(values, groups, [fmean(rings[cells[0]]) for cells in groups])
            best = rings[max((cells[0] for cells in groups), key=values.__getitem__)]
            groups = [cells for cells in groups if _may_be_best(rings[cells[0]], best, turns)]


def _may_be_best(rings: list[float], best: list[float], turns: int) -> bool:
    gaps = [theirs - ours for ours, theirs in zip(rings, best, strict=True)]
    gap = fmean(gaps)
    squares = math.fsum((each - gap) ** 2 for each in gaps)
    squares += _USUAL_RINGS * (_USUAL_SCATTER * turns) ** 2
    return gap <= _SURENESS * math.sqrt(squares / (len(gaps) - 1 + _USUAL_RINGS) / len(gaps))


def _close(
    values: CellValues, cells: Iterable[int], margin: float, likeness: Callable[[int], Hashable]
) -> Groups:
    """Those of the cells that are within a margin of the best."""
    least, close = max(values.values()) - margin, defaultdict(list)
    for cell in cells:
        if values[cell] >= least:
            close[likeness(cell)].append(cell)
    return list(close.values())


def _revise(values: CellValues, groups: Groups, found: list[float]) -> None:
    """Give the groups their new values. The other cells keep their gaps to the best."""
    shift = max(found) - max(values.values())
    for cell in values:
        values[cell] += shift
    for cells, value in zip(groups, found, strict=True):
        values.update(dict.fromkeys(cells, value))


def board_of(situation: Situation) -> Integers:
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


def after_move(board: Integers, cell: int, card: int) -> Integers:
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
    rate(network, new_desk(), board_of(situation), 23)
    roll_out(network, new_desk(), board_of(situation), np.array([23, 24]), 0, 1)
    deal_lines(new_desk(), False, 0, np.zeros((1, 1), np.int64))
