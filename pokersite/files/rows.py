"""Text as rows of cells: CSV, TSV, a Markdown table, or plain lines of one cell each."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from engine.cards import SIDE
from engine.notation import LONGEST_TEXT, split_groups, tidy, without_notes
from pokersite.files.decoding import LINE, LineCounter, numbered_lines
from pokersite.files.limits import MAX_COLUMNS
from pokersite.files.records import PassedOver, count_cards

SAMPLE_ROWS = 200
"""How many rows at the top of a file decide its layout."""

_DELIMITERS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n])"?\n', re.IGNORECASE)
_FRAMED_FIRST = re.compile(r"[^|]*?^ *+\|.*\| *+$", re.MULTILINE)
_EMPTY_ROWS = re.compile(rf"(?:[ {_DELIMITERS}]*+\n(?=(?:[ {_DELIMITERS}]*+\n){{{SIDE}}}))++")
_MOST_CELLS = 20_000
_MOST_LINES_IN_ROW = 100
_LONGEST_BROKEN_ROW = 40_000
_LONGEST_SAMPLED_LINE = 2000


class Row(NamedTuple):
    """`typed` is the row as it stands in the file."""

    line: int
    cells: list[str]
    typed: str

    @property
    def text(self) -> str:
        """All its cells as one tidy line."""
        return tidy("\t".join(self.cells)[:LONGEST_TEXT])

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def has_cards(self) -> bool:
        return any(count_cards(cell) > 1 for cell in self.cells[::-1]) or count_cards(self.text) > 0

    def passed_over(self) -> list[PassedOver]:
        """The row for the ledger, unless it is empty or only a rule."""
        return [PassedOver(self.line, self.typed)] if any(map(str.isalnum, self.typed)) else []


def read_rows(text: str, delimiter: str | None) -> Iterator[Row]:
    """The rows on the lines that are not empty. A quoted cell may hold line breaks."""
    is_framed = delimiter == "|" and bool(_FRAMED_FIRST.match(text))
    counter, position, empty_rows = LineCounter(text), 0, 0
    while match := LINE.search(text, position):
        cells, position = _split(text, match, delimiter)
        if is_framed and len(cells) > 2 and not (cells[0].strip() or cells[-1].strip()):
            cells = cells[1:-1]
        yield Row(counter.at(match.start()), cells, text[match.start() : position].rstrip("\n"))
        empty_rows = 0 if any(map(str.strip, cells)) else empty_rows + 1
        # Excel may save a million empty rows, and no grid needs more than a few.
        if empty_rows > 2 * SIDE and (padding := _EMPTY_ROWS.match(text, position)):
            position, empty_rows = padding.end(), 0


def find_delimiter(text: str, is_field: Callable[[str], object]) -> str | None:
    """The one between the fields' names, or else the one that most lines with cards have."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    with_cards: Counter[str | None] = Counter()
    others: Counter[str | None] = Counter()
    named = ""
    for _, whole in islice(numbered_lines(text), SAMPLE_ROWS):
        line = whole[:_LONGEST_SAMPLED_LINE]
        has_cards, bare = count_cards(line), re.sub(r'"[^"]*+"', "", line)
        marks = _marks(bare, named) if has_cards else [it for it in _DELIMITERS if it in bare]
        (with_cards if has_cards else others)[next(iter(marks), None)] += 1
        for mark in () if with_cards else marks:
            fields = sum(bool(is_field(cell)) for cell in _cells_of(line, mark)[:MAX_COLUMNS])
            if fields > 1:
                return mark
            named += mark * fields
    return next((mark for mark, _ in (with_cards or others).most_common(1)), None)


def _marks(line: str, named: str) -> list[str]:
    """Those that may part a line's cells: not the commas in a note, or in "AS,KS vs QH,QD".

    One that is `named`, since it sets off a field's name in a header, may be anywhere.
    """
    groups = split_groups(tidy(line))[0]
    inside = "".join(group.text.strip(f" {_DELIMITERS}") for group in groups) if groups[1:] else ""
    marks = [mark for mark in _DELIMITERS if mark in without_notes(line)[0]]
    return [mark for mark in marks if mark in named or mark not in inside]


def _split(text: str, line: re.Match[str], delimiter: str | None) -> tuple[list[str], int]:
    """The cells of the row that starts with `line`, and where it ends."""
    if line[0].count('"') % 2 == 0:
        return _cells_of(line[0], delimiter), line.end()
    # A quote that is never closed must not swallow the rows after it.
    lines = text[line.start() : line.start() + _LONGEST_BROKEN_ROW].split("\n", _MOST_LINES_IN_ROW)
    ended = (f"{each}\n" for each in lines[:_MOST_LINES_IN_ROW])
    reader = csv.reader(ended, delimiter=delimiter or "\t", skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return _cells_of(line[0].replace('"', "'"), delimiter), line.end()
    length = sum(len(each) + 1 for each in lines[: reader.line_num])
    return cells, line.start() + length


def _cells_of(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        is_quoted = line.count('"') == 2 and line[0] == line[-1] == '"'
        return [line[1:-1] if is_quoted else line]
    if '"' not in line or len(line) > csv.field_size_limit():
        return line.split(delimiter, _MOST_CELLS)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
