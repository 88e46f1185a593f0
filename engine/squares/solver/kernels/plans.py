"""The bound of a node: the best plan for its open lines.

A plan says only how many lines of each family make each category. It must keep within the caps,
the budget of groups and the rule for flushes that cross. Every real arrangement keeps within
them too, so where no plan beats the best score, no arrangement does.
"""

from engine.bits import popcount
from engine.cards import SIDE
from engine.compiling import kernel, subroutine
from engine.squares.hands import is_suited
from engine.squares.solver.kernels.budget import cost_of, is_overspent
from engine.squares.solver.kernels.caps import lines_filled
from engine.squares.solver.kernels.state import (
    COLUMNS,
    DIAGONALS,
    FAMILIES,
    ROWS,
    STEPS,
    Board,
    Node,
    Plan,
    Tree,
    family_lines,
)

_IMPOSSIBLE = -(1 << 50)
_END = STEPS  # follows each family's last step


@kernel
def upper_bound(tree: Tree, best: int) -> int:
    """The most that any arrangement scores, given that those ruled out so far score `best`."""
    while find_plan(tree, tree.nodes[0], best):
        best = tree.plan.points
    return best


@subroutine
def find_plan(tree: Tree, node: Node, best: int) -> bool:
    """Whether some plan scores more than `best`. If so, it is left in `tree.plan`."""
    board, plan = tree.board, tree.plan
    _lay_out_steps(board, node, plan)
    tree.cursor.work += 20 * plan.length
    if plan.bound[0] <= best:
        return False
    # Backtrack over the steps, trying the largest counts first.
    step = 0
    plan.count[0] = _most_at(plan, step) + 1
    while step >= 0:
        tree.cursor.work += 5
        plan.count[step] -= 1
        if plan.count[step] < 0:
            step -= 1
        elif _take_step(board, plan, step, best):
            step += 1
            if not plan.left[step]:
                plan.length, plan.points = step, plan.bound[step]
                return True
            plan.count[step] = _most_at(plan, step) + 1
    return False


@subroutine
def _lay_out_steps(board: Board, node: Node, plan: Plan) -> None:
    """List a step for each category that a family can still make, and set the first totals."""
    length = 0
    for category in board.best_first:
        for family in range(FAMILIES):
            if node.cap[family, category]:
                plan.family[length], plan.category[length] = family, category
                length += 1
    plan.length = length
    plan.bound[0], plan.budget[0] = node.points, node.budget
    plan.left[0] = plan.suited[0] = 0
    for family in range(FAMILIES):
        lines = popcount(node.open & family_lines(family))
        _limit_steps(board, node, plan, family, lines)
        plan.bound[0] += _hope_for_steps(board, plan, family, lines)
        plan.left[0] += lines << 4 * family


@subroutine
def _limit_steps(board: Board, node: Node, plan: Plan, family: int, lines: int) -> None:
    """Fill in `most`. Besides its own cap, a category shares one with all the better ones."""
    able = cover = 0
    for step in range(plan.length):
        if plan.family[step] == family:
            category = plan.category[step]
            able |= node.able[family, category] & node.open
            cover |= node.cover[family, category] & ~node.closed_cards[family]
            if family == DIAGONALS:  # a closed diagonal's cards are not all lost to the other
                shared_cap = popcount(able)
            else:
                shared_cap = lines_filled(board, able, popcount(cover))
            for left in range(lines + 1):
                room = shared_cap - (lines - left)
                plan.most[step, left] = max(0, min(room, node.cap[family, category]))


@subroutine
def _hope_for_steps(board: Board, plan: Plan, family: int, lines: int) -> int:
    """Fill in `hope`, and return the most that the family's open lines score by the caps alone.

    The caps are nested, so taking all that is allowed of each category in turn is best. Every
    line must make something, which keeps this true for negative points.
    """
    for left in range(SIDE + 1):
        plan.hope[_END, left] = _IMPOSSIBLE if left else 0
    following = _END
    for step in range(plan.length - 1, -1, -1):
        if plan.family[step] == family:
            points = board.points[plan.category[step]]
            for left in range(lines + 1):
                most = plan.most[step, left]
                plan.hope[step, left] = most * points + plan.hope[following, left - most]
            plan.following[step] = following
            following = step
    return int(plan.hope[following, lines])


@subroutine
def _take_step(board: Board, plan: Plan, step: int, best: int) -> bool:
    """Carry the totals past a step, and say whether the plan can still beat `best`."""
    family, category, count = plan.family[step], plan.category[step], plan.count[step]
    left = _of_family(plan.left[step], family)
    hope = count * board.points[category] + plan.hope[plan.following[step], left - count]
    bound = plan.bound[step] - plan.hope[step, left] + hope
    budget = plan.budget[step] - count * cost_of(family, category)
    suited = plan.suited[step] + (count << 4 * family if is_suited(category) else 0)
    plan.bound[step + 1], plan.budget[step + 1], plan.suited[step + 1] = bound, budget, suited
    plan.left[step + 1] = plan.left[step] - (count << 4 * family)
    return bound > best and not is_overspent(budget) and _flushes_fit(board, suited)


@subroutine
def _flushes_fit(board: Board, suited: int) -> bool:
    """Flushes that cross share a suit. So they are all rows, all columns, or all of one suit."""
    rows, columns = _of_family(suited, ROWS), _of_family(suited, COLUMNS)
    total = rows + columns + _of_family(suited, DIAGONALS)
    return total <= max(rows, columns, board.crossing_flushes)


@subroutine
def _most_at(plan: Plan, step: int) -> int:
    return int(plan.most[step, _of_family(plan.left[step], plan.family[step])])


@subroutine
def _of_family(counts: int, family: int) -> int:
    return counts >> 4 * family & 0b1111
