"""Text as rows of cells: CSV, TSV, a Markdown table, or plain lines of one cell each."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.cards import SIDE
from pokersite.files.decoding import LINE, LineCounter, numbered_lines
from pokersite.files.items import field_named
from pokersite.files.survey import SAMPLE_ROWS, count_cards

_DELIMITERS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n])"?\n', re.IGNORECASE)
_FRAMED_FIRST = re.compile(r"[^|]*?^ *+\|.*\| *+$", re.MULTILINE)
_EMPTY_ROWS = re.compile(rf"(?:[ {_DELIMITERS}]*+\n(?=(?:[ {_DELIMITERS}]*+\n){{{SIDE}}}))++")
_MOST_CELLS = 20_000
_MOST_LINES_IN_ROW = 100
_LONGEST_BROKEN_ROW = 40_000
_LONGEST_SAMPLED_LINE = 2000


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(text: str, delimiter: str | None) -> Iterator[Row]:
    """The rows on the lines that are not empty. A quoted cell may hold line breaks."""
    is_framed = delimiter == "|" and bool(_FRAMED_FIRST.match(text))
    counter, position, empty_rows = LineCounter(text), 0, 0
    while match := LINE.search(text, position):
        cells, position = _split(text, match, delimiter)
        if is_framed and len(cells) > 2 and not (cells[0].strip() or cells[-1].strip()):
            cells = cells[1:-1]
        yield Row(counter.at(match.start()), cells)
        empty_rows = 0 if any(map(str.strip, cells)) else empty_rows + 1
        # Excel may save a million empty rows, and no grid needs more than a few.
        if empty_rows > 2 * SIDE and (padding := _EMPTY_ROWS.match(text, position)):
            position, empty_rows = padding.end(), 0


def find_delimiter(text: str) -> str | None:
    """The header's delimiter, or else the one that is on most of the lines with cards."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    votes: Counter[str | None] = Counter()
    for _, whole in islice(numbered_lines(text), SAMPLE_ROWS):
        line = whole[:_LONGEST_SAMPLED_LINE]
        splits = {mark: _cells_of(line, mark) for mark in _DELIMITERS if mark in line}
        if count_cards(line):
            unquoted = re.sub(r'"[^"]*+"', "", line)
            votes[next((mark for mark in splits if mark in unquoted), None)] += 1
        elif not votes:
            names = {mark: _known_names(cells) for mark, cells in splits.items()}
            if names and max(names.values()) > 1:
                return max(names, key=names.__getitem__)
    # The rows of a grid may be delimited though its remaining cards are not, and the reverse.
    return votes.most_common(1)[0][0] if votes else None


def _known_names(cells: list[str]) -> int:
    return sum(field_named(cell) is not None for cell in cells[:SAMPLE_ROWS])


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
