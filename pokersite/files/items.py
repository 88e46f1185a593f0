"""What every format yields, and the names of its fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.cards import BLANK, SIDE
from engine.errors import Code, Mistake
from engine.notation import tidy

Kind = str

FIELDS: Mapping[Kind, tuple[str, ...]] = {
    "boards": ("board", "remaining", "points", "ace_low", "diagonals", "rearrange", "time_limit"),
    "comparisons": ("user1", "user2", "rules", "dead"),
}
RESULTS: Mapping[Kind, tuple[str, ...]] = {
    "boards": ("score", "proven", "upper_bound", "submitted_score", "arrangement"),
    "comparisons": ("verdict", "count_user1", "count_tie", "count_user2", "count_total"),
}
CARD_FIELDS = ("board", "remaining", "user1", "user2", "dead")
EMPTY_BOARD = (" ".join([BLANK] * SIDE),) * SIDE

CARDS = "cards"
"""The stand-in field for cards that are not yet known to be a deal, a board or two hands."""

EXTRA_PREFIX = "extra."
"""What an export puts before an extra column whose name would be taken for one of its own."""

_PLAYER = "(?:user|player|hand|p|playerhand)"
_NAMES = {
    "board": "board|grid|layout",
    "remaining": "remaining(?:cards)?|cardsremaining|cardsleft|(?:cards)?toplace|unplaced",
    "points": "points|pointsystem|scoring",
    "ace_low": "aces?low",
    "diagonals": "diagonals?",
    "rearrange": "rearrange",
    "time_limit": "timelimit(?:s|secs?|seconds)?",
    "user1": f"{_PLAYER}(?:1|a|one)(?:s?hand|s?cards)?|firsthand|hero",
    "user2": f"{_PLAYER}(?:2|b|two)(?:s?hand|s?cards)?|secondhand|villain",
    "rules": "rules?|ruleset",
    "dead": "dead(?:cards)?",
    CARDS: "cards|deal|hands",
}
_NAME = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _NAMES.items()))
_EXPORTED = frozenset(
    name.replace("_", "") for name in ("line", "error", *RESULTS["boards"], *RESULTS["comparisons"])
)
_EXPORT_SIGNS = _EXPORTED - {"line", "error", "score", "verdict"}


@dataclass(frozen=True, slots=True)
class RawItem:
    """One item's values under the API's names. A `fault` is a reason why it cannot be read."""

    line: int
    fields: dict[str, object]
    extra: dict[str, str] = field(default_factory=dict)
    fault: str = ""

    @property
    def kinds(self) -> set[Kind]:
        """What the item could be, going by its fields."""
        return {
            kind for kind, names in FIELDS.items() if not self.fields.keys().isdisjoint(names[:2])
        }

    def foreign(self, kind: Kind) -> dict[str, object]:
        """The fields that only the other kind has. They are kept as extra columns."""
        return {n: v for n, v in self.fields.items() if n not in FIELDS[kind] and n != CARDS}

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return (Mistake("file", Code.UNREADABLE_ITEM.value, self.fault),) if self.fault else ()


def squeeze(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", tidy(name[:100]).lower())


def field_named(name: str) -> str | None:
    """The field that a column or key of this name holds.

    >>> field_named("Player 1"), field_named("Ace low?"), field_named("Student")
    ('user1', 'ace_low', None)
    """
    match = _NAME.fullmatch(squeeze(name))
    return match.lastgroup if match else None


def is_exported_name(name: str) -> bool:
    """Whether an export has a column of this name beside the input."""
    return squeeze(name) in _EXPORTED


def is_export(names: list[str]) -> bool:
    """Whether these are an export's columns. In any other file, a `score` is an extra column."""
    exported = _EXPORTED.intersection(map(squeeze, names))
    return len(exported) >= 3 and (not exported.isdisjoint(_EXPORT_SIGNS) or "line" in exported)
