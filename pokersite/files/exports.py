"""A batch as CSV or JSON Lines: one flat row an item, which can be uploaded again."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pokersite.files.columns import reads_as_input
from pokersite.files.entries import as_text
from pokersite.files.items import EXTRA_PREFIX, FIELDS, RESULTS, Kind, is_exported_name
from pokersite.files.spreadsheets import guard

Item = Mapping[str, Any]
"""An item as the API gives it, with `line`, `input`, `extra`, `result` and `error`."""

_GRIDS = ("board", "arrangement")


def csv_lines(kind: Kind, extra_columns: Sequence[str], items: Iterable[Item]) -> Iterator[str]:
    """The header, then a row for each item."""
    headings = _headings(extra_columns)
    yield _csv_line(
        map(guard, ["line", *headings.values(), *FIELDS[kind], *RESULTS[kind], "error"])
    )
    for item in items:
        yield _csv_line(_cell(*pair) for pair in _flatten(kind, headings, item).items())


def jsonl_lines(kind: Kind, extra_columns: Sequence[str], items: Iterable[Item]) -> Iterator[str]:
    """An object for each item, with the CSV's columns as its keys."""
    headings = _headings(extra_columns)
    for item in items:
        yield json.dumps(_flatten(kind, headings, item)) + "\n"


def _headings(extra_columns: Sequence[str]) -> dict[str, str]:
    return {name: EXTRA_PREFIX + name if _clashes(name) else name for name in extra_columns}


def _clashes(name: str) -> bool:
    return reads_as_input(name) or is_exported_name(name) or name.startswith(EXTRA_PREFIX)


def _flatten(kind: Kind, headings: Mapping[str, str], item: Item) -> dict[str, object]:
    result = dict(item["result"] or {})
    result |= {f"count_{outcome}": number for outcome, number in result.get("counts", {}).items()}
    return {
        "line": item["line"],
        **{heading: item["extra"].get(name, "") for name, heading in headings.items()},
        **{name: item["input"].get(name) for name in FIELDS[kind]},
        **{name: result.get(name) for name in RESULTS[kind]},
        "error": item["error"]["detail"] if item["error"] else None,
    }


def _cell(name: str, value: object) -> str:
    """A number stays a number, even a negative one: it cannot be a formula."""
    if isinstance(value, list | tuple):
        value = (" / " if name in _GRIDS else " ").join(value)
    return guard(value) if isinstance(value, str) else as_text(value)


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
