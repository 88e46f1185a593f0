"""The sheets of an xlsx file as rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime, time
from itertools import islice, tee
from typing import Any

from engine.cards import SIDE
from engine.errors import InputError
from pokersite.files.decoding import SAVE_AS
from pokersite.files.limits import MAX_COLUMNS, too_large, unreadable
from pokersite.files.rows import SAMPLE_ROWS, Row

# Cells that repeat one long string, or that lie far apart, cost little to store but much to read.
_MOST_CELLS = 10_000_000
_MOST_CHARACTERS = 40_000_000
_MOST_ROWS = 2**20
_CELL_BREAK = "\x1f"  # XML cannot hold this character
_MOST_TAGS_OUTSIDE_ROWS = 1_500_000
_CHUNK = 2**20
_OVERLAP = 1000
_ROW = re.compile(rb"<(?:\w++:)?row[ >]")
_UNSAVED_VALUE = re.compile(rb'<c (?![^>]{0,99}t="str")[^>]{0,99}><f\b[^<]*+</f>(?!<v>[^<])')
_STRICT = b"//purl.oclc.org/ooxml/spreadsheetml/"

Values = tuple[object, ...]


class Sheet:
    """Rows that can be gone through again. Each is parsed once, when first needed, and packed."""

    def __init__(self, title: str, packed: Iterator[tuple[int, str]]) -> None:
        self.title = title
        self._packed = tee(packed, 1)[0]

    def __iter__(self) -> Iterator[Row]:
        """The rows with the empty cells at their ends, which a workbook does not store."""
        top = islice(copy(self._packed), SAMPLE_ROWS)
        width = max([SIDE, *(packed.count(_CELL_BREAK) + 1 for _, packed in top)])
        width, previous = min(width, MAX_COLUMNS), 0
        for number, packed in copy(self._packed):
            # A sheet stores no empty row, but one may be a grid's row of blanks.
            for gap in range(max(previous + 1, number - SIDE), number):
                yield Row(gap, [""] * width, "")
            cells = packed.split(_CELL_BREAK)
            yield Row(number, cells + [""] * (width - len(cells)), " | ".join(cells))
            previous = number


def read_sheets(data: bytes, budget: "Budget") -> list[Sheet]:
    """The sheets that are not hidden. A formula stands for the value that was saved with it."""
    with as_refusal(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        has_unsaved_values = _look_over(archive)
        sheets = _visible_sheets(data, formulas=False)
        values = list(map(_values, sheets))
        if has_unsaved_values:
            formulas = map(_values, _visible_sheets(data, formulas=True))
            values = list(map(_with_formulas, values, formulas))
    return [Sheet(s.title, _packed(rows, budget)) for s, rows in zip(sheets, values, strict=True)]


def _look_over(archive: zipfile.ZipFile) -> bool:
    """Refuse what openpyxl cannot load, and tell whether a formula was never calculated."""
    tags, has_unsaved_values = 0, False
    for entry in archive.infolist():
        with archive.open(entry) as member:
            chunk = b""
            while more := member.read(_CHUNK):
                chunk = chunk[-_OVERLAP:] + more
                if entry.filename.endswith("/workbook.xml") and _STRICT in chunk:
                    raise unreadable("The workbook is Strict Open XML. Save it as a plain xlsx.")
                # Only rows are parsed a few at a time.
                tags += 0 if _ROW.search(chunk) else chunk.count(b"<")
                has_unsaved_values |= b"</f>" in chunk and bool(_UNSAVED_VALUE.search(chunk))
    if tags > _MOST_TAGS_OUTSIDE_ROWS:
        raise too_large("The workbook has too many texts or styles. Save the sheet as CSV.")
    return has_unsaved_values


class Budget:
    """What the sheets of one upload may still take."""

    def __init__(self) -> None:
        self._cells = _MOST_CELLS
        self._characters = _MOST_CHARACTERS

    def spend(self, cells: int, characters: int = 0) -> None:
        self._cells -= cells
        self._characters -= characters
        if self._cells < 0 or self._characters < 0:
            raise too_large(
                f"The workbook has over {_MOST_CELLS} cells or {_MOST_CHARACTERS} characters."
            )


@contextmanager
def as_refusal() -> Iterator[None]:
    """Turn whatever a damaged archive raises into a refusal."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zipfile, XML and openpyxl raise all sorts for a damaged file
        raise unreadable(
            f"The file is damaged, or is no xlsx workbook or plain zip. {SAVE_AS}"
        ) from error


def _visible_sheets(data: bytes, *, formulas: bool) -> list[Any]:
    import openpyxl  # slow to import, and most files are text

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False
        )
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _values(sheet: Any) -> Iterator[Values]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    yield from sheet.iter_rows(values_only=True)


def _with_formulas(rows: Iterator[Values], formulas: Iterator[Values]) -> Iterator[Values]:
    """A formula's text where it has no value, so that it does not pass for an empty cell."""
    for row, texts in zip(rows, formulas, strict=True):
        yield tuple(
            text if value is None else value for value, text in zip(row, texts, strict=True)
        )


def _packed(rows: Iterator[Values], budget: Budget) -> Iterator[tuple[int, str]]:
    with as_refusal():
        for number, values in enumerate(rows, 1):
            if number > _MOST_ROWS:
                raise too_large(f"A sheet has more than {_MOST_ROWS} rows.")
            budget.spend(len(values) or 1)
            if values.count(None) < len(values):
                cells = [_text(value) for value in values]
                budget.spend(0, sum(map(len, cells)))
                yield number, _CELL_BREAK.join(cells).rstrip(_CELL_BREAK)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value.replace("_x000D_", "")
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)
