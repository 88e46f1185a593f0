"""The learned value of a position: the final score to expect, with a card just placed.

Every unfinished line is a node with 64 hidden units. Its input is a sum of rows of one table:
rows for its own features, a row for how it overlaps each other line, a message from each line that
it crosses at a blank, and the context of its direction. A context sums over all lines and over the
features of the whole board, and is a node too. The value is a weighted sum of the nodes' positive
units, a scalar for each feature, and the points of the finished lines.

A card can change only the lines through its cell. So `survey` describes each line twice, as it is
and with the card, in two *slots*, and `evaluate` then picks the slots for a cell.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bits import is_one_suit, lowest_bit, popcount
from engine.cards import CELLS, DECK, ONE_SUIT, RANK_COUNT, SIDE, SUIT_COUNT
from engine.compiling import subroutine
from engine.squares.coach.kernels.boards import (
    BLANKS,
    CELLS_OF,
    LINES,
    LINES_OF,
    STRAIGHT_LINES,
    UNSEEN,
)
from engine.squares.coach.kernels.features import (
    BY_DIAGONAL,
    FACTS,
    FEATURE_COUNT,
    FEATURES,
    LINE_FEATURES,
    LINKS,
    MATES,
    SHAPE,
    SHAPES,
    SIZE,
    STAGES,
    SUITERS,
    WELCOME,
    add_feature,
    describe,
    link,
    overlap,
    rank_counts,
    wanted_runners,
)
from engine.squares.coach.kernels.vectors import (
    Floats,
    Integers,
    Vector,
    add,
    larger,
    load,
    spread,
    store,
    table,
    times,
    total,
)
from engine.squares.hands import category_of

Values = NDArray[np.float64]

NO_CARD = NO_CELL = -1
SLOTS = 2 * LINES
_DECK = len(DECK)
# By slot. Looking these up is quicker than dividing.
_LINE_OF = np.arange(SLOTS) % LINES
_CELLS_OF, _DIRECTION_OF = CELLS_OF[_LINE_OF], _LINE_OF // SIDE

# Each feature of a line has four rows: for the line itself, for the lines that it crosses, and for
# the contexts of its own direction and of the other.
OWN, MESSAGE, ALONG, ACROSS = range(4)
PARTS = 4

_SIZES = RANK_COUNT + 1
_DEMANDS = 2 * 3 * 7 * _SIZES
# Where each family of rows begins. Those from `_BY_DEMAND` to `_BY_TURN` come in pairs, for along
# and across. The heads weigh the hidden units.
(
    _BY_LINE,
    BY_LINK,
    _BY_DEMAND,
    _BY_UNWANTED,
    _BY_TURN,
    _BY_HOMELESS,
    _BY_DECK,
    _BY_DEAD,
    SHAPE_HEADS,
    TURN_HEADS,
    CONTEXT_HEADS,
    ROWS,
) = accumulate(
    (
        LINE_FEATURES * PARTS,
        LINKS,
        2 * _DEMANDS,
        2 * STAGES * 27,
        CELLS + 1,
        STAGES * 27,
        _SIZES * _SIZES,
        STAGES * 10,
        SHAPES,
        CELLS + 1,
        CELLS + 1,
    ),
    initial=0,
)

# The rows of `Desk.sums` after the slots' parts: each line's input, then the two contexts.
INPUTS = SLOTS * PARTS
CONTEXTS = INPUTS + LINES
SPARE = CONTEXTS + 2
# The rows of `Desk.notes`: the slots' facts, the link between each two slots, then single lists.
LINKED = SLOTS
ACTIVE = LINKED + SLOTS
BOARD_FEATURES = ACTIVE + 1
COUNT = SLOTS  # the place of a list's length
PAIRED_FEATURES = 2 * (SUIT_COUNT + 1)

#: Values are rounded to this step, so that their sums do not depend on the order of the terms.
_STEP = 2.0**-24


class Network(NamedTuple):
    """The weights, and the scoring that they are for. `points` are in the network's own unit.

    The first `lines` lines score. Only the first `nodes` have hidden units: the others add just
    the scalar for a diagonal of their shape.
    """

    vectors: Floats
    scalars: Floats
    omens: Floats
    points: Floats
    ace_low: bool
    lines: int
    nodes: int


class Desk(NamedTuple):
    """Room to work in, for one thread."""

    notes: Integers
    sums: Floats
    worths: Values
    values: Values


def new_desk() -> Desk:
    notes = np.zeros((BOARD_FEATURES + 1, max(FACTS, COUNT + 1)), np.int64)
    return Desk(notes, table(SPARE + 2 * LINES + 2), np.zeros(SLOTS), np.zeros(CELLS))


@subroutine
def rate_cells(network: Network, desk: Desk, board: Integers, card: int) -> int:
    """Fill `desk.values` with the value of each blank for `card`, and return the best blank."""
    survey(network, desk, board, card)
    blanks, unseen = board[BLANKS], board[UNSEEN] ^ 1 << card
    values, best = desk.values, NO_CELL
    empty_row = empty_column = SIDE
    if network.lines == STRAIGHT_LINES:
        for line in range(SIDE - 1, -1, -1):
            empty_row = empty_row if board[line] else line
            empty_column = empty_column if board[SIDE + line] else line
    rest = blanks
    while rest:
        cell = lowest_bit(rest)
        rest &= rest - 1
        row, column = cell // SIDE, cell % SIDE
        if row > empty_row and not board[row]:
            values[cell] = values[empty_row * SIDE + column]
        elif column > empty_column and not board[SIDE + column]:
            values[cell] = values[row * SIDE + empty_column]
        else:
            values[cell] = evaluate(network, desk, blanks ^ 1 << cell, unseen, LINES_OF[cell])
            if best == NO_CELL or values[cell] > values[best]:
                best = cell
    return best


@subroutine
def survey(network: Network, desk: Desk, board: Integers, card: int) -> None:
    """Fill the slots for a board, and for `card` on it unless that is `NO_CARD`."""
    drawn = 0 if card == NO_CARD else 1 << card
    blanks, unseen = board[BLANKS], board[UNSEEN] ^ drawn
    stage = (CELLS - popcount(blanks) + popcount(drawn)) // 3
    notes, open_slots = desk.notes, 0
    for slot in range(SLOTS if drawn else LINES):
        line = _LINE_OF[slot]
        if line >= network.lines or (slot >= LINES and not blanks & CELLS_OF[line]):
            continue
        held = board[line] if slot < LINES else board[line] | drawn
        if popcount(held) == SIDE:
            category = category_of(held, is_one_suit(held), network.ace_low)
            desk.worths[slot] = network.points[category]
            continue
        describe(notes, slot, held, unseen, stage, network.ace_low)
        if line >= network.nodes:
            notes[slot, FEATURE_COUNT] = 0
        else:
            open_slots |= 1 << slot
        if line >= STRAIGHT_LINES:
            add_feature(notes, slot, BY_DIAGONAL + notes[slot, SHAPE])
        desk.worths[slot] = _embed(network.vectors, network.scalars, notes, desk.sums, slot)
    _link_slots(notes, open_slots, blanks)


@subroutine
def _embed(vectors: Floats, scalars: Floats, notes: Integers, sums: Floats, slot: int) -> float:
    own = message = along = across = spread(0)
    worth = 0.0
    for index in range(notes[slot, FEATURE_COUNT]):
        feature = notes[slot, FEATURES + index]
        worth += scalars[feature]
        own = add(own, load(vectors, feature * PARTS + OWN))
        message = add(message, load(vectors, feature * PARTS + MESSAGE))
        along = add(along, load(vectors, feature * PARTS + ALONG))
        across = add(across, load(vectors, feature * PARTS + ACROSS))
    store(sums, slot * PARTS + OWN, own)
    store(sums, slot * PARTS + MESSAGE, message)
    store(sums, slot * PARTS + ALONG, along)
    store(sums, slot * PARTS + ACROSS, across)
    return worth


@subroutine
def _link_slots(notes: Integers, slots: int, blanks: int) -> None:
    while slots:
        one = lowest_bit(slots)
        slots &= slots - 1
        others, cells = slots, _CELLS_OF[one] & blanks
        while others:
            other = lowest_bit(others)
            others &= others - 1
            # Two lines that both have the card have it in the cell where they cross.
            cross = one < LINES and cells & _CELLS_OF[other] != 0
            how = overlap(notes, one, other, cross)
            notes[LINKED + one, other] = BY_LINK + link(notes, one, other, how)
            notes[LINKED + other, one] = BY_LINK + link(notes, other, one, how)


@subroutine
def evaluate(network: Network, desk: Desk, blanks: int, unseen: int, changed: int) -> float:
    """The value of the surveyed board, with the card in the lines of the mask `changed`.

    `blanks` and `unseen` are as they stand after that. The desk keeps what learning needs.
    """
    vectors, notes, sums = network.vectors, desk.notes, desk.sums
    value, count, active = 0.0, 0, 0
    for line in range(network.lines):
        slot = line + LINES * (changed >> line & 1)
        value += _rounded(desk.worths[slot])
        notes[ACTIVE, count] = slot
        is_active = line < network.nodes and blanks & CELLS_OF[line] != 0
        count, active = count + is_active, active | is_active << line
    notes[ACTIVE, COUNT] = count
    if not count:
        return value
    turn = CELLS - popcount(blanks)
    _describe_board(notes, blanks, unseen)
    of_rows, of_columns = _contexts(vectors, notes, sums)
    store(sums, CONTEXTS, of_rows)
    store(sums, CONTEXTS + 1, of_columns)
    nothing = spread(0)
    units = add(larger(of_rows, nothing), larger(of_columns, nothing))
    value += _rounded(total(times(units, load(vectors, CONTEXT_HEADS + turn))))
    for index in range(count):
        slot = notes[ACTIVE, index]
        line = _LINE_OF[slot]
        if line < STRAIGHT_LINES:
            inputs = load(sums, CONTEXTS + line // SIDE)
        else:
            inputs = times(add(of_rows, of_columns), spread(0.5))
        inputs = add(inputs, load(sums, slot * PARTS + OWN))
        cells, others, links = CELLS_OF[line] & blanks, active ^ 1 << line, notes[LINKED + slot]
        while others:
            other_line = lowest_bit(others)
            others &= others - 1
            other = other_line + LINES * (changed >> other_line & 1)
            inputs = add(inputs, load(vectors, links[other]))
            if cells & CELLS_OF[other_line]:
                inputs = add(inputs, load(sums, other * PARTS + MESSAGE))
        store(sums, INPUTS + line, inputs)
        value += _rounded(total(times(larger(inputs, nothing), head(vectors, notes, slot, turn))))
    return value


@subroutine
def head(vectors: Floats, notes: Integers, slot: int, turn: int) -> Vector:
    """The weights of a line's hidden units."""
    weights: Vector = add(
        load(vectors, SHAPE_HEADS + notes[slot, SHAPE]), load(vectors, TURN_HEADS + turn)
    )
    return weights


