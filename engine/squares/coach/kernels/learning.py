"""Self-play: play a game, then move the value of each of its positions towards what followed."""

from typing import NamedTuple

import numpy as np

from engine.bits import is_one_suit, lowest_bit, popcount
from engine.cards import CELLS, DECK, SIDE
from engine.compiling import kernel, subroutine
from engine.squares.coach.kernels.boards import (
    BLANKS,
    BOARD_SIZE,
    CELLS_OF,
    STRAIGHT_LINES,
    UNSEEN,
    clear,
    nth_bit,
    random,
    toggle,
)
from engine.squares.coach.kernels.features import FEATURE_COUNT, FEATURES, SHAPE
from engine.squares.coach.kernels.luck import guess_luck, learn_luck
from engine.squares.coach.kernels.network import (
    ACROSS,
    ACTIVE,
    ALONG,
    BOARD_FEATURES,
    CONTEXT_HEADS,
    CONTEXTS,
    COUNT,
    INPUTS,
    LINKED,
    MESSAGE,
    NO_CARD,
    OWN,
    PAIRED_FEATURES,
    PARTS,
    SHAPE_HEADS,
    SPARE,
    TURN_HEADS,
    Desk,
    Network,
    Values,
    evaluate,
    head,
    rate_cells,
    survey,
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
    times,
    total,
    where_positive,
)
from engine.squares.hands import category_of

# How a game is played. The coach must also judge positions that it would never reach itself.
_STYLES = 16
_RANDOM_OPENING, _CARELESS, _UNSURE, _DEAD_CARDS, _EARNEST = 0, 2, 3, 9, 10
_MOST_DEAD = len(DECK) - CELLS
_DOUBT = 0.1
#: Larger errors come only while the network is far out, when a full step could throw it further.
_MOST_ERROR = 2.0

RATE, STEEPNESS = range(2)
GAMES, SCORES = range(2)


class Pace(NamedTuple):
    """How fast to learn.

    `rows` has each row's `RATE`, and gathers its `STEEPNESS`: the sum of the squared slopes of the
    value along that row. `trace` is the lambda of TD(lambda).
    """

    rows: Floats
    scalars: float
    omens: float
    trace: float


class Tally(NamedTuple):
    """What the games came to.

    `earnest` has the number of `GAMES` with no move made at random, and the sum of their `SCORES`
    less luck. `fates` counts, for each shape of line, the categories that such lines ended as.
    """

    earnest: Values
    fates: Integers


class _Record(NamedTuple):
    """For each turn: the card and its cell; the value of that cell, and of the best."""

    cards: Integers
    cells: Integers
    chosen: Values
    best: Values


@kernel
def self_play(
    network: Network, desk: Desk, pace: Pace, seed: int, first: int, last: int, tally: Tally
) -> None:
    """Learn from the games numbered `first` up to `last` in the stream of `seed`."""
    board = np.empty(BOARD_SIZE, np.int64)
    cards, cells = np.empty(CELLS, np.int64), np.empty(CELLS, np.int64)
    record = _Record(cards, cells, np.empty(CELLS), np.empty(CELLS))
    for game in range(first, last):
        _play(network, desk, board, record, random(seed, game), game % _STYLES)
        score = _learn(network, desk, pace, board, record, tally.fates)
        if game % _STYLES >= _EARNEST:
            tally.earnest[GAMES] += 1
            tally.earnest[SCORES] += score


