"""One line of tidy text: its label, its cells, and whether it holds cards or is only a title."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from engine.cards import HAND_SIZE, Card
from engine.notation.characters import LONG_DASH
from engine.notation.tokens import (
    EMPTY,
    PLAIN_CELLS,
    PUNCTUATION,
    Blank,
    Stray,
    Token,
    resembles_card,
    tokenise,
)

_LABEL = re.compile(r"([^:=]{1,80}+)[:=](?![-=])")
_BARE_LABEL = re.compile(
    r"""[\s,;|"'*]*+(
        (?:row|line|player|user|hand)[ _]?(?:\d{1,6}|[a-e]|one|two)\b[.)]?(?:\ [-\u2014](?=\ \w))?
        | [rp]\d\b | \#?\d{1,6}[.)](?!\S) | \#\d{1,6}\b
        | (?:the\ )?(?:remaining|unplaced|spare|extra|dead)(?:[ _]cards?)?\b(?:\ is\b|\ are\b)?
        | (?:cards?\ )?(?:left|to\ place)\b | (?:board|grid|hand|deal|cards)\b
    )\**""",
    re.IGNORECASE | re.VERBOSE,
)
_ROW_NAME = re.compile(r"[0-5A-Ea-e]")
_COMMENT = re.compile(r"\s*+(?:#++(?!\d)|//|```|~~~)")
_END_COMMENT = re.compile(r" # .*")
_RULER = re.compile(rf"[-{LONG_DASH}=_*~+:|\s\u2500-\u257f]++")
_RULER_SIGN = re.compile(r"[=+:~\u2500-\u257f]")
_RULER_LOOK = re.compile(r"---|^\s*+\S{3,}+\s*+$|^\s*+(?:\| - ){5}")
_COLUMN_NAMES = re.compile(r"\W*+(?:\w++\W++)??c1\W++c2\W++c3\W++c4\W++c5\b.*", re.IGNORECASE)
_ENGLISH_CARD = re.compile(r"\b(?:[Aa][shd]|[Hh]a)\b")
_DELIMITERS = "|\t;,"


class Kind(Enum):
    NOTHING = auto()  # an empty line, a comment, a border, or a label alone
    PROSE = auto()  # a title, a header or a remark
    CARDS = auto()  # cards or blanks, perhaps mistyped
    EMPTY_CELLS = auto()  # a row of blanks, or a spreadsheet's padding
    DASHES = auto()  # a row of blanks, or a rule


@dataclass(frozen=True, slots=True)
class Line:
    """`cells` has an `EMPTY` for each empty cell of a table, the margins included."""

    kind: Kind
    label: str
    cells: list[Token]

    @property
    def tokens(self) -> list[Token]:
        return [cell for cell in self.cells if cell is not EMPTY]


def read_line(text: str) -> Line:
    if (cells := _plain_cells(text)) and any(isinstance(cell, Card) for cell in cells):
        return Line(Kind.CARDS, "", cells)
    if _COMMENT.match(text) or (_RULER_SIGN.search(text) and _RULER.fullmatch(text)):
        return Line(Kind.NOTHING, "", [])
    label, cells = read_cells(text)
    return Line(_kind_of(text, cells), label, cells)


def read_cells(text: str) -> tuple[str, list[Token]]:
    """A line's label and its cells."""
    if cells := _plain_cells(text):
        return "", cells
    label, rest = split_label(_END_COMMENT.sub("", text))
    delimiter = next((mark for mark in _DELIMITERS if mark in rest), None)
    if delimiter is None:
        return label, _without_row_name(_without_dashes(tokenise(rest)))
    parts = [tokenise(part) for part in _split(rest, delimiter, labelled=bool(label))]
    if any(len(part) > 1 for part in parts):
        return label, _without_row_name([token for part in parts for token in part])
    return label, _without_row_name([part[0] if part else EMPTY for part in parts])


def split_label(text: str) -> tuple[str, str]:
    """Part "Player 1: AS KS" into the label and the rest. A label never holds a card."""
    match = _LABEL.match(text)
    if match and not any(map(_is_card_or_nearly, tokenise(match[1]))):
        return match[1].strip(), text[match.end() :].removeprefix("**")
    if match := _BARE_LABEL.match(text):
        return match[1], text[match.end() :]
    return "", text


def _plain_cells(text: str) -> list[Token] | None:
    """The fast path, for nothing but cards and blanks between spaces or between tabs."""
    try:
        return [PLAIN_CELLS[word] for word in text.split("\t" if "\t" in text else None)]
    except KeyError:
        return None


def _is_card_or_nearly(token: Token) -> bool:
    if isinstance(token, Stray):
        # "Al:" and "Jo:" are names, though among cards they would be slips of the finger.
        return not (token.text.isalpha() and token.text.isascii()) and resembles_card(token)
    return isinstance(token, Card)


def _split(text: str, delimiter: str, *, labelled: bool) -> list[str]:
    """The cells of a table's line, without the one that its label was in or the outer bars."""
    parts = text.split(delimiter)
    opens_empty = not parts[0].strip(" \"'")
    if delimiter == "|" and opens_empty and not parts[-1].strip() and len(parts) != HAND_SIZE:
        return parts[1:-1]
    return parts[1:] if labelled and opens_empty and len(parts) > HAND_SIZE else parts


def _without_dashes(tokens: list[Token]) -> list[Token]:
    """Drop the dashes of "AS-KS-QS-JS-TS"."""
    between = set(tokens[1::2]) if len(tokens) == 2 * HAND_SIZE - 1 else set()
    return tokens[::2] if len(between) == 1 and between <= PUNCTUATION else tokens


def _without_row_name(cells: list[Token]) -> list[Token]:
    if len(cells) > HAND_SIZE and all(cell is EMPTY for cell in cells[HAND_SIZE + 1 :]):
        first = cells[0]
        if isinstance(first, Stray) and _ROW_NAME.fullmatch(first.text):
            return cells[1:]
    return cells


def _kind_of(text: str, cells: list[Token]) -> Kind:
    tokens = [cell for cell in cells if cell is not EMPTY]
    if not tokens:
        return Kind.EMPTY_CELLS if len(cells) >= HAND_SIZE else Kind.NOTHING
    if strays := [token for token in tokens if isinstance(token, Stray)]:
        return Kind.PROSE if _is_prose(text, tokens, strays) else Kind.CARDS
    if _RULER.fullmatch(text) and _RULER_LOOK.search(text):
        return Kind.DASHES if len(tokens) == HAND_SIZE else Kind.NOTHING
    return Kind.CARDS


def _is_prose(text: str, tokens: list[Token], strays: list[Stray]) -> bool:
    """Whether words so outweigh cards that this cannot be a row with a slip of the finger."""
    if _COLUMN_NAMES.fullmatch(text):
        return True
    mistyped = sum(map(resembles_card, strays))
    words = len(strays) - mistyped
    blanks = sum(isinstance(token, Blank) for token in tokens)
    cards = len(tokens) - len(strays) - blanks
    if words > 1:
        cards = max(0, cards - len(_ENGLISH_CARD.findall(text)))
    # A title may have a dash or two in it.
    evidence = cards + mistyped + (blanks if cards else max(0, blanks - 2))
    long_words = sum(len(stray.text) > 2 and not resembles_card(stray) for stray in strays)
    return words > 0 and (evidence <= 1 or words >= 2 * evidence or long_words >= evidence == 2)