@subroutine
def _contexts(vectors: Floats, notes: Integers, sums: Floats) -> tuple[Vector, Vector]:
    shared = spread(0)
    for index in range(PAIRED_FEATURES, notes[BOARD_FEATURES, COUNT]):
        shared = add(shared, load(vectors, notes[BOARD_FEATURES, index]))
    of_rows = of_columns = shared
    for index in range(PAIRED_FEATURES):
        row, direction = notes[BOARD_FEATURES, index], index % 2
        of_rows = add(of_rows, load(vectors, row + direction))
        of_columns = add(of_columns, load(vectors, row + 1 - direction))
    for index in range(notes[ACTIVE, COUNT]):
        slot = notes[ACTIVE, index]
        direction = _DIRECTION_OF[slot]
        of_rows = add(of_rows, load(sums, slot * PARTS + (ALONG if direction == 0 else ACROSS)))
        of_columns = add(
            of_columns, load(sums, slot * PARTS + (ALONG if direction == 1 else ACROSS))
        )
    return of_rows, of_columns


@subroutine
def _describe_board(notes: Integers, blanks: int, unseen: int) -> None:
    """List the rows for the whole board: those in pairs, by direction in turn, then the others."""
    turn = CELLS - popcount(blanks)
    stage, count = turn // 3, notes[ACTIVE, COUNT]
    for direction in range(2):
        # Sixteen bits for each suit: its single cards, its flush draws, and the cards they need.
        demands = wanted = 0
        for index in range(count):
            slot = notes[ACTIVE, index]
            if _DIRECTION_OF[slot] == direction:
                size, suiters = notes[slot, SIZE], notes[slot, SUITERS]
                demand = 1 if size == 1 else 1 << 4 | SIDE - size << 8
                demands += (demand if suiters else 0) << 16 * (lowest_bit(suiters) % SUIT_COUNT)
                wanted |= notes[slot, MATES] | wanted_runners(notes, slot)
                wanted |= suiters if size > 1 else 0
        for suit in range(SUIT_COUNT):
            demand = demands >> 16 * suit
            lines = 3 * min(demand & 15, 1) + min(demand >> 4 & 15, 2)
            left = popcount(unseen & ONE_SUIT << suit)
            feature = (lines * 7 + min(demand >> 8 & 255, 6)) * _SIZES + left
            notes[BOARD_FEATURES, 2 * suit + direction] = _BY_DEMAND + 2 * feature
        feature = stage * 27 + popcount(unseen & ~wanted) // 2
        notes[BOARD_FEATURES, 2 * SUIT_COUNT + direction] = _BY_UNWANTED + 2 * feature
    counts = rank_counts(unseen)
    fours, threes = popcount(counts >> 2 & ONE_SUIT), popcount(counts & counts >> 1 & ONE_SUIT)
    homeless = popcount(unseen & ~_housed(notes, blanks))
    dead = _DECK - turn - popcount(unseen)
    notes[BOARD_FEATURES, PAIRED_FEATURES] = _BY_TURN + turn
    notes[BOARD_FEATURES, PAIRED_FEATURES + 1] = _BY_HOMELESS + stage * 27 + (homeless + 1) // 2
    notes[BOARD_FEATURES, PAIRED_FEATURES + 2] = _BY_DECK + fours * _SIZES + threes
    notes[BOARD_FEATURES, PAIRED_FEATURES + 3] = _BY_DEAD + stage * 10 + (dead + 2) // 3
    notes[BOARD_FEATURES, COUNT] = PAIRED_FEATURES + 4


@subroutine
def _housed(notes: Integers, blanks: int) -> int:
    """The cards that both the row and the column of some blank would welcome."""
    housed = rows = 0
    count = notes[ACTIVE, COUNT]
    for index in range(count):
        slot = notes[ACTIVE, index]
        line = _LINE_OF[slot]
        if line < SIDE:
            rows += 1
        elif line < STRAIGHT_LINES:
            by_rows = 0
            for row_index in range(rows):
                row = notes[ACTIVE, row_index]
                is_blank = blanks >> SIDE * _LINE_OF[row] + line - SIDE & 1
                by_rows |= notes[row, WELCOME] & -is_blank
            housed |= by_rows & notes[slot, WELCOME]
    return housed


@subroutine
def _rounded(value: float) -> float:
    return float(np.rint(value / _STEP) * _STEP)
