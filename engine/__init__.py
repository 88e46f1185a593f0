"""Exact answers to two poker questions: the best Poker Squares board, and which hand wins.

The names in `__all__` are public. Every submodule is private and may change in any release.
"""

from engine.errors import InputError, Mistake

__all__ = ["InputError", "Mistake"]
