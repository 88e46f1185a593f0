"""The search itself: take a candidate, explore what follows, then strike it out.

A candidate is struck from a node only once it is certain that no arrangement with it and that
node's closed lines beats the best score. That is a fact about the problem, and not about the
order of the search, so it holds for the candidate's mirror images too.
"""

import math

from engine.bits import is_one_suit, lowest_bit, popcount
from engine.cards import ALL_CARDS, CELLS, SIDE, SUIT_COUNT
from engine.compiling import kernel, subroutine
from engine.squares.hands import CATEGORIES, HIGH_CARD, ONE_PAIR, category_of
from engine.squares.solver.kernels.budget import budget_of, spend
from engine.squares.solver.kernels.caps import measure
from engine.squares.solver.kernels.placing import place_lines
from engine.squares.solver.kernels.plans import find_plan
from engine.squares.solver.kernels.state import (
    COLUMNS,
    DIAGONALS,
    FAMILIES,
    LINES,
    ROWS,
    Tree,
    family_lines,
)

PAUSED, FOUND, FINISHED = range(3)

_LONG_LIST = 1000
_WORK_PER_NODE = 300


@kernel
def explore(tree: Tree, best: int, work: int) -> int:
    """Go on searching for about this much work, and say why the search returned.

    After `FOUND`, the node just below the cursor is a whole arrangement that beats `best`.
    """
    cursor = tree.cursor
    if not tree.nodes[0].budget:  # never 0 once it is set
        _open_root(tree)
    cursor.work = 0
    while cursor.work < work:
        node = tree.nodes[cursor.depth]
        if node.open and _is_promising(tree, cursor.depth, best):
            pool, category = _choose_list(tree, cursor.depth)
            _take_head(tree, cursor.depth, pool, category)
            cursor.depth += 1
            continue
        if cursor.depth == 0:
            return FINISHED
        cursor.depth -= 1
        _strike_head(tree, cursor.depth, node.pool, node.category)
        if not node.open and node.points > best and place_lines(tree.board, node, cursor):
            return FOUND
    return PAUSED


@subroutine
def _take_head(tree: Tree, depth: int, pool: int, category: int) -> None:
    """Make the child in which one line of a pool holds the first candidate of a list."""
    board, nodes = tree.board, tree.nodes
    nodes[depth + 1] = nodes[depth]
    node = nodes[depth + 1]
    # A pool closes from its last line, so it is open for as long as its first line is.
    line, family = pool, pool // SIDE
    for other in range(pool, LINES):
        if (board.pool_lines[pool] & node.open) >> other & 1:
            line = other
    candidate = tree.hands[node.start[pool, category]]
    cards = candidate & ALL_CARDS
    node.pool, node.category, node.candidate = pool, category, candidate
    node.held[line] = candidate
    node.free = board.list_space * (depth + 1)
    node.open ^= 1 << line
    node.points += board.points[category]
    node.cap[family, category] -= 1  # the parent's cap counted this line too
    node.can_be_placed = not node.held[LINES - 2] | node.held[LINES - 1]
    for each in range(FAMILIES):
        node.measured[each] = 0
    for gap in range(1, SUIT_COUNT):  # twins stay so only if both or neither are in the line
        node.twins[gap] &= ~(cards ^ cards << gap)
    spend(node, family, cards | board.placed[line])
    node.budget = budget_of(board, node)
    tree.cursor.work += _WORK_PER_NODE


@subroutine
def _open_root(tree: Tree) -> None:
    """Score the lines that have no blanks, and measure every list."""
    board, root = tree.board, tree.nodes[0]
    for line in range(LINES):
        hand = board.placed[line]
        if popcount(hand) == SIDE:
            root.points += board.points[category_of(hand, is_one_suit(hand), board.ace_low)]
            spend(root, line // SIDE, hand)
    root.budget = budget_of(board, root)
    for family in range(FAMILIES):
        for category in range(CATEGORIES):
            root.cap[family, category] = SIDE
            measure(tree, 0, family, category)


@subroutine
def _is_promising(tree: Tree, depth: int, best: int) -> bool:
    """Whether a plan beats `best` even after the lists that it counts on are measured."""
    node = tree.nodes[depth]
    while find_plan(tree, node, best):
        if _plan_holds(tree, depth):
            if not node.can_be_placed:
                node.can_be_placed = place_lines(tree.board, node, tree.cursor)
            return bool(node.can_be_placed)
    return False


@subroutine
def _plan_holds(tree: Tree, depth: int) -> bool:
    """Measure the lists that the plan uses, until one falls short of it."""
    node, plan = tree.nodes[depth], tree.plan
    is_first = True
    for step in range(plan.length):
        if not plan.count[step]:
            continue
        family, category = plan.family[step], plan.category[step]
        is_measured = node.measured[family] >> category & 1
        if not is_measured and (is_first or not _is_filler(tree, depth, family, category)):
            measure(tree, depth, family, category)
            if node.cap[family, category] < plan.count[step]:
                return False
        is_first = False
    return True


@subroutine
def _is_filler(tree: Tree, depth: int, family: int, category: int) -> bool:
    """Whether these are long lists of common hands, which cost much to filter and tell little."""
    if category > ONE_PAIR:
        return False
    node = tree.nodes[depth]
    length = 0
    pools = tree.board.pools & node.open & family_lines(family)
    while pools:
        pool = lowest_bit(pools)
        pools &= pools - 1
        length += node.stop[pool, category] - node.start[pool, category]
    return length > _LONG_LIST


@subroutine
def _choose_list(tree: Tree, depth: int) -> tuple[int, int]:
    """The pool and category to branch on: of those in the plan, few choices for many points."""
    board, node, plan = tree.board, tree.nodes[depth], tree.plan
    chosen, lowest_cost = (0, 0), math.inf
    for step in range(plan.length):
        family, category = plan.family[step], plan.category[step]
        if not plan.count[step] or not node.measured[family] >> category & 1:
            continue
        gain = max(board.points[category] - board.points[HIGH_CARD], 0) + 0.01
        pools = board.pools & node.able[family, category]
        while pools:
            pool = lowest_bit(pools)
            pools &= pools - 1
            cost = node.choices[pool, category] / (gain * gain)
            if cost < lowest_cost:
                chosen, lowest_cost = (pool, category), cost
    return chosen


@subroutine
def _strike_head(tree: Tree, depth: int, pool: int, category: int) -> None:
    """Drop the first candidate of a list, now that everything below it has been explored."""
    node, family = tree.nodes[depth], pool // SIDE
    node.start[pool, category] += 1
    measure(tree, depth, family, category)
    # Transposing an empty board swaps rows with columns and keeps each diagonal. So until a
    # row or column is closed, what fails as one fails as the other.
    both = family_lines(ROWS) | family_lines(COLUMNS)
    if family != DIAGONALS and node.open & both == both and popcount(tree.board.remaining) == CELLS:
        mirror = SIDE - pool
        node.start[mirror, category] = node.start[pool, category]
        node.stop[mirror, category] = node.stop[pool, category]
        node.filtered_at[mirror, category] = depth
        measure(tree, depth, mirror // SIDE, category)
