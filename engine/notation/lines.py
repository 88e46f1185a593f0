"""One line of tidy text as a row of cells, with the label before them and the note after them."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from engine.cards import CELLS, SIDE, Card
from engine.notation.characters import LONG_DASH
from engine.notation.labels import is_personal, purpose_of, split_label, without_notes
from engine.notation.tokens import (
    EMPTY,
    PLAIN_CELLS,
    PUNCTUATION,
    Blank,
    Stray,
    Token,
    is_card_word,
    is_word,
    on_board,
    resembles_card,
    spell,
    tokenise,
)

_REMAINING = re.compile(
    r"\b(?:remaining|left|rest|to place|unplaced|(?:spare|extra)s?(?=\W*+(?:cards?|$)))(?![a-z])",
    re.IGNORECASE,
)
GRID_WORD = re.compile(r"\b(?:board|grid)\b", re.IGNORECASE)
_NAME = re.compile(r"(?:\w++[!,] )?(?:[-\u2014]{1,2} ?|[\s,;|]*+)[^\W\d]++(?: [^\W\d]++)?[\s,;|]*+")
_ROW_NAME = re.compile(r"[0-5A-Ea-e]")
_COMMENT = re.compile(r"\s*+(?:#++(?! ?\d++\W++\w)(?!\d)|//|```|~~~)")
_RULER = re.compile(rf"[-{LONG_DASH}=_*~+:|\s\u2500-\u257f]++")
_RULER_SIGN = re.compile(r"[=+:~\u2500-\u257f]")
_RULER_LOOK = re.compile(r"---|^\s*+\S{3,}+\s*+$|^\s*+(?:\| - ){5}")
_COLUMN_NAMES = re.compile(r"\bc1\W++c2\W++c3\W++c4\W++c5\b", re.IGNORECASE)
_ENGLISH_CARD = re.compile(r"\b(?:[Aa][shd]|[Hh]a)\b")
_DELIMITERS = "|\t;,"


class Role(Enum):
    NOTHING = auto()  # an empty line, a comment, a border, or a label alone
    PROSE = auto()  # a title, a header or a remark
    CARDS = auto()  # cards or blanks, perhaps mistyped
    EMPTY_CELLS = auto()  # a row of blanks, or a spreadsheet's padding
    DASHES = auto()  # a row of blanks, or a rule


@dataclass(frozen=True, slots=True)
class Line:
    """`cells` has an `EMPTY` for each empty cell of a table, the margins included."""

    text: str
    cells: list[Token]
    label: str = ""
    note: str = ""
    role: Role = Role.CARDS

    @property
    def tokens(self) -> list[Token]:
        return [cell for cell in self.cells if cell is not EMPTY]

    @property
    def is_remaining(self) -> bool:
        """Whether its label speaks of the cards that remain."""
        return bool(self.label and _REMAINING.search(self.label))

    @property
    def is_row(self) -> bool:
        """Whether it has the shape of a grid's row, give or take a slip."""
        return len(self.cells) >= SIDE and len(self.tokens) <= SIDE + 1

    @property
    def has_blanks(self) -> bool:
        """Whether a cell is blank, unless it is a table's padding round a whole row or board."""
        cells = self.tokens if len(self.tokens) in (SIDE, CELLS) else self.cells
        return any(isinstance(cell, Blank) for cell in cells)

    @property
    def is_initials(self) -> bool:
        """Whether it may as well be a name, such as "JD", "-- Ed" or "KC Jones"."""
        cards = sum(isinstance(token, Card) for token in self.tokens)
        return cards < 2 and not self.is_remaining and bool(_NAME.fullmatch(self.text))

    @property
    def mentioned(self) -> list[Card]:
        """The cards in a sentence, where "As" is a word."""
        return [t for t in tokenise(_ENGLISH_CARD.sub("", self.text)) if isinstance(t, Card)]


def read_line(text: str) -> Line:
    """The line, with the one role that it has."""
    if (cells := _plain_cells(text)) and any(isinstance(cell, Card) for cell in cells):
        return Line(text, cells)
    if _COMMENT.match(text) or (_RULER_SIGN.search(text) and _RULER.fullmatch(text)):
        return Line(text, [], role=Role.NOTHING)
    line = read_row(text)
    return replace(line, role=_role_of(line))


