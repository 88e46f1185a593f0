"""From what a person gave to a valid board."""

from typing import Any

from engine.cards import BLANK, Card
from engine.squares.problem import BoardProblem


def read_board(board: Any, remaining: Any = None, **options: Any) -> BoardProblem:
    cells = tuple(None if cell == BLANK else Card(cell) for cell in " ".join(board).split())
    return BoardProblem(cells, tuple(map(Card, remaining or ())), **options)
