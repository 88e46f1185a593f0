"""Finding a table's header, and what each of its columns holds."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from engine.cards import BLANK, Card
from engine.notation import Stray, Token, resembles_card
from pokersite.files.items import (
    CARD_FIELDS,
    CARDS,
    EXTRA_PREFIX,
    field_named,
    is_export,
    is_exported_name,
    squeeze,
)
from pokersite.files.limits import MAX_COLUMNS, too_large
from pokersite.files.rows import Row
from pokersite.files.spreadsheets import unguard
from pokersite.files.survey import FEWEST_IN_DEAL, count_cards, count_cells, holds_cards, tokens_of

EXTRA = "extra"
IGNORED = "ignored"
UNUSED = "unused"

_PART_OF = {
    "user1": re.compile(r"(?:user|player|hand|p)(?:1|a)(?:card|c)?[1-5]"),
    "user2": re.compile(r"(?:user|player|hand|p)(?:2|b)(?:card|c)?[1-5]"),
    "board": re.compile(r"row[1-5]|r(?:ow)?[1-5]c(?:ol|olumn)?[1-5]"),
    "remaining": re.compile(r"remaining(?:card)?\d\d?"),
}
_RULE = re.compile(r" *+:?-++:? *+")
_NUMBER = re.compile(r"[-+]?[\d.,]++")


@dataclass(frozen=True, slots=True)
class Column:
    """`role` is a field's name, `EXTRA`, `IGNORED`, or `UNUSED` for no name and nothing in it."""

    index: int
    name: str
    role: str


@dataclass(frozen=True)
class Layout:
    """The columns in the order to read them. `header` is the row that named them, if any."""

    header: Row | None
    columns: list[Column]

    @cached_property
    def roles(self) -> set[str]:
        return {column.role for column in self.columns}

    @property
    def is_export(self) -> bool:
        return IGNORED in self.roles


def named_layout(sample: list[Row]) -> Layout | None:
    """The layout, if a header above the first cards names the columns that hold the problems."""
    for index, row in enumerate(sample):
        fields = {_field_of(cell) for cell in row.cells[:MAX_COLUMNS]}
        if fields & {"board", "remaining"} or fields >= {"user1", "user2"}:
            layout = _layout(row, sample[index + 1 :])
            if _is_complete(layout, sample[index + 1 :]):
                return layout
        if count_cards(" ".join(row.cells)) > 2:
            break
    return None


