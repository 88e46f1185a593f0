"""From a raw item to a problem, or to the reasons why it is none."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.cards import CELLS
from engine.errors import InputError, Mistake
from engine.notation import LONGEST_TEXT, describe
from engine.showdown.problem import ComparisonProblem, read_comparison
from engine.squares.problem import BoardProblem
from engine.squares.reading import read_board
from pokersite.files.decoding import storable
from pokersite.files.items import CARD_FIELDS, CARDS, EMPTY_BOARD, FIELDS, Kind, RawItem
from pokersite.files.survey import count_cells
from pokersite.problems import batch_kinds

Problem = BoardProblem | ComparisonProblem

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
    values = {
        f.name: f.from_cell(given[f.name]) for f in batch_kinds()[kind].fields if f.name in given
    }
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
