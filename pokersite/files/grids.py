"""Grids one after another, each followed by its remaining cards.

A row of empty cells is either five blanks or a gap between items, and five cards are either a row
or the remaining cards. What decides is that an item has as many remaining cards as blanks.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import NamedTuple

from engine.cards import CELLS, SIDE
from pokersite.files.grid_lines import GridLine, grid_lines
from pokersite.files.items import EMPTY_BOARD, RawItem
from pokersite.files.one_liners import read_one_liner
from pokersite.files.rows import Row
from pokersite.files.survey import FEWEST_IN_DEAL

_LOOKAHEAD = 4 * SIDE + CELLS


class _Extent(NamedTuple):
    """An item's rows run from `start` to `middle`, and its remaining cards from there to `end`."""

    start: int
    middle: int
    end: int


def grid_items(rows: Iterable[Row], margin: int) -> Iterator[RawItem]:
    """The items. Titles are kept if the second grid has one too; a lone one is the file's."""
    items = _items(grid_lines(rows, margin))
    first = list(islice(items, 2))
    if first and not (len(first) == 2 and first[1].extra):
        first[0] = replace(first[0], extra={})
    return chain(first, items)


def _items(lines: Iterator[GridLine]) -> Iterator[RawItem]:
    ahead: list[GridLine] = []
    while ahead := ahead + list(islice(lines, _LOOKAHEAD - len(ahead))):
        first = next((i for i, line in enumerate(ahead) if not line.is_empty), len(ahead))
        if first >= SIDE or first == len(ahead):
            del ahead[: max(1, first - SIDE + 1)]
            continue
        if ahead[first].size >= FEWEST_IN_DEAL:
            item, end = _one_liner(ahead[first]), first + 1
        else:
            start, middle, end = _sound_item(ahead, first) or _broken_item(ahead, first)
            item = _item(ahead[start:middle], ahead[middle:end])
        title = next((line.title for line in ahead[first::-1] if line.title), "")
        yield replace(item, extra={"title": title} | item.extra) if title else item
        del ahead[:end]


def _one_liner(line: GridLine) -> RawItem:
    if line.is_labelled:
        return RawItem(line.number, {"board": EMPTY_BOARD, "remaining": line.text})
    return read_one_liner(line.number, line.text, "boards")


def _item(rows: list[GridLine], remaining: list[GridLine]) -> RawItem:
    board = [row.text for row in rows]
    if len(rows) == SIDE and any(row.width != SIDE for row in rows):
        board = ["\n".join(board)]  # as one text, bullets and margins can be seen for what they are
    cards = "\n".join(line.text for line in remaining if not line.is_empty)
    return RawItem((rows or remaining)[0].number, {"board": board, "remaining": cards})


def _sound_item(ahead: list[GridLine], first: int) -> _Extent | None:
    """The extent of an item that adds up and whose first cards are on the line at `first`.

    Empty rows above that line are the grid's own only if the count of remaining cards calls for
    them, or if that puts these cards directly under the grid.
    """
    extents = [
        _Extent(start, start + SIDE, end)
        for start in range(first, -1, -1)
        if (end := _end_of_item(ahead, start)) and not _has_left_over(ahead, end)
    ]
    close = (each for each in extents if each.middle == each.end or not ahead[each.middle].is_empty)
    return next(chain(close, extents), None)


def _end_of_item(ahead: list[GridLine], start: int) -> int | None:
    rows, middle = ahead[start : start + SIDE], start + SIDE
    if len(rows) < SIDE or not all(row.is_row for row in rows):
        return None
    needed = sum(row.blanks for row in rows)
    end = _end_of_remaining(ahead, middle, needed)
    if end is None or any(row.title for row in rows[1:]):
        return None
    # A break inside a grid must be no more than a slip: the next item may not lend it rows.
    is_evenly_spaced = len({row.is_apart for row in rows[1:]}) == 1
    stands_alone = len(_block(ahead, end - 1)) == 1 and (needed or not rows[-1].is_apart)
    # With an empty row above it, the grid's true last row would pass for remaining cards.
    may_have_slipped = any(row.is_empty and not row.size for row in rows) and (
        end > middle + 1 and ahead[middle].is_row and not ahead[middle].is_empty
    )
    return end if (is_evenly_spaced or stands_alone) and not may_have_slipped else None