def unnamed_layout(sample: list[Row], first: int) -> Layout:
    """The layout of rows that hold an item each from `first` on, going mostly by their content."""
    body = [row for row in sample[first:] if any(map(count_cells, row.cells[:MAX_COLUMNS]))]
    above = [row for row in sample[:first] if _filled(row) and not is_rule(row)]
    is_header = bool(above) and _filled(above[-1]) > max(1, _filled(sample[first]) // 2)
    is_header = is_header and not holds_cards(" ".join(above[-1].cells))
    return _layout(above[-1] if is_header else None, body, anonymous=True)


def is_rule(row: Row) -> bool:
    """Whether this is the line under the header of a Markdown table."""
    return len(row.cells) > 1 and all(map(_RULE.fullmatch, row.cells))


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _field_of(name: str) -> str | None:
    part = squeeze(name)
    return field_named(name) or next((f for f, p in _PART_OF.items() if p.fullmatch(part)), None)


def reads_as_input(name: str) -> bool:
    """Whether a column of this name could be taken for part of the problem."""
    return _field_of(name) is not None


def _layout(header: Row | None, body: list[Row], *, anonymous: bool = False) -> Layout:
    table = [header.cells if header else [], *(row.cells for row in body)]
    if any(cell.strip() for cells in table[:2] for cell in cells[MAX_COLUMNS:]):
        raise too_large(f"The table has more than {MAX_COLUMNS} columns.")
    columns = list(zip_longest(*(cells[:MAX_COLUMNS] for cells in table), fillvalue=""))
    names = [unguard(column[0].strip()) for column in columns]
    values = [[cell for cell in column[1:] if cell.strip()] for column in columns]
    exported = is_export(names)
    if anonymous:
        roles = list(map(_anonymous_role, names, values))
        roles = _with_empty_places(_without_lone_cards(roles, values), values)
    else:
        roles = _named_roles(names, values, len(table[0]))
    if exported:
        roles = [IGNORED if is_exported_name(n) else r for n, r in zip(names, roles, strict=True)]
    unique = _unique(names, roles, exported)
    made = [Column(index, *pair) for index, pair in enumerate(zip(unique, roles, strict=True))]
    return Layout(header, _in_named_order(made))


def _named_roles(names: list[str], values: list[list[str]], width: int) -> list[str]:
    """The roles under a header that is `width` cells wide."""
    roles: list[str] = []
    for index, name in enumerate(names):
        previous = roles[-1] if roles else UNUSED
        roles.append(_named_role(name, values[index], previous) if index < width else UNUSED)
    if 1 not in (roles.count("user1"), roles.count("user2")):
        return roles
    # A hand's name spans several columns only if the other's does too.
    return [
        UNUSED if not name and role in ("user1", "user2") else role
        for name, role in zip(names, roles, strict=True)
    ]


def _named_role(name: str, values: list[str], previous: str) -> str:
    if not name:
        # A name in a merged cell stands only over the first of its columns.
        if previous in CARD_FIELDS and (not values or _any_cards(values)):
            return previous
        return EXTRA if values else UNUSED
    field = _field_of(name)
    if field in CARD_FIELDS and squeeze(name) != field and values and not _any_cards(values):
        return EXTRA  # "Player 1" may head the players' names
    if field is None or field == CARDS or _is_tally(field, values):
        return EXTRA
    return field


def _anonymous_role(name: str, values: list[str]) -> str:
    field = field_named(name)
    if _are_cards(values):
        return field if field in ("remaining", "dead") else CARDS
    if field and field not in ("board", "user1", "user2", CARDS) and not _is_tally(field, values):
        return field
    return EXTRA if values or name else UNUSED


def _is_tally(field: str, values: list[str]) -> bool:
    """Whether a column called "points" holds what was scored, and no point system."""
    return field == "points" and bool(values) and all(_NUMBER.fullmatch(v.strip()) for v in values)


def _without_lone_cards(roles: list[str], values: list[list[str]]) -> list[str]:
    """Beside columns of whole hands, one of "JD" and "3C" holds initials or classes."""
    sizes = {i: max(map(count_cells, values[i])) for i, role in enumerate(roles) if role == CARDS}
    several = [size for size in sizes.values() if size > 1]
    if len(sizes) - len(several) == 1 and (len(several) == 2 or sum(several) in (10, 25)):
        return [EXTRA if sizes.get(i) == 1 else role for i, role in enumerate(roles)]
    return roles


def _with_empty_places(roles: list[str], values: list[list[str]]) -> list[str]:
    """Where a cell is one card, a column with nothing in it still has its place among them."""
    places = [index for index, role in enumerate(roles) if role == CARDS]
    if not places or any(count_cells(values[index][0]) > 1 for index in places):
        return roles
    is_exact = len(places) + roles.count(UNUSED) in (10, 25) and len(places) > 2
    span = range(len(roles)) if is_exact else range(places[0], places[-1])
    return [CARDS if role == UNUSED and i in span else role for i, role in enumerate(roles)]


def _any_cards(values: list[str]) -> bool:
    return any(_is_cards(value) for value in values)


def _are_cards(values: list[str]) -> bool:
    marks = sum(not any(map(str.isalnum, value)) for value in values)
    cards = sum(map(_is_cards, values))
    return cards > 0 and 2 * cards >= len(values) - marks


def _is_cards(text: str) -> bool:
    tokens = tokens_of(text)
    if sum(isinstance(token, Card) for token in tokens) > 1:
        return True
    return bool(tokens) and all(map(_is_surely_a_cell, tokens))


def _is_surely_a_cell(token: Token) -> bool:
    """A lone "x" or "-" is as likely a tick or a note, and "Al" a name."""
    if isinstance(token, Stray):
        return any(map(str.isdigit, token.text)) and resembles_card(token)
    return isinstance(token, Card) or len(token.mark) == len(BLANK)


def _unique(names: list[str], roles: list[str], exported: bool) -> list[str]:
    seen: Counter[str] = Counter()
    unique = []
    for index, (name, role) in enumerate(zip(names, roles, strict=True), 1):
        name = (name.removeprefix(EXTRA_PREFIX) if exported else name) or f"column {index}"
        seen[name] += role == EXTRA
        unique.append(f"{name} ({seen[name]})" if seen[name] > 1 else name)
    return unique


def _in_named_order(columns: list[Column]) -> list[Column]:
    """Put "card 1" to "card 10" in the order of their numbers, wherever they stand."""
    ordered = list(columns)
    for role in (CARDS, *CARD_FIELDS):
        parts = [column for column in columns if column.role == role]
        if len({re.sub(r"\d+", "", squeeze(column.name)) for column in parts}) == 1:
            for place, column in zip(parts, sorted(parts, key=_numbers), strict=True):
                ordered[place.index] = column
    return ordered


def _numbers(column: Column) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d{1,9}", column.name)]


def _is_complete(layout: Layout, body: list[Row]) -> bool:
    """Whether each row holds a whole problem: "Board" may also be the title over a grid."""
    if layout.is_export or layout.roles >= {"user1", "user2"}:
        return True
    role = "board" if "board" in layout.roles else "remaining"
    indexes = [column.index for column in layout.columns if column.role == role]
    cells = ([row.cells[i] for i in indexes if i < len(row.cells)] for row in body)
    if any(count_cells(" ".join(row)) >= FEWEST_IN_DEAL for row in cells):
        return True
    return layout.roles >= {"board", "remaining"} and len(indexes) == 1
