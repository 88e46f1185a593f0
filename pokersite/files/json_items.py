"""JSON and JSON Lines. Items are decoded one at a time, and each knows its line."""

import json
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from engine.cards import CELLS, SIDE
from engine.notation import clean_cards, describe, quote
from engine.squares.reading import read_draft
from pokersite.files.decoding import LineCounter, numbered_lines
from pokersite.files.entries import as_text
from pokersite.files.items import (
    CARDS,
    EMPTY_BOARD,
    EXTRA_PREFIX,
    FIELDS,
    RawItem,
    field_named,
    is_export,
    is_exported_name,
)
from pokersite.files.limits import MAX_COLUMNS, unreadable
from pokersite.files.one_liners import kind_of_line, read_one_liner
from pokersite.files.survey import holds_cards

_GAP = r"(?:[\s,]|(?://|#)[^\n]*+)*+"
_SKIP = re.compile(_GAP)
_OPENING = re.compile(rf'{_GAP}(?:\{{\s*+(?:"[^"\n]*+"\s*+:|\}})|\[{_GAP}[\[\]{{"])')
_WHOLE_LINE = re.compile(r"(?:\{.*\}|\[.*\]),?\s*+")
_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])')
_NESTS = ("request", "input")
_OPTIONS = frozenset(name for names in FIELDS.values() for name in names[2:])


