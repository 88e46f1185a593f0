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
from engine.squares.puzzles import NoPuzzleError, Puzzle, make_puzzle
from engine.squares.solver import PokerSquare, best_score, solve_board, solve_deal

__all__ = [
    "RULE_SETS",
    "BoardResult",
    "Category",
    "ComparisonResult",
    "InputError",
    "Mistake",
    "NoPuzzleError",
    "PokerSquare",
    "Puzzle",
    "RuleSet",
    "analyse_hands",
    "best_score",
    "compare_hands",
    "deal",
    "make_puzzle",
    "solve_board",
    "solve_deal",
]
