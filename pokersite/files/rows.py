"""Text as rows of cells: CSV, TSV, a Markdown table, or plain lines of one cell each."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pokersite.files.decoding import numbered_lines
from pokersite.files.items import field_named
from pokersite.files.survey import SAMPLE_ROWS, count_cards

_DELIMITERS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n])"?\n', re.IGNORECASE)
_MOST_LINES_IN_ROW = 40
_LONGEST_SAMPLED_LINE = 2000


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(text: str, delimiter: str | None) -> Iterator[Row]:
    """The rows on the lines that are not empty. A quoted cell may hold line breaks."""
    position, number = 0, 1
    while position < len(text):
        line = next(_lines_from(text, position))
        cells, lines = _split(text, position, line, delimiter)
        if line != "\n":
            yield Row(number, cells)
        position += sum(map(len, lines))
        number += len(lines)
        if line == "\n":
            start, position = position, _skip_line_ends(text, position)
            number += position - start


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
            votes.update([mark for mark in splits if mark in unquoted][:1] or [None])
        elif not votes:
            names = {mark: _known_names(cells) for mark, cells in splits.items()}
            if names and max(names.values()) > 1:
                return max(names, key=names.__getitem__)
    # The rows of a grid may be delimited though its remaining cards are not, and the reverse.
    return votes.most_common(1)[0][0] if votes else None


def _known_names(cells: list[str]) -> int:
    return sum(field_named(cell) is not None for cell in cells[:SAMPLE_ROWS])


def _skip_line_ends(text: str, position: int) -> int:
    match = re.compile(r"\n*+").match(text, position)
    assert match
    return match.end()


def _lines_from(text: str, position: int) -> Iterator[str]:
    while position < len(text):
        end = text.find("\n", position) + 1 or len(text)
        yield text[position:end]
        position = end


def _split(
    text: str, position: int, line: str, delimiter: str | None
) -> tuple[list[str], list[str]]:
    """The cells of the row at `position`, and the lines that it takes."""
    if '"' in line and line.count('"') % 2:
        # A quote that is never closed must not swallow the rows after it.
        lines = list(islice(_lines_from(text, position), _MOST_LINES_IN_ROW))
        reader = csv.reader(lines, delimiter=delimiter or "\t", skipinitialspace=True, strict=True)
        try:
            return next(reader), lines[: reader.line_num]
        except csv.Error:
            return _cells_of(line.removesuffix("\n").replace('"', "'"), delimiter), [line]
    return _cells_of(line.removesuffix("\n"), delimiter), [line]


def _cells_of(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        is_quoted = line.count('"') == 2 and line[0] == line[-1] == '"'
        return [line[1:-1] if is_quoted else line]
    if delimiter == "|" and (bare := line.strip()).startswith("|") and bare.endswith("|"):
        line = bare[1:-1] if bare.count("|") != 4 or " " in bare else bare
    if '"' not in line or len(line) > csv.field_size_limit():
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
