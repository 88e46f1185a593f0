"""`pokersite solve` and `pokersite compare`, which need no server, database or Django."""

from pokersite.terminal.commands import main

__all__ = ["main"]
