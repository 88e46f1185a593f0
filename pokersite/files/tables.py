"""Rows that hold one item each, under a header or not."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest
from statistics import median_low
from typing import NamedTuple

from engine.cards import CELLS, SIDE
from engine.notation import card_text, count, count_cells, is_personal, squeeze
from pokersite.files.columns import Layout, lay_out, names_field
from pokersite.files.exports import unguard
from pokersite.files.hands import read_item
from pokersite.files.limits import MAX_COLUMNS
from pokersite.files.records import (
    CARDS,
    EXTRA,
    FORFEIT,
    IGNORED,
    UNUSED,
    Ledger,
    Plan,
    Record,
    as_text,
    count_cards,
    is_hand,
)
from pokersite.files.rows import SAMPLE_ROWS, Row

_MOST_HEADERS = 12
_HEADER_WORD = re.compile(r"card|hand|deal|player|opponent|black|white|note|score|date|^no$")
_COMMENT = re.compile(r"#(?! ?\d|[A-Z/0]++[!?]|N/A)|//")  # not a row's number, or an Excel error
_SUMMARY = re.compile(r"(?i)(?:(?:grand |sub)?totals?|sum|average|mean|count(?=\W*+\d))[\W\d]*+")
_HEADING = re.compile(r"\w{1,30}+ #?\d{1,6}+|[-=_*~ \])};]++|.{1,80}:|.{20,}[.!?]")
_RULE_OR_UNIT = re.compile(r"[(\[].*[)\]]|:?-++:?|s|seconds")


class Table(NamedTuple):
    header: Row | None
    layout: Layout


def named_table(sample: list[Row], plan: Plan) -> Table | None:
    """The table, if a header above the first cards names the columns that hold the items."""
    first = next((index for index, row in enumerate(sample) if row.has_cards), len(sample))
    headers = (index for index, row in enumerate(sample[: first + 1]) if _may_be_header(row))
    for index in islice(headers, _MOST_HEADERS):
        body = sample[index + 1 : SAMPLE_ROWS if first < len(sample) else index + 2 * SIDE]
        if (table := _table(sample[index], body, plan, is_sure=False)).layout.is_named:
            return table
    return None


def _may_be_header(row: Row) -> bool:
    names = row.filled[:MAX_COLUMNS]
    return any(map(names_field, names)) or sum(name[-1].isdigit() for name in names) > 3


def unnamed_table(sample: list[Row], plan: Plan) -> Table:
    """The table, going by what its columns hold. A bad first row is no header."""
    first = next(index for index, row in enumerate(sample) if row.has_cards)
    bare = _table(None, sample[first:], plan)
    places = [column.place for column in bare.layout.columns if column.role not in (EXTRA, UNUSED)]

    def fitness(row: Row) -> tuple[int, bool, int]:
        over_cards = [squeeze(row.cells[place]) for place in places if place < len(row.cells)]
        names = list(filter(None, over_cards))
        words = sum(is_personal(c) or bool(_HEADER_WORD.search(squeeze(c))) for c in row.filled)
        is_alike = len(names) > 1 == len(set(names)) and not _HEADER_WORD.search(names[0])
        is_title = len(row.filled) <= max(1, len(sample[first].filled) // 3)
        return -1 if is_title or is_alike or not names else words, all(over_cards), -row.line

    header = max(sample[:first], key=fitness, default=None)
    return _table(header, sample[first:], plan) if header and fitness(header)[0] >= 0 else bare


def _table(header: Row | None, body: list[Row], plan: Plan, *, is_sure: bool = True) -> Table:
    body = [row for row in body if row.has_cards] or [r for r in body if not _is_key(r)]
    names = [unguard(cell.strip()) for cell in header.cells] if header else []
    usual = median_low(len(row.cells) for row in body) if is_sure and body else 0
    rows = [row.cells[: max(len(names), usual) if header else MAX_COLUMNS] for row in body]
    columns = list(zip_longest(names, *rows, fillvalue=""))
    while len(columns) > MAX_COLUMNS and not any(columns[-1]):
        columns.pop()
    if not (is_sure or any(map(names_field, names[:MAX_COLUMNS]))):
        columns = columns[:MAX_COLUMNS]
    return Table(header, lay_out([c[0] for c in columns], [c[1:] for c in columns], plan))


def table_items(rows: Iterable[Row], table: Table, *, has_titles: bool = False) -> Ledger:
    """With `has_titles`, words between the items are never a bad item."""
    header, layout = table
    yield from sorted(column for column in layout.columns if column.role != UNUSED)
    places = [c.place for c in layout.columns if c.role not in (EXTRA, IGNORED, UNUSED)]
    last = header.line if header else -1
    for row in rows:
        if not row.filled or (header and row.line == header.line):
            continue
        inputs = [row.cells[place].strip() for place in places if place < len(row.cells)]
        if header and (row.line < header.line or _repeats(row, header)):
            is_item = False
        elif layout.is_exported or row.has_cards:
            is_item = True
        elif has_titles or (header and row.line == header.line + 1 and _is_key(row)):
            is_item, last = False, row.line
        else:
            is_item = _is_bad_item(row, inputs, table, follows=row.line == last + 1)
        if is_item:
            last = row.line + row.typed.count("\n")
            cells = [unguard(cell if layout.is_exported else cell.strip(" ")) for cell in row.cells]
            yield record_of(Record(row.line, row.typed, end=last), cells, layout)
        else:
            last = row.line if header and row.line == last + 1 else last
            yield from row.passed_over()


def _is_key(row: Row) -> bool:
    """Whether this is the rule under a header, or a line of units."""
    return all(map(_RULE_OR_UNIT.fullmatch, row.filled))


def _repeats(row: Row, header: Row) -> bool:
    is_like = row.cells[0].strip().lower() == header.cells[0].strip().lower()
    return is_like and list(map(squeeze, row.filled)) == list(map(squeeze, header.filled))


def _is_bad_item(row: Row, inputs: list[str], table: Table, *, follows: bool) -> bool:
    """Whether a row without cards stands for an item, and is no title, comment or total."""
    words = " ".join(row.filled)
    if _SUMMARY.fullmatch(words) or (_COMMENT.match(words) and not any(inputs[1:])):
        return False
    if table.header:
        return follows or len(row.filled) > 1 or (any(inputs) and table.layout.is_named)
    is_filled = len(inputs) > 1 and all(inputs)
    return is_filled or count_cells(row.text) > 2 or (follows and not _HEADING.fullmatch(words))


def record_of(record: Record, cells: Sequence[object], layout: Layout) -> Record:
    """Add a row's cells, or an object's values, to the record."""
    parts: dict[str, list[object]] = {}
    strays = list(cells[len(layout.columns) :])
    for place, name, role in layout.columns:
        cell = cells[place] if place < len(cells) else ""
        if role == EXTRA:
            record.extra[name] = as_text(cell)
        elif role == UNUSED and count_cards(spelt(cell)):
            strays.append(cell)
        elif role == UNUSED:
            record.keep(name, as_text(cell))
        elif role == IGNORED and name == "error" and FORFEIT in as_text(cell):
            record.fault, record.is_forfeit = as_text(cell), True
        elif role != IGNORED and place < len(cells):
            parts.setdefault(role, []).append(cell)
    record.is_exported = layout.is_exported
    strays = [cell for cell in strays if as_text(cell).strip()]
    if CARDS in parts:
        between = ", " if "," in record.typed and not re.search(r"[\t|;]", record.typed) else "\t"
        read_item(record, between.join(map(spelt, [*parts.pop(CARDS), *strays])))
    elif strays:
        record.fault = (
            f"The row has {count(len(cells), 'cell')}, and some are under no column name;"
            " put quotes around a cell that holds the separator."
        )
    for role, values in parts.items():
        if is_hand(role) and len(values) == 2 and min(count_cards(spelt(v)) for v in values) > 1:
            record.fault = f"The row has two columns for {role}; keep one."
        if role == "remaining" and "remaining" in record.fields and any(values):
            record.fields["board"] = record.fields["remaining"]
        if role not in record.fields or any(values):
            record.fields[role] = _joined(role, values)
    return record


def spelt(value: object) -> str:
    """A value as a line of text, with its cards in plain sight."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return card_text(value) or " ".join("--" if v is None else _spelt_part(v) for v in value)
    return card_text(value) or as_text(value)


def _spelt_part(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and not card_text(value):
        return " ".join(card_text(part) or as_text(part) or "--" for part in value) + " /"
    return card_text(value) or as_text(value)


def _joined(role: str, values: list[object]) -> object:
    """One field's value, from all the columns that it spans."""
    if len(values) == 1:
        return values[0]
    texts = list(map(spelt, values))
    filled = [text for text in texts if text.strip()]
    if role == "board" and (len(filled) > 1 or len(values) == CELLS):
        return texts if len(values) in (SIDE, CELLS) else "\t".join(texts)
    if role == "moves":
        return filled
    return " ".join(filled if count_cards(" ".join(filled)) else dict.fromkeys(filled))
