"""Tables that hold one item a row."""

import re
from collections.abc import Iterable, Iterator

from engine.notation.report import count
from engine.squares.problem import SIDE
from pokersite.files.columns import EXTRA, IGNORED, UNUSED, Layout, is_rule
from pokersite.files.items import CARD_FIELDS, CARDS, Kind, RawItem, squeeze
from pokersite.files.one_liners import read_one_liner
from pokersite.files.rows import Row
from pokersite.files.spreadsheets import unguard
from pokersite.files.survey import count_cells, holds_cards

_SUMMARY = re.compile(
    r"\s*+(?:(?:grand |sub)?totals?|sum|average|mean|count)\b\W*+$|\s*+(?:#(?![\w/])|//)",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\s*+(?:[(\[].*[)\]]\s*+)?")


def named_items(rows: Iterable[Row], layout: Layout) -> Iterator[RawItem]:
    """The items under a header that names their fields."""
    for row in _body(rows, layout):
        parts, extra = _sort_cells(row, layout)
        fields = {name: _join(name, cells) for name, cells in parts.items()}
        yield RawItem(row.line, fields, extra, _fault(row, layout, parts))


def unnamed_items(rows: Iterable[Row], layout: Layout, kind: Kind) -> Iterator[RawItem]:
    """The items of rows whose cards stand in no named field. Rows of prose are passed over."""
    card_columns = [column.index for column in layout.columns if column.role == CARDS]
    for row in _body(rows, layout):
        parts, extra = _sort_cells(row, layout)
        cells = [*parts.pop(CARDS, ()), *filter(str.strip, _stray_cells(row, layout))]
        text = (
            "\t".join(cell.replace("\t", " ") for cell in cells)
            if len(cells) > 1
            else "".join(cells)
        )
        if not (holds_cards(text) or count_cells(" ".join(row.cells)) > 2):
            continue
        item = read_one_liner(row.line, text, kind)
        named = {name: _join(name, cells) for name, cells in parts.items()}
        if "remaining" in named and kind == "boards" and not named["remaining"]:
            del named["remaining"]
        elif "remaining" in named and len(card_columns) > 1:
            named["board"] = text
        yield RawItem(row.line, item.fields | named, extra | item.extra, item.fault)


def _body(rows: Iterable[Row], layout: Layout) -> Iterator[Row]:
    """The rows under the header, but for empty ones, totals, units and repeats of the header."""
    start = layout.header.line if layout.header else 0
    names = [squeeze(cell) for cell in layout.header.cells] if layout.header else []
    first = layout.header.cells[0].strip().lower() if layout.header else None
    for row in rows:
        opening = next((cell for cell in row.cells if cell.strip()), None)
        if row.line <= start or opening is None or is_rule(row):
            continue
        if row.cells[0].strip().lower() == first and list(map(squeeze, row.cells)) == names:
            continue
        is_aside = _SUMMARY.match(opening) or (
            row.line == start + 1 and all(map(_UNIT.fullmatch, row.cells))
        )
        if not is_aside or any(map(_has_cards, row.cells)) or layout.is_export:
            yield row


def _has_cards(cell: str) -> bool:
    return holds_cards(cell) and count_cells(cell) > 0


def _sort_cells(row: Row, layout: Layout) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The row's cells by field, and its extra columns."""
    parts: dict[str, list[str]] = {}
    extra: dict[str, str] = {}
    exported = layout.is_export
    for column in layout.columns:
        is_there = column.index < len(row.cells)
        cell = row.cells[column.index] if is_there else ""
        if column.role == EXTRA:
            extra[column.name] = unguard(cell) if exported else cell.strip()
        elif is_there and column.role not in (IGNORED, UNUSED):
            parts.setdefault(column.role, []).append(unguard(cell))
    return parts, extra


def _stray_cells(row: Row, layout: Layout) -> list[str]:
    """The cells that stand in no column."""
    unused = (column.index for column in layout.columns if column.role == UNUSED)
    return [
        *(row.cells[i] for i in unused if i < len(row.cells)),
        *row.cells[len(layout.columns) :],
    ]


def _join(name: str, cells: list[str]) -> object:
    """One field's value, from all the columns that it spans."""
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) <= 1 and len(cells) != SIDE * SIDE:
        return "".join(filled)
    if name == "board":
        return cells if len(cells) in (SIDE, SIDE * SIDE) else "\t".join(cells)
    return " ".join(filled if name in CARD_FIELDS else dict.fromkeys(filled))


def _fault(row: Row, layout: Layout, parts: dict[str, list[str]]) -> str:
    if any(cell.strip() for cell in _stray_cells(row, layout)):
        assert layout.header
        return (
            f"The row has {count(len(row.cells), 'cell')}, and some are under no column name;"
            " put quotes around a cell that holds the separator."
        )
    for name in ("user1", "user2"):
        if sum(count_cells(cell) > 1 for cell in parts.get(name, [])[:2]) > 1:
            return f"The row has two columns for {name}; keep one."
    return ""