def read_row(text: str) -> Line:
    """A line that is known to hold cells."""
    if cells := _plain_cells(text):
        return Line(text, cells)
    label, rest = split_label(text)
    rest, notes = without_notes(rest)
    delimiter = next((mark for mark in _DELIMITERS if mark in rest), None)
    parts = [tokenise(part) for part in _split(rest, delimiter, labelled=bool(label))]
    if delimiter is None or any(len(part) > 1 and not all(map(is_word, part)) for part in parts):
        cells = _without_dashes([token for part in parts for token in part])
    else:
        cells = [Stray(spell(part)) if part[1:] else part[0] if part else EMPTY for part in parts]
    start = _first_cell(cells)
    label = f"{label} {spell(cells[:start])}".strip()
    end = _end_of_cells(cells, start + (1 if purpose_of(label) else SIDE))
    note = " ".join(filter(None, [spell(cells[end:]), *notes]))
    return Line(text, list(map(on_board, cells[start:end])), label, note)


def _plain_cells(text: str) -> list[Token] | None:
    """The fast path, for nothing but cards and blanks between spaces or between tabs."""
    try:
        return [PLAIN_CELLS[word] for word in text.split("\t" if "\t" in text else None)]
    except KeyError:
        return None


def _split(text: str, delimiter: str | None, *, labelled: bool) -> list[str]:
    """The cells of a table's line, without the one that its label was in or the outer bars."""
    parts = text.split(delimiter) if delimiter else [text]
    opens_empty = not parts[0].strip(" \"'")
    if delimiter == "|" and opens_empty and not parts[-1].strip() and len(parts) != SIDE:
        return parts[1:-1]
    return parts[1:] if labelled and opens_empty and len(parts) > SIDE else parts


def _without_dashes(tokens: list[Token]) -> list[Token]:
    """Drop the dashes of "AS-KS-QS-JS-TS"."""
    between = set(tokens[1::2]) if len(tokens) == 2 * SIDE - 1 else set()
    return tokens[::2] if len(between) == 1 and between <= PUNCTUATION else tokens


def _first_cell(cells: list[Token]) -> int:
    """Where a row starts, after its number or a name."""
    words = list(takewhile(is_word, cells))
    row, name = cells[len(words) :], spell(words)
    if not words or len(row) < SIDE or any(map(is_word, row[:SIDE])):
        return 1 if len(cells) > SIDE and words and _ROW_NAME.fullmatch(spell(words[:1])) else 0
    is_filled = row[SIDE - 1] is not EMPTY or (len(row) == SIDE and set(row) != {EMPTY})
    is_name = is_filled and (len(words) <= 2 or GRID_WORD.search(name))
    return len(words) if is_name or _ROW_NAME.fullmatch(name) else 0


def _end_of_cells(cells: list[Token], fewest: int) -> int:
    """Where a score or a remark starts, after at least the `fewest` cells."""
    end = next((i for i in range(fewest, len(cells)) if is_word(cells[i])), len(cells))
    is_note = all(is_word(cell) or isinstance(cell, Blank) for cell in cells[end:])
    if end == len(cells) or not is_note or all(map(is_word, set(cells[:end]) - {EMPTY})):
        return len(cells)
    return end - (end > fewest and cells[end - 1] in PUNCTUATION)


def _role_of(line: Line) -> Role:
    tokens = line.tokens
    if not tokens:
        is_empty_row = len(line.cells) >= SIDE and not line.note
        return Role.EMPTY_CELLS if is_empty_row else Role.NOTHING
    if len(tokens) == 1 and is_personal(line.label):
        return Role.PROSE
    if strays := [token for token in tokens if isinstance(token, Stray)]:
        return Role.PROSE if _is_prose(line, strays) else Role.CARDS
    if _RULER.fullmatch(line.text) and _RULER_LOOK.search(line.text):
        return Role.DASHES if len(tokens) == SIDE else Role.NOTHING
    return Role.CARDS


def _is_prose(line: Line, strays: list[Stray]) -> bool:
    """Whether words so outweigh cards that this cannot be a row with a slip of the finger."""
    if _COLUMN_NAMES.search(line.text) or all(map(is_word, line.tokens)):
        return True
    words = " ".join(stray.text for stray in strays if not resembles_card(stray)).split()
    long_words = sum(len(word) > 2 and not is_card_word(Stray(word)) for word in words)
    blanks = sum(isinstance(token, Blank) for token in line.tokens)
    cards = len(line.tokens) - len(strays) - blanks
    if len(words) > 1:
        cards = max(0, cards - len(_ENGLISH_CARD.findall(line.text)))
    # A title may have a dash or two in it.
    cells = cards + sum(map(resembles_card, strays)) + (blanks if cards else max(0, blanks - 2))
    is_sentence = long_words >= 2 and (len(words) > 2 or cells == 2)
    return bool(words) and (cells <= 1 or len(words) >= 2 * cells or is_sentence)
