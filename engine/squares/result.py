"""An arrangement with its score, line by line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.cards import Card
from engine.hands.categories import Category, classify
from engine.squares.lines import scored_lines
from engine.squares.problem import BoardProblem


@dataclass(frozen=True, slots=True)
class Line:
    """One scored row, column or diagonal."""

    name: str
    cards: tuple[Card, ...]
    category: Category
    points: int


@dataclass(frozen=True, slots=True)
class BoardResult:
    """The best arrangement found. No arrangement scores more than `upper_bound`.

    `proven` holds just when `score` reaches that bound. `submitted_score` is the score of the
    board as it was given, if it was full.
    """

    score: int
    proven: bool
    upper_bound: int
    submitted_score: int | None
    solve_seconds: float
    arrangement: tuple[str, ...]
    lines: tuple[Line, ...]

    def as_dict(self) -> dict[str, Any]:
        """The result as plain JSON values, as the API gives it."""
        return {
            "score": self.score,
            "proven": self.proven,
            "upper_bound": self.upper_bound,
            "submitted_score": self.submitted_score,
            "solve_seconds": self.solve_seconds,
            "arrangement": list(self.arrangement),
            "lines": [
                {
                    "name": line.name,
                    "cards": [str(card) for card in line.cards],
                    "category": line.category.value,
                    "points": line.points,
                }
                for line in self.lines
            ],
        }


def score_lines(grid: Sequence[Card], problem: BoardProblem) -> tuple[Line, ...]:
    """Every line of a full grid, scored by the problem's rules."""
    points = problem.point_table
    lines = []
    for name, cells in scored_lines(problem.diagonals).items():
        cards = tuple(grid[cell] for cell in cells)
        category = classify(cards, ace_low=problem.ace_low)
        lines.append(Line(name, cards, category, points[category]))
    return tuple(lines)