def _end_of_remaining(ahead: list[GridLine], start: int, needed: int) -> int | None:
    """Where the cards after `start` end, if there are just as many as are `needed`."""
    end = _next_cards(ahead, start)
    if not needed:
        says_none = end < len(ahead) and ahead[end].is_labelled and not ahead[end].cards
        return end + 1 if says_none else start
    if end == len(ahead) or _opens_a_grid(ahead, end):
        return None
    for line in takewhile(lambda line: line.cards == line.size, _block(ahead, end)):
        needed, end = needed - line.cards, end + 1
        if needed <= 0:
            break
    return None if needed else end


def _has_left_over(ahead: list[GridLine], end: int) -> bool:
    """Whether more remaining cards follow, or a last line that starts no item of its own."""
    index = _next_cards(ahead, end)
    if index == len(ahead) or ahead[index].size >= FEWEST_IN_DEAL:
        return False
    if ahead[index].is_labelled:
        return True
    is_attached = index == end and not ahead[index].is_apart
    return is_attached and len(_block(ahead, index)) == 1 and not _opens_an_item(ahead, index)


def _opens_an_item(ahead: list[GridLine], index: int) -> bool:
    """Whether a lone row starts a grid that goes on after a row of blanks."""
    return _end_of_item(ahead, index) is not None and not _opens_a_grid(ahead, index + 2)


def _opens_a_grid(ahead: list[GridLine], index: int) -> bool:
    """Whether this is the first of five rows on their own, or has a title that says it is."""
    if not (ahead[index].is_apart or ahead[index - 1].is_empty):
        return False
    rows = _rows(ahead, index)
    return rows == SIDE or (rows > 1 and bool(ahead[index].title))


def _broken_item(ahead: list[GridLine], start: int) -> _Extent:
    """The likeliest extent of an item that does not add up, so that the next one starts right."""
    block = _block(ahead, start)
    rows = len(list(takewhile(lambda line: not line.is_labelled, block)))
    middle = start + min(rows, SIDE)
    resumes = _next_cards(ahead, middle)
    if 0 < rows < SIDE - 1 and resumes < len(ahead):
        # One row of the five may be blank, or so mistyped that it passed for a title.
        rest = len(_block(ahead, resumes))
        if rows + rest in (SIDE - 1, SIDE):
            middle = resumes + SIDE - 1 - rows
    index = _next_cards(ahead, middle)
    return _Extent(start, middle, index + 1 if _ends_an_item(ahead, index, middle) else middle)


def _ends_an_item(ahead: list[GridLine], index: int, middle: int) -> bool:
    """Whether a line after a broken grid is its remaining cards, and not the next item's start."""
    if index == len(ahead):
        return False
    line = ahead[index]
    is_attached = index == middle and not line.is_apart
    if line.is_labelled or (is_attached and not line.is_row and line.size < CELLS):
        return True
    is_alone = len(_block(ahead, index)) == 1 and line.size < CELLS and not line.title
    return is_alone and (is_attached or not _end_of_item(ahead, index))


def _next_cards(ahead: list[GridLine], start: int) -> int:
    return next((i for i in range(start, len(ahead)) if not ahead[i].is_empty), len(ahead))


def _rows(ahead: list[GridLine], start: int) -> int:
    return len(list(takewhile(lambda line: line.is_row, _block(ahead, start))))


def _block(ahead: list[GridLine], start: int) -> list[GridLine]:
    """The lines from `start` up to the next break."""
    rest = takewhile(lambda line: not (line.is_apart or line.is_empty), ahead[start + 1 :])
    return [ahead[start], *rest]
