"""Cutting a file of grids into items, each of which then goes to the reader of one board.

A row of empty cells is either five blanks or a gap between items, and five cards are either a row
or the remaining cards. What decides is that an item has as many remaining cards as blanks.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from engine.cards import BLANK, CELLS, SIDE
from engine.notation import Blank, Line, Role, is_card, purpose_of, read_line, tidy
from pokersite.files.hands import ROW_LABEL, read_item
from pokersite.files.records import FEWEST_IN_DEAL, Ledger, PassedOver, Record, count_cards
from pokersite.files.rows import Row

_LOOKAHEAD = 4 * SIDE + CELLS


class _Line(NamedTuple):
    """A row of a grid, some remaining cards, a whole deal, or a row of empty cells."""

    row: Row
    line: Line
    size: int  # cards and written blanks
    cards: int  # the mistyped ones too
    is_empty: bool
    is_apart: bool  # a break or a title comes before it
    is_labelled: bool  # it is said to hold remaining cards
    is_titled: bool
    above: list[PassedOver]
    beside: str

    @property
    def is_row(self) -> bool:
        return not self.is_labelled and self.line.is_row


def find_margin(sample: list[Row]) -> int:
    """How many columns stand to the left of the grids."""
    rows = [row.cells for row in sample if len(row.cells) > 1 and row.has_cards]
    spans = [[at for at, c in enumerate(row) if is_card(c) or count_cards(c) > 1] for row in rows]
    spans = [span[len(span) == SIDE + 1 :] for span in spans if span]  # after any initials
    left = min((span[0] for span in spans), default=0)
    right = max((span[-1] + 1 for span in spans if len(span) <= SIDE), default=0)
    is_wide = any(count_cards(cell) > 1 for row in rows for cell in row[left : left + 1])
    return left if is_wide else max(0, min(left, right - SIDE))


def grid_items(rows: Iterable[Row], margin: int) -> Ledger:
    rest: list[PassedOver] = []
    lines = _lines(rows, margin, rest)
    ahead: list[_Line] = []
    while ahead := ahead + list(islice(lines, _LOOKAHEAD - len(ahead))):
        first = next((i for i, line in enumerate(ahead) if not line.is_empty), len(ahead))
        record = None
        if first >= SIDE or first == len(ahead):
            start = end = max(1, first - SIDE + 1)
        elif _is_name(ahead, first) and not _sound_item(ahead, first):
            start = end = first + 1
        elif ahead[first].size >= FEWEST_IN_DEAL:
            start, end, record = first, first + 1, _deal(ahead[first])
        else:
            start, middle, end = _sound_item(ahead, first) or _broken_item(ahead, first)
            record = _item(ahead[start:middle], ahead[middle:end])
        for line in ahead[:start]:
            yield from [*line.above, *line.row.passed_over()]
        yield from (text for line in ahead[start:end] for text in line.above)
        yield from [record] if record else []
        del ahead[:end]
    yield from rest


def _lines(rows: Iterable[Row], margin: int, above: list[PassedOver]) -> Iterator[_Line]:
    """The lines that may belong to a grid. `above` gathers the others."""
    previous, is_titled, is_labelled, is_under_prose = 0, False, False, False
    for row, beside in _texts(rows, margin):
        line = read_line(row.cells[0])
        is_label = purpose_of(line.label) == "remaining" or (
            line.is_remaining and bool(line.tokens)
        )
        is_labelled = is_labelled or is_label
        is_heading = line.label and not line.tokens and not line.label.lower().startswith("row")
        is_rule = line.text.strip() == BLANK or (
            line.role is Role.DASHES and is_under_prose and "|" in line.text
        )
        if is_label and not line.tokens:
            previous += 1
        elif (line.role is Role.PROSE and not is_label) or (is_heading and not is_label):
            is_titled, is_labelled = True, False
            above += row.passed_over()
        elif is_rule or line.role is Role.NOTHING:
            previous += is_rule and "|" in line.text  # a table's border is no break
            above += row.passed_over()
        else:
            is_empty = line.role in (Role.EMPTY_CELLS, Role.DASHES)
            cards = sum(not isinstance(cell, Blank) for cell in line.cells)
            is_apart = row.line > previous + 1
            yield _Line(
                row,
                line,
                len(line.tokens),
                cards,
                is_empty,
                is_apart,
                is_labelled,
                is_titled,
                above.copy(),
                beside,
            )
            previous, is_titled, is_labelled = row.line, False, is_labelled and is_empty
            above.clear()
        is_under_prose = line.role is Role.PROSE


def _texts(rows: Iterable[Row], margin: int) -> Iterator[tuple[Row, str]]:
    """Each line as one cell, and any name that stands in the margin beside its cards."""
    for row in rows:
        beside, inner = " ".join(row.cells[:margin]).strip(), row._replace(cells=row.cells[margin:])
        is_name = (
            inner.has_cards
            and not read_line(tidy(f"{beside}:")).is_remaining
            and count_cards(beside) < 2
        )
        is_inner = not beside or is_name or beside in tuple("12345")
        texts = (inner if is_inner else row).text.split("\n")
        for text in texts:
            yield Row(row.line, [text], text if texts[1:] else row.typed), beside if is_name else ""


def _deal(line: _Line) -> Record:
    record = Record(line.row.line, line.row.typed, end=line.row.line)
    record.keep("label", line.beside)
    return read_item(record, line.line.text)


def _item(rows: list[_Line], remaining: list[_Line]) -> Record:
    own = rows + remaining
    board = [row.line.text for row in rows]
    if len(rows) == SIDE and any(len(row.line.cells) != SIDE for row in rows):
        board = ["\n".join(board)]  # as one text, bullets and margins can be seen for what they are
    cards = "\n".join(line.line.text for line in remaining if not line.is_empty)
    typed = "\n".join(line.row.typed for line in own)
    record = Record(
        own[0].row.line, typed, {"board": board, "remaining": cards}, end=own[-1].row.line
    )
    labels = [*(line.beside for line in own), *(row.line.label for row in rows)]
    for label in dict.fromkeys(label for label in labels if not ROW_LABEL.fullmatch(label)):
        record.keep("label", label)
    record.keep("beside", "; ".join(filter(None, (line.line.note for line in own))))
    if dead := next((it.line.label for it in own if purpose_of(it.line.label) == "dead"), None):
        record.fault = f'The grid comes with other cards, "{dead}"; a board has no dead cards.'
    return record


def _is_name(ahead: list[_Line], index: int) -> bool:
    """Whether a lone card that no grid needs is someone's initials, or the name of a class."""
    line = ahead[index]
    is_title = line.size == 1 and not line.is_labelled and _end_of_item(ahead, index + 1)
    return bool(is_title) or (line.line.is_initials and not line.is_labelled)


