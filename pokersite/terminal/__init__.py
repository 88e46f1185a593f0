"""The commands that answer problems. They need no server, database or Django."""

from pokersite.terminal.runs import commands, main

__all__ = ["commands", "main"]
