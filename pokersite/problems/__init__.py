"""The registry: one declaration for each kind of problem. It needs no Django.

The API, batches, files, the history and the terminal look a kind up here, and never ask which
one it is. docs/development.md tells how to add one.
"""

from typing import Any

from pokersite.problems.boards import Boards
from pokersite.problems.coaching import Advice, Reviews
from pokersite.problems.comparisons import Comparisons
from pokersite.problems.equities import Equities
from pokersite.problems.kinds import Kind
from pokersite.problems.puzzles import Puzzles

#: By name, in the order in which they are offered and warmed up.
KINDS: dict[str, Kind[Any, Any]] = {
    kind.name: kind
    for kind in (Boards(), Comparisons(), Equities(), Advice(), Reviews(), Puzzles())
}


def batch_kinds() -> dict[str, Kind[Any, Any]]:
    """The kinds that a file may hold, by the plural that names them there."""
    return {kind.plural: kind for kind in KINDS.values() if kind.columns}


def verdicts() -> dict[str, str]:
    """Every kind's, with their labels."""
    return {name: label for kind in KINDS.values() for name, label in kind.verdicts.items()}
