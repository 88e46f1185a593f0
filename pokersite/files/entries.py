"""From a raw item to a problem, or to the reasons why it is none."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.cards import CELLS, DECK
from engine.errors import InputError, Mistake
from engine.notation import LONGEST_TEXT, describe, tidy
from engine.showdown.problem import ComparisonProblem, read_comparison
from engine.squares.problem import BoardProblem
from engine.squares.reading import read_board
from pokersite.files.decoding import storable
from pokersite.files.items import CARD_FIELDS, CARDS, EMPTY_BOARD, FIELDS, Kind, RawItem
from pokersite.files.survey import count_cells

Problem = BoardProblem | ComparisonProblem

# Excel writes TRUE and FALSE in the language that it runs in.
_FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "0.0"), False),
    **dict.fromkeys(("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), True),
    **dict.fromkeys(("falsch", "faux", "falso", "onwaar"), False),
}
# A comma before exactly three digits could as well part thousands, so it is not taken.
_SECONDS = re.compile(r"(\d*+(?:\.\d*+|,(?!\d{3}\b)\d++)?(?:e[-+]?\d++)?) ?(?:s|secs?|seconds?)?")
_UNREADABLE = "(unreadable)"


@dataclass(frozen=True, slots=True)
class Entry:
    """One item of a file. It has a `problem` or `mistakes`, and then its `input` is as given."""

    line: int
    problem: Problem | None
    mistakes: tuple[Mistake, ...]
    input: dict[str, Any]
    extra: dict[str, str]


def read_entry(item: RawItem, kind: Kind, defaults: Mapping[str, object]) -> Entry:
    given = {name: defaults[name] for name in FIELDS[kind][2:] if defaults.get(name) is not None}
    for name in FIELDS[kind]:
        if name in item.fields and (name in FIELDS[kind][:2] or _is_set(item.fields[name])):
            given[name] = item.fields[name]
    kept = item.foreign(kind) | item.extra
    extra = {storable(name): storable(as_text(value)) for name, value in kept.items()}
    mistakes = item.mistakes
    if not mistakes:
        try:
            problem = _read_problem(given, kind)
        except InputError as error:
            mistakes = error.mistakes
        else:
            return Entry(item.line, problem, (), problem.as_input(), extra)
    return Entry(item.line, None, mistakes, _as_given(item, given, kind), extra)


def check_defaults(kind: Kind, defaults: Mapping[str, object]) -> None:
    """Raise `InputError` for options that no item could be read with."""
    valid = (EMPTY_BOARD, DECK[:CELLS]) if kind == "boards" else ((), ())
    item = RawItem(0, dict(zip(FIELDS[kind], valid, strict=False)))
    if mistakes := read_entry(item, kind, defaults).mistakes:
        raise InputError(mistakes)


def as_text(value: object) -> str:
    """Any JSON value as the text of a cell."""
    if value is None or isinstance(value, str):
        return value or ""
    try:
        return json.dumps(value, ensure_ascii=False, default=describe)
    except (RecursionError, ValueError):
        return describe(value)


def _is_set(value: object) -> bool:
    return value is not None and not (isinstance(value, str) and not value.strip())


def _read_problem(given: Mapping[str, object], kind: Kind) -> Problem:
    values = {name: _OPTIONS.get(name, _same)(value) for name, value in given.items()}
    if kind == "comparisons":
        return read_comparison(**{"user1": None, "user2": None, **values})
    if not _is_set(values.get("board")) and count_cells(as_text(values.get("remaining"))) == CELLS:
        values["board"] = EMPTY_BOARD
    return read_board(**{"board": None, **values})


def _as_given(item: RawItem, given: Mapping[str, object], kind: Kind) -> dict[str, str]:
    """A bad item's input as text, marked if it would otherwise pass when it is uploaded again."""
    first, second = FIELDS[kind][:2]
    values = {first: item.fields.get(CARDS, ""), second: "", **given}
    texts = {name: storable(_spelt(name, value)[:LONGEST_TEXT]) for name, value in values.items()}
    with suppress(InputError):
        _read_problem(texts, kind)
        texts[second] = f"{texts[second]} {_UNREADABLE}".lstrip()
    return texts


def _spelt(name: str, value: object) -> str:
    is_plain = isinstance(value, list | tuple) and all(isinstance(part, str) for part in value)
    if name in CARD_FIELDS and is_plain:
        assert isinstance(value, list | tuple)
        return ("\n" if name == "board" else " ").join(value)
    return as_text(value)


def _same(value: object) -> object:
    return value


def _keyword(value: object) -> object:
    return tidy(value).strip().removesuffix(".").lower() if isinstance(value, str) else value


def _flag(value: object) -> object:
    return (
        _FLAGS.get(str(_keyword(value)), value)
        if isinstance(value, str) or value in (0, 1)
        else value
    )


def _seconds(value: object) -> object:
    if isinstance(value, str) and (match := _SECONDS.fullmatch(str(_keyword(value)))):
        with suppress(ValueError):
            return float(match[1].replace(",", "."))
    return value


def _points(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            value = json.loads(tidy(value))
    if isinstance(value, dict):
        return {category: _whole(worth) for category, worth in value.items()}
    return _keyword(value)


def _whole(value: object) -> object:
    return int(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,9}", value) else value


_OPTIONS: Mapping[str, Callable[[object], object]] = {
    "points": _points,
    "ace_low": _flag,
    "diagonals": _flag,
    "rearrange": _flag,
    "time_limit": _seconds,
    "rules": _keyword,
}
