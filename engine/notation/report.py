"""Collecting all the mistakes of one input, in words that are safe to store and to show."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Number

from engine.cards import SUIT_SYMBOLS, Card
from engine.errors import Code, InputError, Mistake
from engine.notation.characters import LONG_DASH
from engine.notation.tokens import Stray, lacks_suits, on_board

MOST_MISTAKES = 60
LONGEST_TEXT = 10_000
LONGEST_LIST = 200
_LONGEST_QUOTE = 40
_MOST_PLACES = 5

Sighting = tuple[Card, str, str]
"""A card, the field that it is in, and its place in words."""


class Report:
    """The mistakes found so far."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []

    def add(self, field: str, code: Code, detail: str) -> None:
        if len(self.mistakes) < MOST_MISTAKES:
            self.mistakes.append(Mistake(field, code.value, detail))
        elif len(self.mistakes) == MOST_MISTAKES:
            detail = f"There are more mistakes than these {MOST_MISTAKES}."
            self.mistakes.append(Mistake(field, Code.TOO_MANY_MISTAKES.value, detail))

    def extend(self, other: "Report") -> None:
        for mistake in other.mistakes:
            self.add(mistake.field, Code(mistake.code), mistake.detail)

    def add_stray(self, field: str, stray: Stray, place: str) -> None:
        run = f", in {quote(stray.within)}," if stray.within else ""
        detail = f"{quote(stray.text)}{run} is not a card ({place}).{_hint(stray)}"
        self.add(field, Code.NOT_A_CARD, detail)

    def add_duplicates(self, sightings: Iterable[Sighting]) -> None:
        """Report each card that was seen more than once, under the field that had it last."""
        seen: dict[Card, list[tuple[str, str]]] = {}
        for card, field, place in sightings:
            seen.setdefault(card, []).append((field, place))
        for card, where in seen.items():
            if len(where) > 1:
                times = "twice" if len(where) == 2 else f"{len(where)} times"
                places = list(dict.fromkeys(place for _, place in where))[:_MOST_PLACES]
                detail = f"{card} appears {times}: {' and '.join(places)}."
                self.add(where[-1][0], Code.DUPLICATE_CARD, detail)

    def text_or_list(self, value: object, field: str) -> str | Sequence[object] | None:
        """The value if it is a text or a list of a sane length, or else None and a mistake."""
        if isinstance(value, str):
            if len(value) <= LONGEST_TEXT:
                return value
            self.add(field, Code.TOO_LONG, f"{field} is longer than {LONGEST_TEXT} characters.")
        elif is_list(value):
            assert isinstance(value, Iterable)
            if len(items := list(islice(value, LONGEST_LIST + 1))) <= LONGEST_LIST:
                return items
            self.add(field, Code.TOO_LONG, f"{field} has more than {LONGEST_LIST} entries.")
        elif value is None:
            self.add(field, Code.MISSING, f"{field} is required.")
        else:
            detail = f"{field} must be a text or a list, not {describe(value)}."
            self.add(field, Code.WRONG_TYPE, detail)
        return None

    def raise_if_any(self) -> None:
        if self.mistakes:
            raise InputError(self.mistakes)


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping)


def quote(text: str) -> str:
    r"""A person's text for a message: short, and with nothing in it that cannot be printed.

    >>> quote("A\0")
    '"A<U+0000>"'
    """
    shown = "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def describe(value: object) -> str:
    """Any value for a message, however large or deeply nested it is."""
    if isinstance(value, str):
        return quote(value)
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Mapping):
        return "an object"
    if isinstance(value, Number) or not is_list(value):
        return f"a value of type {type(value).__name__}"
    return "a list"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _hint(stray: Stray) -> str:
    """Why it is no card, such as a character that only looks like a rank or a suit."""
    text = stray.text
    if isinstance(ten := on_board(stray), Card):
        return f" In a hand X means any rank; write {ten} for the ten, or ?? for an unknown card."
    if lacks_suits(text):
        return " A rank needs its suit."
    odd = [
        c for c in text[:_LONGEST_QUOTE] if not c.isascii() and c not in SUIT_SYMBOLS + LONG_DASH
    ]
    names = [f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in dict.fromkeys(odd)]
    return f" It holds {' and '.join(names[:3])}." if names else ""
