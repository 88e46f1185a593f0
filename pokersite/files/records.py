"""What the reader of any layout yields, and the roles that it gives to cards.

It yields a ledger: whatever a file holds is in a `Record` or is `PassedOver`.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from engine.notation import (
    SPELLINGS,
    Role,
    clean_cards,
    count_cells,
    describe,
    read_line,
    seat_named,
    split_groups,
    tidy,
    with_labels_first,
)
from pokersite.problems.kinds import Kind

AnyKind = Kind[Any, Any]

# A role is the name of a field, `hand(n)`, or one of these.
EXTRA = "extra"
IGNORED = "ignored"  # an export's results
UNUSED = "unused"  # no name, and nothing that could be kept
CARDS = "cards"  # a whole item, to be read as a line
SEATS = "seats"  # all the hands of an equity
SHARED = "shared"  # the `board` of an equity

FORFEIT = "It counts as a forfeit"
"""These words in its `error` are how an export keeps one."""

FEWEST_IN_DEAL = 18
"""So many cells are a whole board or deal, even if some are missing."""


# The odds and outs that the terminal prints, and the header "C1, C2, C3".
_NO_CARDS = re.compile(r"(?i)^\s*+\w++(?: \d)?\s++[\d,]++\s++\S*%|\bc1\W++c2\W++c3\b")
_PLAIN_WORDS = re.compile(r"^[A-Z][a-z]{2,20}+(?: \d++)?: | vs ")
_SHOWN = re.compile(r"\[(?:[2-9TJQKA][shdc] ?){2,}+\]", re.IGNORECASE)
_MOVE = re.compile(
    r"(?i)(?:10|[2-9TJQKA])[SHDC♠♥♦♣]\W++(?:row\W++)?[1-5]\W++(?:col\w*+\W++)?[1-5]\b"
)
_LONGEST_LOOK = 2000


@dataclass(slots=True)
class Record:
    """One item's values by role, from `line` to `end`. A `fault` says why it cannot be read."""

    line: int
    typed: str
    fields: dict[str, object] = field(default_factory=dict)
    extra: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    end: int = 0
    captions: list[str] = field(default_factory=list)
    is_exported: bool = False
    is_forfeit: bool = False

    @property
    def hands(self) -> dict[int, object]:
        """By the number of the player, in order."""
        return dict(sorted((int(r[4:]), v) for r, v in self.fields.items() if is_hand(r)))

    def keep(self, name: str, text: str) -> None:
        """Add to an extra column, and overwrite nothing."""
        if text := text.strip():
            self.extra[name] = f"{self.extra[name]}; {text}" if name in self.extra else text


class PassedOver(NamedTuple):
    """A line that gave nothing."""

    line: int
    text: str


class Column(NamedTuple):
    """`name` is the header, made unique."""

    place: int
    name: str
    role: str


Ledger = Iterator[Record | PassedOver | Column]


@dataclass(frozen=True)
class Plan:
    """What is known before reading. Until the `kind` `is_settled`, it is at most a wish."""

    kind: AnyKind | None = None
    is_settled: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    rearranges: bool = False
    is_asked: bool = False

    def wants(self, name: str) -> bool:
        return self.kind is not None and has_field(self.kind, name)

    @property
    def wants_hands(self) -> bool:
        return self.wants(hand(1)) or self.wants(SEATS)


def hand(number: int) -> str:
    return f"user{number}"


def is_hand(role: str) -> bool:
    return role.startswith("user") and role[4:].isdigit()


def has_field(kind: AnyKind, name: str) -> bool:
    return any(field.name == name for field in kind.fields)


def count_cards(text: str) -> int:
    """How many cards, mistyped cards and blanks a text has, unless it is prose."""
    text = text[:_LONGEST_LOOK]
    cards = clean_cards(_PLAIN_WORDS.sub(" ", text)) or ()
    return len(cards) if len(cards) > 1 else _count_cards(text)


@lru_cache(maxsize=1024)
def _count_cards(text: str) -> int:
    text = tidy(text).replace("\n", " ")
    if text in SPELLINGS:
        return 1
    if not (size := count_cells(text)) or _NO_CARDS.search(text):
        return 0
    if _SHOWN.search(text) or with_labels_first(text) != text:
        return size
    line = read_line(text)
    if line.role is not Role.PROSE:
        return 0 if line.role is Role.NOTHING else size
    groups = [group for group in split_groups(text)[0] if group.size]
    is_set_apart = any(g.is_rival or seat_named(g.label) or g.size >= 5 for g in groups)
    is_set_apart |= len(groups) > 1 and all(
        g.label and (g.size > 1 or f"{g.label}:" in text) for g in groups
    )
    is_set_apart |= len(line.mentioned) > 5
    return size if is_set_apart and (line.mentioned[1:] or len(groups) > 1) else 0


def count_moves(text: str) -> int:
    """How many moves such as "QS 1 5" a tidy text has."""
    return len(_MOVE.findall(text))


def as_text(value: object) -> str:
    """Any JSON value as the text of a cell."""
    if value is None or isinstance(value, str):
        return value or ""
    try:
        return json.dumps(value, ensure_ascii=False, default=describe)
    except (RecursionError, ValueError):
        return describe(value)
