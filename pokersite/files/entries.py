"""From a record to a problem of some kind, or to the reasons why it is none."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from engine.cards import BLANK, HAND_SIZE
from engine.errors import Code, InputError, Mistake
from engine.notation import (
    LONGEST_TEXT,
    Report,
    quote,
    resembles_range,
    seat_named,
    split_groups,
    tidy,
)
from engine.squares.options import read_scoring
from pokersite.files.decoding import storable
from pokersite.files.hands import STUD
from pokersite.files.records import (
    CARDS,
    FEWEST_IN_DEAL,
    SEATS,
    SHARED,
    AnyKind,
    Record,
    as_text,
    count_cards,
    hand,
    has_field,
    is_hand,
)
from pokersite.files.tables import spelt
from pokersite.problems import batch_kinds
from pokersite.problems.boards import EMPTY_BOARD
from pokersite.problems.fields import SCORING
from pokersite.problems.kinds import Problem, Values

_UNREADABLE = "unreadable?"
_VERSUS = re.compile(r" vs\.? |\n")
_SURE_RANGE = re.compile(r"\w\w\+|random")
_GAMES = {
    True: {2: "holdem", 4: "omaha", 5: "omaha5"},
    False: {0: "holdem", 1: "holdem", 2: "holdem", 5: "five_card", 6: "stud", 7: "stud"},
}
"""By whether cards are shared, and by the most cards that a seat has."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One item of a file. It has a `problem` or `mistakes`, and then its `input` is as given.

    Attributes:
        typed: Its lines as they stand in the file.
        forfeit: The scoring, in canonical form, of a logged game that its player forfeited.
    """

    line: int
    problem: Problem | None
    mistakes: tuple[Mistake, ...]
    input: dict[str, Any]
    extra: dict[str, str]
    typed: str = ""
    forfeit: Values | None = None


def beyond_two_hands(record: Record) -> str:
    """What makes this an equity and no comparison, in words."""
    hands = {number: spelt(cards) for number, cards in record.hands.items() if _is_set(cards)}
    if _is_set(record.fields.get(SHARED)):
        return "shared cards"
    if max(hands, default=0) > 2:
        return "more than two hands"
    if any(
        _SURE_RANGE.search(text) and resembles_range(text[:LONGEST_TEXT]) for text in hands.values()
    ):
        return "a range"
    sizes = list(takewhile(lambda size: size > HAND_SIZE, map(count_cards, hands.values())))
    return "seven-card hands" if STUD in sizes and len(sizes) == len(hands) else ""


def kinds_of(record: Record) -> list[str]:
    """The plurals of the kinds that the record is, going by its fields. Usually there is one."""
    kinds = ["boards"] if {"board", "remaining"} & record.fields.keys() else []
    if _is_set(record.fields.get("card")) and "remaining" not in record.fields:
        kinds = ["advice"] if kinds and BLANK in spelt(record.fields["board"]) else kinds
    if record.hands or SEATS in record.fields:
        is_equity = SEATS in record.fields or (not record.fault and beyond_two_hands(record))
        return [*kinds, "equities" if is_equity else "comparisons"]
    return kinds or [name for name, kind in batch_kinds().items() if fits(record, kind)][:1]


def fits(record: Record, kind: AnyKind) -> bool:
    """Whether the record has all the fields that this kind needs."""
    roles = {*record.fields, *([SEATS] if record.hands else ())}
    return all(field.name in roles for field in kind.fields if field.required)


def read_entry(record: Record, kind: AnyKind, defaults: Mapping[str, object]) -> Entry:
    """An item's own options override the `defaults`, unless their cells are empty."""
    given = {it.name: defaults[it.name] for it in kind.options if defaults.get(it.name) is not None}
    if has_field(kind, "card") and "remaining" in record.fields and "board" in record.fields:
        record.fields.setdefault("card", record.fields["remaining"])  # the one card after a grid
        del record.fields["remaining"]
    fields = _seated(record, given) if has_field(kind, SEATS) else record.fields
    for field in kind.fields:
        if _is_set(fields.get(field.name)) or (field.name in fields and not field.option):
            given[field.name] = fields[field.name]
    if record.is_exported and defaults.get("rearrange") and has_field(kind, "rearrange"):
        given["rearrange"] = True  # an export states it for every item
    extra = {storable(name): storable(text[:LONGEST_TEXT]) for name, text in record.extra.items()}
    typed = storable(record.typed[:LONGEST_TEXT])
    fault = record.fault or _fault(record, kind, given)
    mistakes: tuple[Mistake, ...] = (
        (Mistake("file", Code.UNREADABLE_ITEM.value, storable(fault)),) if fault else ()
    )
    if not mistakes:
        try:
            problem = _read_problem(given, kind)
        except InputError as error:
            mistakes = error.mistakes
        else:
            return Entry(record.line, problem, (), problem.as_input(), extra, typed)
    as_given = _as_given(record, given, kind)
    forfeit = _scoring(given) if record.is_forfeit else None
    return Entry(record.line, None, mistakes, as_given, extra, typed, forfeit)


