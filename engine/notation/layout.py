"""Cutting a board's text into lines of one row each, however it was laid out."""

import re

from engine.cards import SIDE
from engine.notation.labels import without_notes
from engine.notation.lines import Line, Role, read_line, read_row
from engine.notation.tokens import Stray, is_word, tokenise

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
    text = _GROUP.sub(_set_apart, _EMPTY_BOX.sub("[--]", _QUOTED_REPLY.sub("", text)))
    return [line for part in text.split("\n") for line in _split_rows(part)]


def _set_apart(group: re.Match[str]) -> str:
    """Put what is in brackets on lines of its own, if it is more than a card or a remark."""
    inside = group[1]
    if without_notes(group[0])[0].isspace():
        return group[0]
    tokens = tokenise(inside)
    if inside.count(",") < SIDE - 1 and sum(not isinstance(t, Stray) for t in tokens) < 2:
        is_last_list = group[0].startswith("{") or '"' in inside or "'" in inside
        return f"\n{inside}\n" if is_last_list else f" {inside} "
    if all(len(tokenise(cell)) <= 1 for cell in inside.split(",")):
        inside = inside.replace("\n", " ")
    return f"\n{inside}\n"


def _split_rows(text: str) -> list[Line]:
    whole = read_line(text)
    if whole.role is Role.NOTHING or len(whole.cells) <= SIDE + 1:
        return [whole]
    if len(parts := _REMAINING_INSIDE.split(text, maxsplit=1)) > 1 and tokenise(parts[0]):
        return [*_split_rows(parts[0]), read_line(parts[1])]
    for separator in _ROW_SEPARATORS:
        parts = separator.split(text)
        if len(parts) > 1 and sum(map(_may_be_row, parts)) > 1:
            if len(parts) == SIDE and len(read_row(parts[-1]).cells) > SIDE:
                parts[-1:] = _BEFORE_REMAINING.split(parts[-1], maxsplit=1)
            return [read_line(part) for part in parts]
    return [whole]


def _may_be_row(text: str) -> bool:
    cells = read_row(text).cells
    return len(cells) >= SIDE - 1 and sum(map(is_word, cells)) < SIDE - 2
