"""Pairs of hands that have a line each, one above the other."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from engine.cards import BLANK
from engine.notation import LONGEST_TEXT, split_label, tidy
from pokersite.files.items import RawItem, field_named
from pokersite.files.rows import Row
from pokersite.files.survey import holds_cards

_PLAYERS = ("user1", "user2")


def are_stacked_hands(rows: list[Row], *, is_whole: bool) -> bool:
    """Whether short rows are hands, by their labels or by standing in twos."""
    if {_player(row) for row in rows} == set(_PLAYERS):
        return True
    sizes = [len(list(block)) for block in _blocks(rows)]
    has_blanks = any(BLANK in _text(row) for row in rows)
    return set(sizes if is_whole else sizes[:-1]) == {2} and not has_blanks


def stacked_hands(rows: Iterable[Row]) -> Iterator[RawItem]:
    """The items. A break between lines always ends one, so a missing hand shifts no others."""
    for block in _blocks(row for row in rows if _player(row) or holds_cards(_text(row))):
        for first in block:
            pair = zip(_PLAYERS, (first, *islice(block, 1)), strict=False)
            yield RawItem(first.line, {_player(row) or name: _text(row) for name, row in pair})


def _blocks(rows: Iterable[Row]) -> Iterator[Iterator[Row]]:
    """The runs of rows that follow each other directly."""
    for _, block in groupby(enumerate(rows), key=lambda pair: pair[1].line - pair[0]):
        yield (row for _, row in block)


def _text(row: Row) -> str:
    return " ".join(row.cells)


def _player(row: Row) -> str | None:
    name = field_named(split_label(tidy(_text(row)[:LONGEST_TEXT]))[0])
    return name if name in _PLAYERS else None
