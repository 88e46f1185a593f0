"""The lines of a file of grids that may belong to one, with what stands between them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.cards import BLANK, SIDE
from engine.notation import LONGEST_TEXT, REMAINING_LABEL, Blank, Kind, Line, read_line, tidy
from pokersite.files.rows import Row
from pokersite.files.survey import count_cells


class GridLine(NamedTuple):
    """A row of a grid, some remaining cards, a whole deal, or a row of empty cells."""

    number: int
    text: str
    size: int  # cards and written blanks
    cards: int  # the mistyped ones too
    width: int  # empty cells too
    is_empty: bool
    is_apart: bool  # a break or a title comes before it
    is_labelled: bool  # it is said to hold remaining cards
    title: str

    @property
    def is_row(self) -> bool:
        return not self.is_labelled and self.size <= SIDE + 1 and self.width >= SIDE

    @property
    def blanks(self) -> int:
        return max(0, SIDE - self.cards)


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


def grid_lines(rows: Iterable[Row], margin: int) -> Iterator[GridLine]:
    previous, title, is_labelled, is_under_prose = 0, "", False, False
    for number, text in _texts(rows, margin):
        line = read_line(text)
        has_label = bool(REMAINING_LABEL.search(line.label))
        is_labelled = is_labelled or has_label
        if has_label and not line.tokens:
            previous += 1
        elif not has_label and _is_title(line):
            title, is_labelled = _title(text), False
        elif _is_rule(text, line, is_under_prose):
            previous += "|" in text  # a table's border is no break
        elif line.kind is not Kind.NOTHING:
            size, is_empty = len(line.tokens), line.kind in (Kind.EMPTY_CELLS, Kind.DASHES)
            cards = sum(not isinstance(cell, Blank) for cell in line.cells)
            is_apart = number > previous + 1
            yield GridLine(
                number, text, size, cards, len(line.cells), is_empty, is_apart, is_labelled, title
            )
            previous, title, is_labelled = number, "", is_labelled and is_empty
        is_under_prose = line.kind is Kind.PROSE


def _texts(rows: Iterable[Row], margin: int) -> Iterator[tuple[int, str]]:
    for number, cells in rows:
        joined = "\t".join(cells if any(cells[:margin]) else cells[margin:])
        yield from ((number, text) for text in tidy(joined[:LONGEST_TEXT]).split("\n"))


def _is_title(line: Line) -> bool:
    """Prose, or a label such as "Board 2:" with nothing after it. "Row 2:" is a row of blanks."""
    is_bare_label = bool(line.label) and not line.tokens
    return line.kind is Kind.PROSE or (is_bare_label and not line.label.lower().startswith("row"))


def _is_rule(text: str, line: Line, is_under_prose: bool) -> bool:
    return text.strip() == BLANK or (line.kind is Kind.DASHES and is_under_prose and "|" in text)


def _title(text: str) -> str:
    """The line's words, unless they are the names of columns."""
    title = text.strip().removesuffix(":")
    return "" if "\t" in title or "|" in title else title
