"""The sheets of an xlsx file as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime, time
from itertools import tee
from typing import Any

from engine.cards import SIDE
from engine.errors import InputError
from pokersite.files.archives import check_size, has_unsaved_values
from pokersite.files.decoding import SAVE_AS
from pokersite.files.limits import too_large, unreadable
from pokersite.files.rows import Row

# Cells that repeat one long string, or that lie far apart, cost little to store but much to read.
_MOST_CELLS = 10_000_000
_MOST_CHARACTERS = 40_000_000
_MOST_ROWS = 2**20
_CELL_BREAK = "\x1f"  # XML cannot hold this character

Values = tuple[object, ...]


class Sheet:
    """Rows that can be gone through again. Each is parsed once, when first needed, and packed."""

    def __init__(self, title: str, packed: Iterator[tuple[int, str]]) -> None:
        self.title = title
        self._packed = tee(packed, 1)[0]

    def __iter__(self) -> Iterator[Row]:
        previous = 0
        for number, packed in copy(self._packed):
            # A sheet stores no empty row, but one may be a grid's row of blanks.
            for gap in range(max(previous + 1, number - SIDE), number):
                yield Row(gap, [])
            yield Row(number, packed.split(_CELL_BREAK))
            previous = number


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_sheets(data: bytes) -> list[Sheet]:
    """The sheets that are not hidden. A formula stands for the value that was saved with it."""
    with _as_refusal(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(archive)
        sheets = _visible_sheets(data, formulas=False)
        values = list(map(_values, sheets))
        if has_unsaved_values(archive):
            formulas = map(_values, _visible_sheets(data, formulas=True))
            values = list(map(_with_formulas, values, formulas))
    budget = _Budget()
    return [Sheet(s.title, _packed(rows, budget)) for s, rows in zip(sheets, values, strict=True)]


class _Budget:
    """What the sheets of one workbook may still take."""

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
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zipfile, XML and openpyxl raise all sorts for a damaged file
        raise unreadable(f"The file is damaged, or is not an xlsx workbook. {SAVE_AS}") from error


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


def _packed(rows: Iterator[Values], budget: _Budget) -> Iterator[tuple[int, str]]:
    with _as_refusal():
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
