"""From a board to the masks and records that the kernels work on."""

import math
from collections.abc import Iterable

import numpy as np

from engine.cards import DECK, Card
from engine.categories import USUAL_ORDER
from engine.squares.kernels.hands import CATEGORIES, ONE_SUIT, SUITS
from engine.squares.kernels.listing import list_candidates
from engine.squares.kernels.records import Longs
from engine.squares.kernels.state import (
    CELLS,
    DIAGONALS,
    LINES,
    SIDE,
    Board,
    Cursor,
    Node,
    Plan,
    Tree,
)
from engine.squares.lines import scored_lines
from engine.squares.problem import BoardProblem

_NUMBERS = {card: number for number, card in enumerate(DECK)}


def encode_grid(cards: Iterable[Card]) -> Longs:
    return np.array([_NUMBERS[card] for card in cards], np.int64)


def decode_grid(grid: Longs) -> tuple[Card, ...]:
    return tuple(DECK[number] for number in grid.tolist())


def encode_board(problem: BoardProblem) -> Board:
    placed, blanks = [0] * LINES, [0] * LINES
    lines_through, lines_by_blanks = [0] * CELLS, [0] * (SIDE + 1)
    for line, cells in enumerate(scored_lines(problem.diagonals).values()):
        for cell in cells:
            lines_through[cell] |= 1 << line
            if card := problem.cells[cell]:
                placed[line] |= 1 << _NUMBERS[card]
            else:
                blanks[line] |= 1 << cell
        lines_by_blanks[blanks[line].bit_count()] |= 1 << line
    points = [problem.point_table[category] for category in USUAL_ORDER]
    remaining = _mask(problem.remaining)
    cards = remaining | _mask(filter(None, problem.cells))
    pool_lines = _pool_lines(lines_by_blanks[SIDE], is_empty=remaining == cards)

    board = Board.zero()
    board.points[:] = points
    board.best_first[:] = sorted(range(CATEGORIES), key=points.__getitem__)[::-1]
    board.ace_low = problem.ace_low
    board.cards, board.remaining = cards, remaining
    board.placed[:], board.blanks[:] = placed, blanks
    board.lines_through[:], board.lines_by_blanks[:] = lines_through, lines_by_blanks
    board.pool_lines[:] = pool_lines
    board.pools = sum({pool & -pool for line, pool in enumerate(pool_lines) if blanks[line]})
    board.crossing_flushes = _crossing_flushes(cards)
    return board


def plant_tree(board: Board, *, loose_suits: bool) -> Tree:
    """A search that has not begun. See `kernels.listing` for `loose_suits`."""
    nodes = Node.zeros(LINES + 1)
    root: Node = nodes[0]
    remaining, pools = int(board.remaining), int(board.pools)
    root.open = sum(board.lines_by_blanks[1:].tolist())
    if loose_suits:
        root.twins[1:] = [_twins(remaining, gap) for gap in range(1, SUITS)]

    placed = board.placed.tolist()
    ends = np.zeros((LINES, CATEGORIES + 1), np.int64)
    lists: dict[int, tuple[int, Longs]] = {}  # by the placed cards, so all empty lines share one
    listed = space = 0
    for pool in (line for line in range(LINES) if pools >> line & 1):
        if placed[pool] not in lists:
            # Each set of cards is listed once unsuited, and at most once in each suit.
            sets = math.comb(remaining.bit_count(), SIDE - placed[pool].bit_count())
            out = np.empty(sets * (1 + SUITS), np.int64)
            list_candidates(board, pool, loose_suits, out, ends[pool, 1:])
            lists[placed[pool]] = pool, out[: ends[pool, -1]]
            ends[pool] += listed
            listed = int(ends[pool, -1])
        first, candidates = lists[placed[pool]]
        ends[pool] = ends[first]
        space += len(candidates)
    root.start[:], root.stop[:] = ends[:, :-1], ends[:, 1:]

    board.list_space = space + 1  # filtering writes one place ahead
    hands = np.empty((space + 1) * len(nodes), np.int64)
    np.concatenate([candidates for _, candidates in lists.values()], out=hands[:listed])
    return Tree(board, nodes, hands, Plan.zero(), Cursor.zero())


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << _NUMBERS[card] for card in cards)


def _pool_lines(empty_lines: int, *, is_empty: bool) -> list[int]:
    """For each line, those that are interchangeable with it.

    Empty rows are, and so are empty columns. The diagonals are only if the whole board is empty,
    since it takes a mirror to swap them.
    """
    pools = []
    for line in range(LINES):
        family = line // SIDE
        alike = empty_lines & 0b11111 << SIDE * family
        is_pooled = alike >> line & 1 and (family != DIAGONALS or is_empty)
        pools.append(alike if is_pooled else 1 << line)
    return pools


def _twins(cards: int, gap: int) -> int:
    """The cards that have one of the same rank `gap` bits below them."""
    high_suits = ONE_SUIT * (0b1111 << gap & 0b1111)
    return cards & cards << gap & high_suits


def _crossing_flushes(cards: int) -> int:
    """How many flushes the longest suit can make.

    Two lines share one card at most, so two flushes need 9 cards, three 12, and four 14.
    """
    longest = max((cards & ONE_SUIT << suit).bit_count() for suit in range(SUITS))
    return 1 + (longest >= 9) + (longest >= 12)
