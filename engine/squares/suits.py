"""From the hands that the search gave each line to a grid of real cards."""

import random
from collections import defaultdict
from collections.abc import Iterator

from engine.cards import ALL_CARDS, DECK, SIDE, SUIT_COUNT, Card
from engine.squares.kernels.hands import SUIT_SHIFT, is_suited
from engine.squares.kernels.state import Node, Tree
from engine.squares.problem import BoardProblem

_ATTEMPTS = 30


def grids_for(problem: BoardProblem, tree: Tree) -> Iterator[tuple[Card, ...]]:
    """Some grids that have the ranks and the flushes of the arrangement that was just found.

    They differ in where the other twins go. That matters only where a line becomes a flush by
    accident, and a flush is worth less than the hand that was meant.
    """
    path: list[Node] = list(tree.nodes[1 : tree.cursor.depth + 2])
    numbers = _numbers_by_cell(problem, path[-1], tree.cursor.position.tolist())
    claims = {}
    for node in path:
        if is_suited(node.category):
            candidate = int(node.candidate)
            for number in numbers.values():
                if candidate >> number & 1:
                    claims[number] = number - number % SUIT_COUNT + (candidate >> SUIT_SHIFT)

    unclaimed = defaultdict(list)
    for number in sorted(set(numbers.values()) - set(claims.values())):
        unclaimed[number // SUIT_COUNT].append(number)
    loose = sorted(set(numbers.values()) - set(claims))
    shuffler = random.Random(0)
    for _ in range(_ATTEMPTS):
        dealt = (number for twins in unclaimed.values() for number in twins)
        real = claims | dict(zip(loose, dealt, strict=True))
        yield tuple(card or DECK[real[numbers[cell]]] for cell, card in enumerate(problem.cells))
        for twins in unclaimed.values():
            shuffler.shuffle(twins)


def _numbers_by_cell(problem: BoardProblem, leaf: Node, position: list[int]) -> dict[int, int]:
    """For each blank, the one card that its row and its column share."""
    held = leaf.held.tolist()
    hands = {position[line]: held[line] & ALL_CARDS for line in range(2 * SIDE) if held[line]}
    return {
        cell: (hands[cell // SIDE] & hands[SIDE + cell % SIDE]).bit_length() - 1
        for cell, card in enumerate(problem.cells)
        if card is None
    }
