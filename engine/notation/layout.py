"""Cutting a board's text into lines of one row each, however it was laid out."""

import re

from engine.cards import HAND_SIZE
from engine.notation.lines import Kind, Line, read_cells, read_line
from engine.notation.tokens import Stray, tokenise

RETURNS = re.compile(r"returns\s*+:\s*+(-?\d++)", re.IGNORECASE)
"""What ends the input of an example on a problem page."""

TOTALS = re.compile(r"^ *+(?:-?\d++[ \t]++){6}total\b.*", re.IGNORECASE | re.MULTILINE)
"""The line of column scores under a grid in a game log."""

_ROW_SCORE = re.compile(r"[ \t]-?\d++[ \t]*+$", re.MULTILINE)
_GROUP = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_EMPTY_BOX = re.compile(r"\[ *+\]")
_REMAINING_INSIDE = re.compile(r"(?<=[^\w\n])(?=remaining(?: cards)?\W?:)", re.IGNORECASE)
_BEFORE_REMAINING = re.compile(r"; | [+|] ")
_QUOTED_REPLY = re.compile(r"^>++", re.MULTILINE)
_ROW_SEPARATORS = tuple(
    map(re.compile, ("/", r"""["'] *+[,;]? *+["']""", r"\|", ";", "\t", ",", r"\\"))
)


def lines_of(text: str) -> list[Line]:
    """The lines of tidy text, after rows that shared a line have been put on their own."""
    if TOTALS.search(text):
        text = _ROW_SCORE.sub("", TOTALS.sub("", text))
    text = _GROUP.sub(_set_apart, _EMPTY_BOX.sub("[--]", _QUOTED_REPLY.sub("", text)))
    return [line for part in text.split("\n") for line in _split_rows(part)]


def _set_apart(group: re.Match[str]) -> str:
    """Put what is in brackets on lines of its own, if it is more than a card or a remark."""
    inside = group[1]
    tokens = tokenise(inside)
    if inside.count(",") < HAND_SIZE - 1 and sum(not isinstance(t, Stray) for t in tokens) < 2:
        is_last_list = group[0].startswith("{") or '"' in inside or "'" in inside
        return f"\n{inside}\n" if is_last_list else f" {inside} "
    if all(len(tokenise(cell)) <= 1 for cell in inside.split(",")):
        inside = inside.replace("\n", " ")
    return f"\n{inside}\n"


def _split_rows(text: str) -> list[Line]:
    whole = read_line(text)
    if whole.kind is Kind.NOTHING or len(whole.cells) <= HAND_SIZE + 1:
        return [whole]
    if len(parts := _REMAINING_INSIDE.split(text, maxsplit=1)) > 1 and tokenise(parts[0]):
        return [*_split_rows(parts[0]), read_line(parts[1])]
    for separator in _ROW_SEPARATORS:
        parts = separator.split(text)
        if len(parts) > 1 and sum(map(_may_be_row, parts)) > 1:
            if len(parts) == HAND_SIZE and len(read_cells(parts[-1])[1]) > HAND_SIZE:
                parts[-1:] = _BEFORE_REMAINING.split(parts[-1], maxsplit=1)
            return [read_line(part) for part in parts]
    return [whole]


def _may_be_row(text: str) -> bool:
    return len(read_cells(text)[1]) >= HAND_SIZE - 1