class _Object(dict[str, object]):
    """A JSON object that remembers a key that it had twice."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__()
        self.repeated: str | None = None
        for key, value in pairs:
            if self.setdefault(key, value) is not value:
                self.repeated = key


_DECODER = json.JSONDecoder(object_pairs_hook=_Object, strict=False)


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def json_items(text: str) -> Iterator[RawItem]:
    lines = list(islice(_lines(text), 4))
    whole = [bool(_WHOLE_LINE.fullmatch(line)) for _, line in lines]
    if len(lines) > 1 and (
        whole[0] or (len(lines[0][1]) > 2 and whole[1] and "[{" not in text[:2])
    ):
        return (item for number, line in _lines(text) for item in _line_items(number, line))
    return _document_items(_without_trailing_commas(text))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return (
        (n, line.lstrip("\x1e")) for n, line in numbered_lines(text) if not _SKIP.fullmatch(line)
    )


def _without_trailing_commas(text: str) -> str:
    if not re.search(r",\s*+[\]}]", text):
        return text
    return _TRAILING_COMMA.sub(lambda match: match[1] or " ", text)


def _line_items(number: int, line: str) -> Iterator[RawItem]:
    """A broken line of JSON Lines is one bad item."""
    try:
        value = _DECODER.decode(_without_trailing_commas(line.strip().removesuffix(",")))
    except (ValueError, RecursionError) as error:
        yield RawItem(number, {CARDS: line}, fault=f"The line is not JSON: {_why(error)}.")
    else:
        holds_items = isinstance(value, list) and value and isinstance(value[0], dict)
        yield from (_item(number, each) for each in (value if holds_items else [value]))


def _why(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
    return (
        "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    )


def _skip(text: str, position: int) -> int:
    match = _SKIP.match(text, position)
    assert match
    return match.end()


def _decode(text: str, position: int) -> tuple[object, int]:
    try:
        return _DECODER.raw_decode(text, position)
    except (ValueError, RecursionError) as error:
        line = text.count("\n", 0, getattr(error, "pos", position)) + 1
        raise unreadable(f"The JSON breaks off on line {line}: {_why(error)}.") from None


def _document_items(text: str) -> Iterator[RawItem]:
    lines = LineCounter(text)
    position = _skip(text, 0)
    while position < len(text):
        if text[position] == "[" and not _is_one_item(text, position):
            position = yield from _array_items(text, position, lines, {})
        else:
            value, end = _decode(text, position)
            yield from _value_items(text, position, end, value, lines)
            position = end
        position = _skip(text, position)


def _array_items(
    text: str, start: int, lines: LineCounter, shared: dict[str, object]
) -> Generator[RawItem, None, int]:
    position = _skip(text, start + 1)
    while not text.startswith("]", position):
        value, end = _decode(text, position)
        item = _item(lines.at(position), value)
        yield replace(item, fields=shared | item.fields) if shared else item
        position = _skip(text, end)
    return position + 1


def _value_items(
    text: str, start: int, end: int, value: object, lines: LineCounter
) -> Iterator[RawItem]:
    """An item, or the items in an object such as {"rules": "standard", "items": [...]}."""
    item = _item(lines.at(start), value)
    if isinstance(value, dict) and (item.fault or not item.kinds):
        shared = {name: option for name, option in item.fields.items() if name in _OPTIONS}
        for key, inner in value.items():
            opening = re.compile(rf'"{re.escape(key)}"\s*+:\s*+\[')
            holds_items = isinstance(inner, list) and any(_item(0, v).kinds for v in inner[:SIDE])
            if holds_items and (match := opening.search(text, start, end)):
                yield from _array_items(text, match.end() - 1, lines, shared)
                return
    yield item


def _is_one_item(text: str, position: int) -> bool:
    """Whether the array here is a board, a deal or a pair of hands, and not a list of items."""
    with suppress(ValueError, RecursionError):
        value = _DECODER.raw_decode(text[position : position + 2000])[0]
        if len(value) == 2:
            return all(
                clean_cards(hand) is not None and len(clean_cards(hand) or ()) <= SIDE
                for hand in value
            )
        return bool(clean_cards(value)) or read_draft(value).cells is not None
    return False


def _item(line: int, value: object, *, is_nested: bool = False) -> RawItem:
    if isinstance(value, _Object):
        return _object_item(line, value, is_nested)
    cards = clean_cards(value) if isinstance(value, list) else None
    if cards and len(cards) > SIDE:
        value = " ".join(cards)
    if isinstance(value, str) and (kind := kind_of_line(value)):
        return read_one_liner(line, value, kind)
    if isinstance(value, list) and len(value) == 2:
        is_board = isinstance(value[0], list) and read_draft(value[0]).cells is not None
        return RawItem(
            line, dict(zip(FIELDS["boards" if is_board else "comparisons"], value, strict=False))
        )
    if isinstance(value, list) and len(value) == CELLS and all(value):
        return RawItem(line, {"board": EMPTY_BOARD, "remaining": value})
    if isinstance(value, list) and len(value) in (SIDE, CELLS):
        return RawItem(line, {"board": value})
    fault = f"The item is {describe(value)}; give an object with board, or with user1 and user2."
    return RawItem(line, {CARDS: value}, fault=fault)


def _object_item(line: int, value: _Object, is_nested: bool) -> RawItem:
    keys = list(islice(value, 2 * MAX_COLUMNS))
    nest = next((key for key in _NESTS if isinstance(value.get(key), dict)), None)
    chosen = {} if nest else _keys_by_field(value, keys)
    nest = None if is_nested else chosen.pop(CARDS, nest)
    exported = is_export(keys)
    extra = {
        key.removeprefix(EXTRA_PREFIX) if exported else key: as_text(value[key])
        for key in keys
        if key != nest and key not in chosen.values() and not (exported and is_exported_name(key))
    }
    inner = _item(line, value[nest], is_nested=True) if nest else RawItem(line, {})
    fields = inner.fields | {name: value[key] for name, key in chosen.items()}
    fault = "" if value.repeated is None else f"The key {quote(value.repeated)} appears twice."
    return RawItem(line, fields, extra | inner.extra, fault or inner.fault)


def _keys_by_field(value: _Object, keys: list[str]) -> dict[str, str]:
    """Of two keys for one field, the API's name wins, or else the one that holds cards."""
    chosen: dict[str, str] = {}
    for key in keys:
        name = field_named(key)
        if name and chosen.get(name) != name:
            is_better = name not in chosen or key == name or holds_cards(as_text(value[key]))
            chosen[name] = key if is_better else chosen[name]
    if not chosen.keys().isdisjoint(("board", "user1", "user2")):
        chosen.pop(CARDS, None)
    return chosen
