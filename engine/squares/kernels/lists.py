"""Keeping each pool's candidates in step with the lines that are closed."""

from engine.bits import popcount, ranks_of
from engine.cards import ALL_CARDS, SIDE
from engine.compiling import subroutine
from engine.squares.kernels.hands import SUIT_SHIFT, is_suited, suited_cards
from engine.squares.kernels.state import DIAGONALS, Board, Node, Tree


@subroutine
def update_list(tree: Tree, depth: int, pool: int, category: int) -> None:
    """Filter a list down to this depth. Each ancestor keeps its share, for its other children."""
    for level in range(tree.nodes[depth].filtered_at[pool, category] + 1, depth + 1):
        parent, node = tree.nodes[level - 1], tree.nodes[level]
        start, stop = parent.start[pool, category], parent.stop[pool, category]
        shared = _shared_blanks(tree.board, node.pool, pool)
        used, end = node.candidate & ALL_CARDS, node.free
        both_suited = is_suited(category) and is_suited(node.category)
        for index in range(start, stop):
            candidate = tree.hands[index]
            tree.hands[end] = candidate
            # Two lines share just as many remaining cards as blank cells.
            fits = popcount(candidate & used) == shared
            if both_suited:
                fits &= _suits_agree(candidate, node.candidate)
            end += fits
        node.start[pool, category] = node.free
        node.stop[pool, category] = node.free = end
        node.filtered_at[pool, category] = level
        tree.cursor.work += stop - start


@subroutine
def is_repeat(node: Node, candidate: int) -> bool:
    """Whether a candidate takes a card but leaves out a lower twin of it.

    Swapping twins that lie in the same closed lines changes nothing. So such a candidate leads
    to the same scores as the one with the lowest twins, which comes before it in the list.
    """
    twins = node.twins
    below = (candidate & twins[1]) >> 1 | (candidate & twins[2]) >> 2 | (candidate & twins[3]) >> 3
    return bool(below & ~candidate)


@subroutine
def _shared_blanks(board: Board, pool: int, other: int) -> int:
    """How many blanks two different lines have in common, one from each pool."""
    if pool == other:
        return 1 if pool // SIDE == DIAGONALS else 0
    return popcount(board.blanks[pool] & board.blanks[other])


@subroutine
def _suits_agree(candidate: int, other: int) -> bool:
    """Whether two flushes claim the same card just where they hold the same twin."""
    shared = ranks_of(candidate & other & ALL_CARDS) << (candidate >> SUIT_SHIFT)
    return suited_cards(candidate) & suited_cards(other) == shared
