"""Grids one after another, each followed by its remaining cards."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import NamedTuple

from engine.notation.characters import tidy
from engine.notation.grids import CELLS, REMAINING_LABEL
from engine.notation.lines import Kind as LineKind
from engine.notation.lines import Line, read_line
from engine.notation.report import LONGEST_TEXT
from engine.notation.tokens import EMPTY, Blank
from engine.squares.problem import SIDE
from pokersite.files.items import EMPTY_BOARD, RawItem
from pokersite.files.one_liners import read_one_liner
from pokersite.files.rows import Row
from pokersite.files.survey import FEWEST_IN_DEAL, count_cells

_LOOKAHEAD = 3 * SIDE + CELLS


class _Part(NamedTuple):
    """A line that may belong to a grid. It is `apart` if a break or a title comes before it."""

    number: int
    text: str
    line: Line
    size: int
    apart: bool
    title: str
    is_labelled: bool

    @property
    def is_empty(self) -> bool:
        return self.line.kind is not LineKind.CARDS

    @property
    def is_row(self) -> bool:
        return not self.is_labelled and self.size <= SIDE + 1 and len(self.line.cells) >= SIDE

    @property
    def blanks(self) -> int:
        return max(0, SIDE - sum(not isinstance(cell, Blank) for cell in self.line.cells))


def grid_items(rows: Iterable[Row], margin: int, *, pad: bool) -> Iterator[RawItem]:
    """The items. Titles are kept if the second grid has one too; a lone one is the file's."""
    items = _items(_parts(rows, margin, pad))
    first = list(islice(items, 2))
    if first and not (len(first) == 2 and first[1].extra):
        first[0] = replace(first[0], extra={})
    return chain(first, items)


def find_margin(sample: list[Row]) -> int:
    """How many empty columns stand to the left of the grids."""
    spans = [
        [index for index, cell in enumerate(row.cells) if cell.strip()]
        for row in sample
        if len(row.cells) > 1 and any(map(count_cells, row.cells))
    ]
    left = min((span[0] for span in spans), default=0)
    right = max((span[-1] + 1 for span in spans if len(span) <= SIDE), default=0)
    return max(0, min(left, right - SIDE))


def _parts(rows: Iterable[Row], margin: int, pad: bool) -> Iterator[_Part]:
    previous, title, is_labelled, under_prose = 0, "", False, False
    for number, cells in rows:
        cells = cells if any(cells[:margin]) else cells[margin:]
        joined = "\t".join(cells + [""] * (SIDE - len(cells)) if pad else cells)[:LONGEST_TEXT]
        for text in tidy(joined).split("\n"):
            line = read_line(text)
            is_labelled = is_labelled or bool(REMAINING_LABEL.search(line.label))
            is_rule = line.kind is LineKind.DASHES and under_prose
            under_prose = line.kind is LineKind.PROSE
            if line.kind is LineKind.PROSE and not REMAINING_LABEL.search(line.label):
                title = _title(cells)
            elif (
                line.label
                and not line.tokens
                and not (line.kind is LineKind.EMPTY_CELLS and _names_row(line))
            ):
                title = title if is_labelled else _title(cells)
                previous += is_labelled
            elif line.kind is not LineKind.NOTHING and not is_rule:
                line = replace(line, kind=LineKind.CARDS) if under_prose else line
                apart = number > previous + 1
                yield _Part(number, text, line, len(line.tokens), apart, title, is_labelled)
                previous, title = number, ""
                is_labelled = is_labelled and line.kind is not LineKind.CARDS


def _names_row(line: Line) -> bool:
    return line.label.lower().startswith("r") and not REMAINING_LABEL.search(line.label)


def _title(cells: list[str]) -> str:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return filled[0].removesuffix(":") if len(filled) == 1 else ""


def _items(parts: Iterator[_Part]) -> Iterator[RawItem]:
    ahead: list[_Part] = []
    while ahead := ahead + list(islice(parts, _LOOKAHEAD - len(ahead))):
        empties = sum(1 for _ in takewhile(lambda part: part.is_empty, ahead))
        if empties >= SIDE or empties == len(ahead):
            del ahead[: max(1, empties - SIDE + 1)]
            continue
        title = next((part.title for part in ahead[empties::-1] if part.title), "")
        first = ahead[empties]
        if first.size >= FEWEST_IN_DEAL:
            yield _whole_line(first, title)
            del ahead[: empties + 1]
            continue
        start, middle, end = _best_reading(ahead, empties) or _broken_item(ahead, empties)
        yield _item(ahead[start:middle], ahead[middle:end], title)
        del ahead[:end]


