"""Each line's candidates: listed by category, and kept in step with the lines that are closed.

With `loose_suits`, cards of one rank are twins: each is only "a seven", and becomes the seven
of hearts when a flush claims it. A flush is then listed once for each way to pick its twins.
"""

import numpy as np

from engine.bits import is_one_suit, lowest_bit, of_rank, popcount, ranks_of
from engine.cards import ALL_CARDS, ONE_RANK, ONE_SUIT, RANK_COUNT, SIDE, SUIT_COUNT
from engine.compiling import kernel, subroutine
from engine.squares.hands import CATEGORIES, SUIT_SHIFT, category_of, is_suited, suited_cards
from engine.squares.solver.kernels.records import Longs
from engine.squares.solver.kernels.state import DIAGONALS, Board, Node, Tree

_MOST_PATTERNS = 8568  # the ways to choose up to five of 13 ranks, with repeats


@kernel
def list_candidates(
    board: Board, line: int, loose_suits: bool, out: Longs, edges: Longs, offset: int
) -> int:
    """Write the candidates to `out`, and return how many there are.

    Category n runs from `edges[n]` to `edges[n + 1]`, counting from `offset`. Candidates with
    the same ranks stay together, lowest twins first, as `is_repeat` needs.
    """
    placed, remaining = board.placed[line], board.remaining
    patterns = np.empty(_MOST_PATTERNS, np.int64)
    makes = np.empty(_MOST_PATTERNS, np.int64)
    count = _list_patterns(remaining, SIDE - popcount(placed), patterns)
    for index in range(count):
        hand = patterns[index] | placed
        makes[index] = 1 << category_of(hand, False, board.ace_low)
        makes[index] |= 1 << category_of(hand, True, board.ace_low)
    end, edges[0] = 0, offset
    for category in range(CATEGORIES):
        for index in range(count - 1, -1, -1):
            if not makes[index] >> category & 1:
                continue
            if is_suited(category):
                end = _write_suited(remaining, placed, patterns[index], loose_suits, out, end)
            else:
                end = _write_unsuited(remaining, placed, patterns[index], loose_suits, out, end)
        edges[category + 1] = offset + end
    return end


@subroutine
def _list_patterns(remaining: int, size: int, patterns: Longs) -> int:
    """List each choice of `size` ranks once, made of the lowest twins, and return how many.

    Those with the scarcest ranks come last. The search takes them first, since striking them
    out soon leaves a rank with no candidate.
    """
    patterns[0] = 0
    count = 1
    for copies in range(SUIT_COUNT, 0, -1):
        for rank in range(RANK_COUNT):
            if popcount(of_rank(remaining, rank)) == copies:
                count = _add_rank(remaining & ONE_RANK << SUIT_COUNT * rank, size, patterns, count)
    kept = 0
    for index in range(count):
        patterns[kept] = patterns[index]
        kept += popcount(patterns[index]) == size
    return kept


@subroutine
def _add_rank(twins: int, size: int, patterns: Longs, count: int) -> int:
    end, group = count, 0
    while twins:
        group |= twins & -twins
        twins &= twins - 1
        for index in range(count):
            if popcount(patterns[index] | group) <= size:
                patterns[end] = patterns[index] | group
                end += 1
    return end


@subroutine
def _write_suited(
    remaining: int, placed: int, pattern: int, loose_suits: bool, out: Longs, end: int
) -> int:
    for suit in range(SUIT_COUNT):
        cards = ranks_of(pattern) << suit
        if cards & ~remaining == 0 and placed & ~(ONE_SUIT << suit) == 0:
            first = (pattern if loose_suits else cards) | suit << SUIT_SHIFT
            end = _write_variants(remaining if loose_suits else cards, first, out, end)
    return end


@subroutine
def _write_unsuited(
    remaining: int, placed: int, pattern: int, loose_suits: bool, out: Longs, end: int
) -> int:
    stop = _write_variants(remaining, pattern, out, end)
    if loose_suits and stop > end + 1:
        return stop
    # These cards are what they seem, so a flush among them is no high card or straight.
    for index in range(end, stop):
        out[end] = out[index]
        end += not is_one_suit(out[index] | placed)
    return end


@subroutine
def _write_variants(remaining: int, first: int, out: Longs, start: int) -> int:
    """Write `first`, then each set that differs from it only in twins, in rising order."""
    out[start] = first
    end = start + 1
    ranks = ranks_of(first & remaining)
    while ranks:
        twins = remaining & ONE_RANK << lowest_bit(ranks)
        ranks &= ranks - 1
        lowest, stop = first & twins, end
        other = lowest
        while other != twins:
            other = (other - twins) & twins  # the next subset
            if popcount(other) == popcount(lowest):
                for index in range(start, stop):
                    out[end] = out[index] ^ lowest ^ other
                    end += 1
    return end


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