def _sound_item(ahead: list[_Line], first: int) -> tuple[int, int, int] | None:
    """The start, end of rows and end of an item that adds up, and has its first cards at `first`.

    Empty rows above that line are the grid's own only if the count of remaining cards calls for
    them, or if that puts these cards directly under the grid.
    """
    extents = [
        (start, start + SIDE, end)
        for start in range(first, -1, -1)
        if (end := _end_of_item(ahead, start)) and not _has_left_over(ahead, end)
    ]
    close = (each for each in extents if each[1] == each[2] or not ahead[each[1]].is_empty)
    return next(chain(close, extents), None)


def _end_of_item(ahead: list[_Line], start: int) -> int | None:
    rows, middle = ahead[start : start + SIDE], start + SIDE
    if len(rows) < SIDE or not all(row.is_row for row in rows):
        return None
    needed = sum(max(0, SIDE - row.cards) for row in rows)
    end = _end_of_remaining(ahead, middle, needed)
    if end is None or any(row.is_titled for row in rows[1:]):
        return None
    # A break inside a grid must be no more than a slip: the next item may not lend it rows.
    is_evenly_spaced = len({row.is_apart for row in rows[1:]}) == 1
    stands_alone = len(_block(ahead, end - 1)) == 1 and (needed or not rows[-1].is_apart)
    # With an empty row above it, the grid's true last row would pass for remaining cards.
    may_have_slipped = any(row.is_empty and not row.size for row in rows) and (
        end > middle + 1 and ahead[middle].is_row and not ahead[middle].is_empty
    )
    return end if (is_evenly_spaced or stands_alone) and not may_have_slipped else None


def _end_of_remaining(ahead: list[_Line], start: int, needed: int) -> int | None:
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


def _has_left_over(ahead: list[_Line], end: int) -> bool:
    """Whether more remaining cards follow, or a last line that starts no item of its own."""
    index = _next_cards(ahead, end)
    if index == len(ahead) or ahead[index].size >= FEWEST_IN_DEAL:
        return False
    line = ahead[index]
    if line.is_labelled or (
        line.line.is_initials
        and not ahead[end - 1].is_row
        and not line.is_apart
        and not any(it.above for it in ahead)
    ):
        return True
    is_last = index == end and not line.is_apart and len(_block(ahead, index)) == 1
    # A lone row may start a grid that goes on after a row of blanks.
    opens_an_item = _end_of_item(ahead, index) and not _opens_a_grid(ahead, index + 2)
    return is_last and not line.line.is_initials and not opens_an_item


def _opens_a_grid(ahead: list[_Line], index: int) -> bool:
    """Whether this is the first of five rows on their own, or has a title that says it is."""
    if not (ahead[index].is_apart or ahead[index - 1].is_empty):
        return False
    rows = len(list(takewhile(lambda line: line.is_row, _block(ahead, index))))
    return rows == SIDE or (rows > 1 and ahead[index].is_titled)


def _broken_item(ahead: list[_Line], start: int) -> tuple[int, int, int]:
    """The likeliest extent of an item that does not add up, so that the next one starts right."""
    block = _block(ahead, start)
    rows = len(list(takewhile(lambda it: not (it.is_labelled or it.line.is_initials), block)))
    middle = start + min(max(rows, not block[0].is_labelled), SIDE)
    index = _next_cards(ahead, middle)
    # One row of the five may be blank, or so mistyped that it passed for a title.
    if (
        0 < rows < SIDE - 1
        and index < len(ahead)
        and SIDE - rows - len(_block(ahead, index)) in (0, 1)
    ):
        middle = index + SIDE - 1 - rows
        index = _next_cards(ahead, middle)
    if index == len(ahead):
        return start, middle, middle
    line = ahead[index]
    is_attached = index == middle and not line.is_apart
    is_alone = len(_block(ahead, index)) == 1 and not line.is_titled
    is_own = (is_attached and not line.is_row) or (
        is_alone and (is_attached or not _end_of_item(ahead, index))
    )
    return (
        start,
        middle,
        index + 1
        if line.is_labelled or (is_own and line.size < CELLS and not line.line.is_initials)
        else middle,
    )


def _next_cards(ahead: list[_Line], start: int) -> int:
    return next((i for i in range(start, len(ahead)) if not ahead[i].is_empty), len(ahead))


def _block(ahead: list[_Line], start: int) -> list[_Line]:
    """The lines from `start` up to the next break."""
    rest = takewhile(lambda line: not (line.is_apart or line.is_empty), ahead[start + 1 :])
    return [ahead[start], *rest]