def _whole_line(part: _Part, title: str) -> RawItem:
    if part.is_labelled:
        item = RawItem(part.number, {"board": EMPTY_BOARD, "remaining": part.text})
    else:
        item = read_one_liner(part.number, part.text, "boards")
    return replace(item, extra={"title": title} | item.extra) if title else item


def _best_reading(ahead: list[_Part], empties: int) -> tuple[int, int, int] | None:
    """Where the grid starts and ends, and where its remaining cards end, if all adds up.

    Empty rows above the first cards are the grid's own only if the count of remaining cards calls
    for them, or if that puts these cards directly under the grid.
    """
    readings = [
        (start, start + SIDE, end)
        for start in range(empties, -1, -1)
        if (end := _end_of_item(ahead, start))
    ]
    close = (r for r in readings if r[1] == r[2] or not ahead[r[1]].is_empty)
    return next(chain(close, readings), None)


def _end_of_item(ahead: list[_Part], start: int) -> int | None:
    rows, end = ahead[start : start + SIDE], start + SIDE
    if len(rows) < SIDE or not all(row.is_row for row in rows):
        return None
    if len({row.apart for row in rows[1:]}) > 1:
        return None
    needed = sum(row.blanks for row in rows)
    while needed > 0 and end < len(ahead):
        part = ahead[end]
        if not part.is_empty and (
            any(_is_blank(cell) for cell in part.line.cells)
            or (part.title and not part.is_labelled)
        ):
            return None
        needed -= 0 if part.is_empty else part.size
        end += 1
    following = next((part for part in ahead[end:] if not part.is_empty), None)
    if end == start + SIDE:
        is_left_over = (
            following
            and following.is_labelled
            and following.size < CELLS
            and not _is_none(following)
        )
        return None if needed or is_left_over else end + _count_none(ahead[end:])
    return None if needed or _opens_a_grid(ahead, end - 1) else end


def _is_blank(cell: object) -> bool:
    return isinstance(cell, Blank) and cell is not EMPTY


def _is_none(part: _Part) -> bool:
    """Whether this reads "Remaining: none"."""
    return part.is_labelled and all(isinstance(cell, Blank) for cell in part.line.cells)


def _count_none(parts: list[_Part]) -> int:
    return int(bool(parts) and _is_none(parts[0]))


def _opens_a_grid(ahead: list[_Part], index: int) -> bool:
    """Whether what would pass for the remaining cards is the first of five rows on their own."""
    before, part = ahead[index - 1], ahead[index]
    if not part.is_row or not (part.apart or before.is_empty):
        return False
    return len(list(takewhile(lambda row: row.is_row, _block(ahead, index)))) == SIDE


def _block(ahead: list[_Part], start: int) -> list[_Part]:
    """The parts from `start` up to the next break."""
    rest = takewhile(lambda part: not (part.apart or part.is_empty), ahead[start + 1 :])
    return [ahead[start], *rest]


def _broken_item(ahead: list[_Part], start: int) -> tuple[int, int, int]:
    """The likeliest extent of an item that does not add up, so that the next one starts right."""
    block = _block(ahead, start)
    rows = len(list(takewhile(lambda part: not part.is_labelled, block)))
    middle = start + (rows if rows <= SIDE - 1 else SIDE)
    end = middle
    if rows == SIDE + 1:
        end += 1
    for index in range(end, len(ahead)):
        part = ahead[index]
        if not part.is_empty:
            is_next_item = part.title or part.size >= CELLS or len(_block(ahead, index)) >= SIDE - 1
            is_short = index == middle and not part.apart and part.size != SIDE and not part.is_row
            if part.is_labelled or is_short or (end == middle and not is_next_item):
                end = index + 1
            break
    return start, middle, end


def _item(rows: list[_Part], remaining: list[_Part], title: str) -> RawItem:
    board = [row.text for row in rows]
    if len(rows) == SIDE and not all(len(row.line.cells) == SIDE for row in rows):
        board = ["\n".join(board)]
    cards = [part.text for part in remaining if not part.is_empty]
    fields: dict[str, object] = {"board": board, "remaining": "\n".join(cards)}
    return RawItem((rows or remaining)[0].number, fields, {"title": title} if title else {})
