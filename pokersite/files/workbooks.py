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

from engine.errors import InputError
from engine.squares.problem import SIDE
from pokersite.files.decoding import SAVE_AS
from pokersite.files.limits import MAX_UNPACKED_BYTES, megabytes, too_large, unreadable
from pokersite.files.rows import Row

# Cells that repeat one long string, or that lie far apart, cost little to store but much to read.
_MOST_CELLS = 10_000_000
_MOST_CHARACTERS = 40_000_000
_MOST_ROWS = 2**20
_CELL_BREAK = "\x1f"  # XML cannot hold this character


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
                yield Row(gap, [""] * SIDE)
            yield Row(number, packed.split(_CELL_BREAK))
            previous = number


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_sheets(data: bytes) -> list[Sheet]:
    """The sheets that are not hidden. A formula stands for the value that was saved with it."""
    import openpyxl  # slow to import, and most files are text

    with _as_refusal(), warnings.catch_warnings(action="ignore"):
        _check_archive(data)
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
    budget = _Budget()
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [Sheet(sheet.title, _packed_rows(sheet, budget)) for sheet in visible]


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


def _check_archive(data: bytes) -> None:
    # zipfile never unpacks more than a member's stated size, so the statement can be trusted.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large(f"The workbook unpacks to more than {megabytes(MAX_UNPACKED_BYTES)}.")


def _packed_rows(sheet: Any, budget: _Budget) -> Iterator[tuple[int, str]]:
    with _as_refusal():
        sheet.reset_dimensions()  # the stated ones are often wrong
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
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
