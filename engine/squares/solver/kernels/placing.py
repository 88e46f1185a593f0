"""Laying the closed rows and columns on the board so that the diagonals come out right.

The search treats empty rows as interchangeable, and empty columns too. Their order matters only
to the diagonals, so it is settled here, and a node with no good order is a dead end.
"""

from engine.cards import ALL_CARDS, SIDE
from engine.compiling import subroutine
from engine.squares.solver.kernels.state import DIAGONALS, LINES, Board, Cursor, Node

_NOWHERE = -1


@subroutine
def place_lines(board: Board, node: Node, cursor: Cursor) -> bool:
    """Whether the closed lines have an order that works. If so, it is in `cursor.position`."""
    count = 0
    for turn in range(2 * SIDE):
        # Rows and columns take turns, so that a clash shows early.
        line = SIDE - 1 - turn // 2 + SIDE * (turn % 2)
        cursor.position[line] = _NOWHERE
        if node.held[line]:
            cursor.order[count] = line
            count += 1
    turn = 0
    while 0 <= turn < count:
        turn += 1 if _move_on(board, node, cursor, turn) else -1
        cursor.work += 20
    return turn == count


@subroutine
def _move_on(board: Board, node: Node, cursor: Cursor, turn: int) -> bool:
    """Move a line to its next position that agrees with the lines before it, if there is one."""
    line = cursor.order[turn]
    for position in range(cursor.position[line] + 1, 2 * SIDE):
        if board.pool_lines[line] >> position & 1 and _agrees(board, node, cursor, turn, position):
            cursor.position[line] = position
            return True
    cursor.position[line] = _NOWHERE
    return False


@subroutine
def _agrees(board: Board, node: Node, cursor: Cursor, turn: int, position: int) -> bool:
    """A card where two lines cross must be in just those closed diagonals that pass the cell."""
    hand = node.held[cursor.order[turn]] & ALL_CARDS
    for other in cursor.order[:turn]:
        if cursor.position[other] == position:
            return False
        card = hand & node.held[other]
        cell = board.blanks[position] & board.blanks[cursor.position[other]]
        for diagonal in range(DIAGONALS * SIDE, LINES):
            held = node.held[diagonal]
            if held and bool(card & held) != bool(cell & board.blanks[diagonal]):
                return False
    return True
