from itertools import combinations

import pytest
from hypothesis import given

from engine.cards import ALL_CARDS, DECK
from engine.squares.solver.encoding import encode_board, plant_tree
from tests.engine.squares import oracles
from tests.engine.squares.strategies import boards, examples


@pytest.mark.slow
@examples(60)
@given(boards(1, 14))
def test_lists_each_way_to_fill_a_line_once_under_its_category(problem):
    tree = plant_tree(encode_board(problem), loose_suits=False)
    root = tree.nodes[0]
    for pool, line in enumerate(oracles.lines_of(problem)):
        if not tree.board.pools >> pool & 1:
            continue
        placed = [problem.cells[cell] for cell in line if problem.cells[cell]]
        expected = [
            (oracles.category([*placed, *cards], problem.scoring.ace_low), _mask(cards))
            for cards in combinations(problem.remaining, 5 - len(placed))
        ]
        listed = [
            (name, candidate & ALL_CARDS)
            for category, name in enumerate(oracles.CATEGORIES)
            for candidate in tree.hands[root.start[pool, category] : root.stop[pool, category]]
        ]
        assert sorted(listed) == sorted(expected)


def _mask(cards):
    return sum(1 << DECK.index(card) for card in cards)
