"""From the bytes of a file to its problems."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from engine.errors import Code, InputError, Mistake
from engine.notation import describe, quote, tidy
from engine.squares.reading import read_draft
from pokersite.files.decoding import decode, storable
from pokersite.files.entries import Entry, read_entry
from pokersite.files.examples import example_items, has_examples
from pokersite.files.game_logs import game_items, is_game_log
from pokersite.files.items import FIELDS, Kind, RawItem
from pokersite.files.json_items import is_json, json_items
from pokersite.files.layouts import (
    Items,
    bare_cards,
    either_kind,
    is_one_board,
    named_table,
    padded,
)
from pokersite.files.limits import MAX_BYTES, MAX_COLUMNS, MAX_ITEMS, megabytes, too_large
from pokersite.files.rows import find_delimiter, read_rows
from pokersite.files.workbooks import is_workbook, read_sheets

__all__ = ["Entry", "Kind", "ProblemFile", "read_file"]

_LOOK = 100_000


@dataclass(frozen=True, slots=True)
class ProblemFile:
    """A file whose layout is known. Iterating reads its entries afresh, one at a time."""

    kind: Kind
    total: int
    extra_columns: tuple[str, ...]
    _items: Items = field(repr=False)
    _defaults: Mapping[str, object] = field(repr=False)

    def __iter__(self) -> Iterator[Entry]:
        return (read_entry(item, self.kind, self._defaults) for item in self._items())


def read_file(
    data: bytes,
    *,
    name: str = "",
    kind: str | None = None,
    defaults: Mapping[str, object] | None = None,
) -> ProblemFile:
    """Find a file's format and count its items, or raise `InputError` if it has none to give.

    The content alone decides the format; `name` is only for messages. `defaults` holds the options
    for items that do not set their own.
    """
    if len(data) > MAX_BYTES:
        raise too_large(f"The file is larger than {megabytes(MAX_BYTES)}.")
    wanted = _read_kind(kind)
    items = (
        _workbook_items(data, wanted) if is_workbook(data) else _text_items(decode(data), wanted)
    )
    total, everything = _take_stock(items() if items else ())
    if not items or not total or not (everything.kinds or wanted):
        detail = f"{quote(name) if name else 'The file'} holds no boards and no pairs of hands."
        raise InputError([Mistake("file", Code.EMPTY_FILE.value, detail)])
    chosen = _choose(everything.kinds, wanted)
    extra_columns = dict.fromkeys(map(storable, [*everything.extra, *everything.foreign(chosen)]))
    return ProblemFile(chosen, total, tuple(extra_columns), items, dict(defaults or {}))


def _read_kind(kind: str | None) -> Kind | None:
    known = next((name for name in FIELDS if name == kind), None)
    if kind and not known:
        detail = f"kind must be {' or '.join(FIELDS)}, not {describe(kind)}."
        raise InputError([Mistake("kind", Code.INVALID_OPTION.value, detail)])
    return known


def _text_items(text: str, kind: Kind | None) -> Items | None:
    if is_json(text):
        if "{" not in text and read_draft(text).remaining and is_one_board(text):
            return lambda: [RawItem(1, {"board": text})]  # [rows] and then [remaining cards]
        return partial(json_items, text)
    rows = partial(read_rows, text, find_delimiter(text))
    if table := named_table(rows):
        return table
    opening = tidy(text[:_LOOK])
    if is_game_log(opening):
        return partial(game_items, tidy(text))
    if has_examples(opening):
        return partial(example_items, tidy(text))
    return bare_cards(rows, kind)


def _workbook_items(data: bytes, kind: Kind | None) -> Items | None:
    """The items of every sheet that has any. If several do, each item names its sheet."""
    sheets = {sheet.title: padded(sheet.__iter__) for sheet in read_sheets(data)}
    found = {
        title: items
        for title, rows in sheets.items()
        if (items := named_table(rows) or bare_cards(rows, kind))
    }
    if len(found) <= 1:
        return next(iter(found.values()), None)

    def with_sheets() -> Iterator[RawItem]:
        for title, items in found.items():
            yield from (replace(item, extra={"sheet": title} | item.extra) for item in items())

    return with_sheets


def _take_stock(items: Iterable[RawItem]) -> tuple[int, RawItem]:
    """How many items there are, and one that has all their fields and extra columns."""
    total, everything = 0, RawItem(0, {})
    for total, item in enumerate(items, 1):
        everything.fields.update(item.fields)
        everything.extra.update(item.extra)
        if total > MAX_ITEMS:
            raise too_large(f"The file has more than {MAX_ITEMS} items.")
        if len(everything.extra) > MAX_COLUMNS:
            raise too_large(f"The file has more than {MAX_COLUMNS} columns.")
    return total, everything


def _choose(kinds: set[Kind], wanted: Kind | None) -> Kind:
    if wanted and kinds and wanted not in kinds:
        detail = f"The file holds {next(iter(kinds))}, not {wanted}."
        raise InputError([Mistake("kind", Code.INVALID_OPTION.value, detail)])
    if not wanted and len(kinds) > 1:
        raise either_kind()
    return wanted or next(iter(kinds))
