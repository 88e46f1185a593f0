"""From a board to the masks and records that the kernels work on."""

import math
from collections.abc import Iterable

import numpy as np

from engine.cards import CELLS, DECK, ONE_SUIT, SIDE, SUIT_COUNT, Card, mask_of
from engine.squares.hands import CATEGORIES
from engine.squares.problem import BoardProblem
from engine.squares.solver.kernels.candidates import list_candidates
from engine.squares.solver.kernels.records import Longs
from engine.squares.solver.kernels.state import (
    DIAGONALS,
    LINES,
    Board,
    Cursor,
    Node,
    Plan,
    Tree,
    family_lines,
)


def encode_grid(cards: Iterable[Card]) -> Longs:
    return np.array([card.number for card in cards], np.int64)


def decode_grid(grid: Longs) -> tuple[Card, ...]:
    return tuple(DECK[number] for number in grid.tolist())


def encode_board(problem: BoardProblem) -> Board:
    placed, blanks = [0] * LINES, [0] * LINES
    lines_through, lines_by_blanks = [0] * CELLS, [0] * (SIDE + 1)
    for line, cells in enumerate(problem.scoring.lines.values()):
        for cell in cells:
            lines_through[cell] |= 1 << line
            if card := problem.cells[cell]:
                placed[line] |= 1 << card.number
            else:
                blanks[line] |= 1 << cell
        lines_by_blanks[blanks[line].bit_count()] |= 1 << line
    points = problem.scoring.worths
    remaining = mask_of(problem.remaining)
    cards = remaining | mask_of(problem.position.cards)
    pool_lines = _pool_lines(lines_by_blanks[SIDE], is_empty=remaining == cards)

    board = Board.zero()
    board.points[:] = points
    board.best_first[:] = sorted(range(CATEGORIES), key=points.__getitem__)[::-1]
    board.ace_low = problem.scoring.ace_low
    board.cards, board.remaining = cards, remaining
    board.placed[:], board.blanks[:] = placed, blanks
    board.lines_through[:], board.lines_by_blanks[:] = lines_through, lines_by_blanks
    board.pool_lines[:] = pool_lines
    board.pools = sum({pool & -pool for line, pool in enumerate(pool_lines) if blanks[line]})
    board.crossing_flushes = _crossing_flushes(cards)
    return board


def plant_tree(board: Board, *, loose_suits: bool) -> Tree:
    """A search that has not begun. See `kernels.candidates` for `loose_suits`."""
    nodes = Node.zeros(LINES + 1)
    root: Node = nodes[0]
    root.open = sum(board.lines_by_blanks[1:].tolist())
    if loose_suits:
        root.twins[1:] = [_twins(int(board.remaining), gap) for gap in range(1, SUIT_COUNT)]
    lists, edges = _list_pools(board, loose_suits)
    root.start[:], root.stop[:] = edges[:, :-1], edges[:, 1:]

    # Each depth has room for all of the root's lists, and one more place, as filtering writes
    # ahead. Most of that is never touched, and so takes no memory.
    board.list_space = (edges[:, -1] - edges[:, 0]).sum() + 1
    hands = np.empty(board.list_space * len(nodes), np.int64)
    np.concatenate(lists, out=hands[: edges.max()])
    return Tree(board, nodes, hands, Plan.zero(), Cursor.zero())


def _list_pools(board: Board, loose_suits: bool) -> tuple[list[Longs], Longs]:
    """The candidates, and the edges of each pool's categories when they are laid end to end."""
    cards, pools = int(board.remaining).bit_count(), int(board.pools)
    lists, listed = [], 0
    edges = np.zeros((LINES, CATEGORIES + 1), np.int64)
    first_with: dict[int, int] = {}  # by the placed cards, so that all empty lines share a list
    for pool, placed in enumerate(board.placed.tolist()):
        if not pools >> pool & 1:
            continue
        if (first := first_with.setdefault(placed, pool)) != pool:
            edges[pool] = edges[first]
            continue
        # Each set of cards is listed once unsuited, and at most once in each suit.
        out = np.empty(math.comb(cards, SIDE - placed.bit_count()) * (1 + SUIT_COUNT), np.int64)
        count = list_candidates(board, pool, loose_suits, out, edges[pool], listed)
        lists.append(out[:count])
        listed += count
    return lists, edges


def _pool_lines(empty_lines: int, *, is_empty: bool) -> list[int]:
    """For each line, those that are interchangeable with it.

    Empty rows are, and so are empty columns. The diagonals are only if the whole board is empty,
    since it takes a mirror to swap them.
    """
    pools = []
    for line in range(LINES):
        family = line // SIDE
        alike = empty_lines & family_lines(family)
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
    longest = max((cards & ONE_SUIT << suit).bit_count() for suit in range(SUIT_COUNT))
    return 1 + (longest >= 9) + (longest >= 12)
