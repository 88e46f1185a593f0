"""Checking the defaults for a batch's items once, so that a bad one does not spoil every item."""

from collections.abc import Mapping
from typing import Any

from engine import InputError, Mistake
from engine.cards import CELLS, DECK
from engine.showdown.problem import read_comparison
from engine.squares.reading import read_board
from pokersite.files.items import EMPTY_BOARD, FIELDS

_ANY_BOARD = {"board": EMPTY_BOARD, "remaining": DECK[:CELLS]}
_ANY_HANDS: dict[str, Any] = {"user1": [], "user2": []}


def canonical_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The same options as the engine writes them. May raise `InputError`."""
    canonical: dict[str, Any] = {}
    mistakes: list[Mistake] = []
    for read, cards, fields in (
        (read_board, _ANY_BOARD, FIELDS["boards"]),
        (read_comparison, _ANY_HANDS, FIELDS["comparisons"]),
    ):
        given = {name: value for name, value in options.items() if name in fields}
        try:
            canonical |= read(**cards, **given).as_input()
        except InputError as error:
            mistakes += error.mistakes
    if mistakes:
        raise InputError(mistakes)
    return {name: canonical[name] for name in options}
