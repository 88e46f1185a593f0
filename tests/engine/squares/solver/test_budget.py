from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import DECK
from engine.squares.hands import FOUR_OF_A_KIND, ONE_PAIR, THREE_OF_A_KIND
from engine.squares.solver.kernels.budget import budget_of, cost_of, is_overspent, spend
from engine.squares.solver.kernels.state import COLUMNS, ROWS, Board, Node
from tests.engine.squares import oracles
from tests.engine.squares.strategies import examples, full_boards, shufflers

LINES = oracles.ROWS + oracles.COLUMNS + oracles.DIAGONALS


def budget_after(hands, closed):
    board, node = Board.zero(), Node.zero()
    for line, hand in enumerate(hands):
        board.cards |= hand
        if line in closed:
            spend(node, line // 5, hand)
        else:
            node.open |= 1 << line
    return budget_of(board, node)


@pytest.mark.slow
@examples(300)
@given(full_boards(), shufflers, st.integers(0, 10))
def test_the_open_lines_of_a_real_board_keep_within_the_budget(board, shuffler, count):
    lines = [[board.cells[cell] for cell in line] for line in oracles.lines_of(board)]
    closed = shuffler.sample(range(len(lines)), count)
    budget = budget_after([sum(1 << DECK.index(card) for card in line) for line in lines], closed)
    for number, line in enumerate(lines):
        if number not in closed:
            category = oracles.CATEGORIES.index(oracles.category(line, ace_low=False))
            budget -= cost_of(number // 5, category)
    assert not is_overspent(budget)


@pytest.mark.slow
def test_every_way_to_lay_one_rank_keeps_within_its_budget():
    category_by_size = {2: ONE_PAIR, 3: THREE_OF_A_KIND, 4: FOUR_OF_A_KIND}
    shapes = {
        _shape([[n for n, cell in enumerate(cells) if cell in line] for line in LINES])
        for size in (2, 3, 4)
        for cells in combinations(range(25), size)
    }
    for groups in shapes:
        hands = [sum(1 << n for n in group) for group in groups]
        busy = [line for line, group in enumerate(groups) if len(group) > 1]
        for count in range(len(busy) + 1):
            for closed in combinations(busy, count):
                costs = [
                    cost_of(line // 5, category_by_size[len(groups[line])])
                    for line in busy
                    if line not in closed
                ]
                assert not is_overspent(budget_after(hands, closed) - sum(costs))


def test_three_cards_make_a_three_or_two_pairs_but_not_a_three_and_a_pair():
    budget = budget_after([0b111], closed=())
    row_pair, column_pair = cost_of(ROWS, ONE_PAIR), cost_of(COLUMNS, ONE_PAIR)
    assert not is_overspent(budget - cost_of(ROWS, THREE_OF_A_KIND))
    assert not is_overspent(budget - row_pair - column_pair)
    assert is_overspent(budget - cost_of(ROWS, THREE_OF_A_KIND) - column_pair)
    assert is_overspent(budget - 2 * row_pair)


def _shape(groups):
    """The groups with each family's lines in a fixed order, so that like layouts are equal."""
    families = (groups[:5], groups[5:10], groups[10:])
    return tuple(tuple(group) for family in families for group in sorted(family))
