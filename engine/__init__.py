"""Exact answers to two poker questions: the best Poker Squares board, and which hand wins.

The names in `__all__` are public. Every submodule is private and may change in any release.
"""

from engine.errors import InputError, Mistake
from engine.hands.categories import Category
from engine.hands.rules import RULE_SETS, RuleSet
from engine.showdown.analysis import analyse_hands, compare_hands
from engine.showdown.result import ComparisonResult
from engine.squares.game import deal
from engine.squares.problem import BoardResult
from engine.squares.solver import PokerSquare, best_score, solve_board

__all__ = [
    "RULE_SETS",
    "BoardResult",
    "Category",
    "ComparisonResult",
    "InputError",
    "Mistake",
    "PokerSquare",
    "RuleSet",
    "analyse_hands",
    "best_score",
    "compare_hands",
    "deal",
    "solve_board",
]