def _scoring(given: Values) -> Values | None:
    report = Report()
    points, ace_low, diagonals = (it.from_cell(given.get(it.name)) for it in SCORING)
    scoring = read_scoring(points, ace_low, diagonals, report)
    return None if report.mistakes else scoring.as_input()


def _seated(record: Record, given: Values) -> Values:
    """The fields of an equity. Unless it is given, the game follows from the numbers of cards."""
    fields = dict(record.fields)
    if SHARED in fields:
        fields["board"] = fields[SHARED]
    names = {seat_named(name.removesuffix(".name")): text for name, text in record.extra.items()}
    hands = {
        number: cards for number, cards in record.hands.items() if _is_set(cards) or number <= 2
    }
    seats: object = [
        {"cards": cards, "name": names[n]} if names.get(n) else cards for n, cards in hands.items()
    ]
    fields[SEATS] = seats = _listed(fields[SEATS]) if SEATS in fields else seats
    if not _is_set(fields.get("game")) and "game" not in given and isinstance(seats, list):
        cards = [seat.get("cards") if isinstance(seat, dict) else seat for seat in seats]
        most = max((_own_cards(spelt(each)) for each in cards), default=0)
        fields["game"] = _GAMES[SHARED in fields and (_is_set(fields[SHARED]) or most == 4)].get(
            most
        )
        fields["game"] = fields["game"] or ("holdem" if most < 2 else None)
    return fields


def _own_cards(text: str) -> int:
    """A range stands for two."""
    cards = text.rpartition(":")[2]
    return 2 if resembles_range(cards) else count_cards(cards)


def _listed(seats: object) -> object:
    if isinstance(seats, str) and seats.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(seats)
    if isinstance(seats, str):
        parts = _VERSUS.split(seats)
        return parts if parts[1:] else [group.text for group in split_groups(tidy(seats))[0]]
    return seats


def _fault(record: Record, kind: AnyKind, given: Values) -> str:
    """Why the record's cards do not go into this kind's fields, if they do not."""
    if long := next(
        (name for name, text in record.extra.items() if len(text) > LONGEST_TEXT), None
    ):
        return f"The cell under {quote(long)} has more than {LONGEST_TEXT} characters."
    hands, has_seats = record.hands, has_field(kind, SEATS)
    if hands and has_field(kind, hand(1)) and (beyond := beyond_two_hands(record)):
        return f"The item has {beyond}, so it is an equity and no comparison."
    placed = {field.name for field in kind.fields} | ({SHARED} if has_seats else set())
    for role, value in record.fields.items():
        if role not in placed and _is_set(value) and not (has_seats and is_hand(role)):
            what = (
                "hands"
                if is_hand(role)
                else "a board"
                if role in ("board", "remaining")
                else f"{role} cards"
            )
            return f"The item holds {what}, which {kind.plural} do not have."
    if hands and sum(cards is not None for cards in hands.values()) < 2:
        return "The item lacks a hand; give two hands, and ?? for one without cards."
    is_empty = all(isinstance(it, str | None) and not _is_set(it) for it in record.fields.values())
    is_empty |= bool(hands) and all(isinstance(it, str) and not it.strip() for it in hands.values())
    if (is_empty and not (record.is_exported and hands)) or not (
        hands or fits(record, kind) or kinds_of(record)
    ):
        return "The item has no cards." + (" Write ?? for a hand without any." if hands else "")
    if has_seats and "game" not in given:
        return "The numbers of cards fit no one game; set game, such as omaha or five_card."
    return ""


def _is_set(value: object) -> bool:
    return value not in (None, []) and not (isinstance(value, str) and not value.strip())


def _read_problem(given: Mapping[str, object], kind: AnyKind) -> Problem:
    values = {
        it.name: it.from_cell(given.get(it.name))
        for it in kind.fields
        if it.required or it.name in given
    }
    if (
        not _is_set(values.get("board"))
        and count_cards(spelt(values.get("remaining"))) >= FEWEST_IN_DEAL
    ):
        values["board"] = EMPTY_BOARD
    problem: Problem = kind.read(
        values | ({SEATS: _listed(values[SEATS])} if SEATS in values else {})
    )
    return problem


def _as_given(record: Record, given: Values, kind: AnyKind) -> dict[str, str]:
    """A bad item's input as text, marked if it would otherwise pass when it is uploaded again."""
    own = [field.name for field in kind.fields if not field.option]
    values = dict.fromkeys(own, "") | {own[0]: record.fields.get(CARDS, "")} | given
    texts = {name: storable(_as_cell(name, value)[:LONGEST_TEXT]) for name, value in values.items()}
    with suppress(InputError):
        _read_problem(texts, kind)
        texts[own[-1]] = f"{texts[own[-1]]} {_UNREADABLE}".lstrip()
    return texts


def _as_cell(name: str, value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        return {"board": "\n", SEATS: " vs ", "moves": " / "}.get(name, " ").join(value)
    return as_text(value)
