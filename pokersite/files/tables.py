"""Tables that hold one item a row."""

import re
from collections.abc import Iterable, Iterator

from engine.cards import SIDE
from engine.notation import count
from pokersite.files.columns import EXTRA, IGNORED, UNUSED, Layout, is_rule
from pokersite.files.items import CARD_FIELDS, CARDS, Kind, RawItem, squeeze
from pokersite.files.one_liners import read_one_liner
from pokersite.files.rows import Row
from pokersite.files.spreadsheets import unguard
from pokersite.files.survey import count_cards, count_cells, holds_cards

_SUMMARY = re.compile(
    r"\s*+(?:(?:grand |sub)?totals?|sum|average|mean|count)\b\W*+$|\s*+(?:#(?![\w/])|//)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"\w{1,30}+ #?\d{1,6}+|[-=_*~ ]++|.{1,80}:")
_UNIT = re.compile(r"\s*+(?:(?:[(\[].*[)\]]|-|s|seconds)\s*+)?")


def named_items(rows: Iterable[Row], layout: Layout) -> Iterator[RawItem]:
    """The items under a header that names their fields."""
    for row in _body(rows, layout):
        parts, extra = _sort_cells(row, layout)
        fields = {name: _join(name, cells) for name, cells in parts.items()}
        yield RawItem(row.line, fields, extra, _fault(row, layout, parts))


def unnamed_items(rows: Iterable[Row], layout: Layout, kind: Kind) -> Iterator[RawItem]:
    """The items of rows whose cards stand in no named field.

    A row without cards is a title, unless it follows an item directly and has no title's look.
    """
    last = None
    for row in _body(rows, layout):
        parts, extra = _sort_cells(row, layout)
        cells = [*parts.pop(CARDS, ()), *filter(str.strip, _stray_cells(row, layout))]
        text = cells[0] if len(cells) == 1 else "\t".join(c.replace("\t", " ") for c in cells)
        whole = " ".join(row.cells).strip()
        if not (holds_cards(text) or count_cells(whole) > 2):
            if row.line - 1 != last or _HEADING.fullmatch(whole):
                continue
            text = whole
        last = row.line
        item = read_one_liner(row.line, text, kind)
        named = {name: _join(name, cells) for name, cells in parts.items() if any(cells)}
        if "remaining" in named and kind == "boards":
            named["board"] = text
        yield RawItem(row.line, item.fields | named, extra | item.extra, item.fault)


def _body(rows: Iterable[Row], layout: Layout) -> Iterator[Row]:
    """The rows under the header, but for empty ones, totals, units and repeats of the header."""
    start, names = layout.header or (0, [])
    for row in rows:
        opening = next((cell for cell in row.cells if cell.strip()), None)
        if row.line <= start or opening is None or _repeats(row.cells, names):
            continue
        is_key = bool(names) and row.line == start + 1 and _is_rule_or_units(row)
        is_summary = _SUMMARY.match(opening) and not any(map(_has_cards, row.cells))
        if layout.is_export or not (is_key or is_summary):
            yield row


def _is_rule_or_units(row: Row) -> bool:
    is_units = all(map(_UNIT.fullmatch, row.cells)) and not count_cards(" ".join(row.cells))
    return is_units or is_rule(row)


def _repeats(cells: list[str], names: list[str]) -> bool:
    is_like = bool(names) and cells[0].strip().lower() == names[0].strip().lower()
    return is_like and list(map(squeeze, cells)) == list(map(squeeze, names))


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
    if UNUSED not in layout.roles:
        return row.cells[len(layout.columns) :]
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
        return (
            f"The row has {count(len(row.cells), 'cell')}, and some are under no column name;"
            " put quotes around a cell that holds the separator."
        )
    for name in ("user1", "user2"):
        cells = parts.get(name, [])
        if len(cells) == 2 and min(map(count_cells, cells)) > 1:
            return f"The row has two columns for {name}; keep one."
    return ""