@subroutine
def _play(
    network: Network, desk: Desk, board: Integers, record: _Record, seed: int, style: int
) -> None:
    clear(board)
    whims = random(seed, CELLS)
    if style == _DEAD_CARDS:
        most = _MOST_DEAD if whims % 2 else SIDE
        for index in range(1 + random(whims, 0) % most):
            board[UNSEEN] ^= 1 << nth_bit(board[UNSEEN], random(whims, 1 + index))
    for turn in range(CELLS):
        card = nth_bit(board[UNSEEN], random(seed, turn))
        cell = best = rate_cells(network, desk, board, card)
        whim = random(whims, turn)
        if style < _CARELESS:
            if turn <= whims % (CELLS - 3):
                cell = nth_bit(board[BLANKS], whim)
        elif style == _CARELESS:
            if whim % 4 == 0:
                cell = nth_bit(board[BLANKS], whim // 4)
        elif style < _DEAD_CARDS and whim % 4 == 0:
            cell = _nearly_best(desk.values, board[BLANKS], whim)
        record.cards[turn], record.cells[turn] = card, cell
        record.chosen[turn], record.best[turn] = desk.values[cell], desk.values[best]
        toggle(board, cell, card)


@subroutine
def _nearly_best(values: Values, blanks: int, seed: int) -> int:
    """The best blank, once each value is blurred a little."""
    best_cell, best = lowest_bit(blanks), -1e9
    while blanks:
        cell = lowest_bit(blanks)
        blanks &= blanks - 1
        value = values[cell] + 2 * _DOUBT * (random(seed, cell) % 1024) / 1024
        if value > best:
            best_cell, best = cell, value
    return best_cell


@subroutine
def _learn(
    network: Network, desk: Desk, pace: Pace, board: Integers, record: _Record, fates: Integers
) -> float:
    """Take the moves back, learning from each position. Return the score less luck."""
    endings = 0  # four bits for each line
    for line in range(network.lines):
        endings |= category_of(board[line], is_one_suit(board[line]), network.ace_low) << 4 * line
    score = target = record.chosen[CELLS - 1]
    for turn in range(CELLS - 1, -1, -1):
        card, best = record.cards[turn], record.best[turn]
        toggle(board, record.cells[turn], card)
        blanks, unseen = board[BLANKS], board[UNSEEN]
        survey(network, desk, board, NO_CARD)
        value = evaluate(network, desk, blanks, unseen, 0)
        luck = guess_luck(network, desk, blanks, unseen, card)
        learn_luck(network, desk, blanks, card, pace.omens * (best - value - luck))
        # What followed a move that was not the best says nothing of best play.
        surprise = target - best if record.chosen[turn] == best else 0.0
        target = best - luck + pace.trace * surprise
        _descend(network, desk, pace, blanks, min(max(target - value, -_MOST_ERROR), _MOST_ERROR))
        score -= luck
        for index in range(desk.notes[ACTIVE, COUNT]):
            line = desk.notes[ACTIVE, index]
            fates[desk.notes[line, SHAPE], endings >> 4 * line & 15] += 1
    return float(score)


@subroutine
def _descend(network: Network, desk: Desk, pace: Pace, blanks: int, error: float) -> None:
    """One step of gradient descent, on the board that was evaluated last."""
    vectors, notes, sums, rows = network.vectors, desk.notes, desk.sums, pace.rows
    turn, count, nothing = CELLS - popcount(blanks), notes[ACTIVE, COUNT], spread(0)
    of_rows, of_columns = load(sums, CONTEXTS), load(sums, CONTEXTS + 1)
    weights = load(vectors, CONTEXT_HEADS + turn)
    units = add(larger(of_rows, nothing), larger(of_columns, nothing))
    _nudge(vectors, rows, CONTEXT_HEADS + turn, units, _norm(units), error)
    # From here on, `of_rows`, `of_columns` and the spare rows are slopes of the value.
    of_rows, of_columns = where_positive(of_rows, weights), where_positive(of_columns, weights)
    all_units = nothing
    for index in range(count):
        line = notes[ACTIVE, index]
        slope = where_positive(load(sums, INPUTS + line), head(vectors, notes, line, turn))
        store(sums, SPARE + line, slope)
        if line < SIDE:
            of_rows = add(of_rows, slope)
        elif line < STRAIGHT_LINES:
            of_columns = add(of_columns, slope)
        else:
            half = times(slope, spread(0.5))
            of_rows, of_columns = add(of_rows, half), add(of_columns, half)
    steepness = (_norm(of_rows) + _norm(of_columns)) / 2

    for index in range(count):
        line = notes[ACTIVE, index]
        units = larger(load(sums, INPUTS + line), nothing)
        all_units = add(all_units, units)
        _nudge(vectors, rows, SHAPE_HEADS + notes[line, SHAPE], units, _norm(units), error)
        own, message = load(sums, SPARE + line), nothing
        own_steepness = _norm(own)
        for other_index in range(count):
            other = notes[ACTIVE, other_index]
            if other != line:
                _nudge(vectors, rows, notes[LINKED + line, other], own, own_steepness, error)
                if CELLS_OF[line] & CELLS_OF[other] & blanks:
                    message = add(message, load(sums, SPARE + other))
        if line < STRAIGHT_LINES:
            along, across = (of_rows, of_columns) if line < SIDE else (of_columns, of_rows)
        else:
            along, across = nothing, add(of_rows, of_columns)
        message_steepness = _norm(message)
        for place in range(notes[line, FEATURE_COUNT]):
            feature = notes[line, FEATURES + place]
            network.scalars[feature] += pace.scalars * error
            _nudge(vectors, rows, feature * PARTS + OWN, own, own_steepness, error)
            _nudge(vectors, rows, feature * PARTS + MESSAGE, message, message_steepness, error)
            _nudge(vectors, rows, feature * PARTS + ALONG, along, steepness, error)
            _nudge(vectors, rows, feature * PARTS + ACROSS, across, steepness, error)
    _nudge(vectors, rows, TURN_HEADS + turn, all_units, _norm(all_units), error)

    for index in range(notes[BOARD_FEATURES, COUNT]):
        row, direction = notes[BOARD_FEATURES, index], index % 2
        if index < PAIRED_FEATURES:
            _nudge(vectors, rows, row + direction, of_rows, steepness, error)
            _nudge(vectors, rows, row + 1 - direction, of_columns, steepness, error)
        else:
            _nudge(vectors, rows, row, add(of_rows, of_columns), 2 * steepness, error)


@subroutine
def _nudge(
    vectors: Floats, rows: Floats, row: int, slope: Vector, steepness: float, error: float
) -> None:
    rows[row, STEEPNESS] += steepness
    store(vectors, row, add(load(vectors, row), times(slope, spread(rows[row, RATE] * error))))


@subroutine
def _norm(vector: Vector) -> float:
    return float(total(times(vector, vector)))
