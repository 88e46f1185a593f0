"""Examples pasted from a problem page: {five rows}{remaining cards}Returns: N, then remarks."""

import re
from collections.abc import Iterator

from engine.cards import SIDE
from engine.notation import RETURNS
from pokersite.files.decoding import LineCounter
from pokersite.files.items import RawItem
from pokersite.files.survey import count_cells

_BRACES = r"\{[^{}]{0,2000}+\}"
# A grid is told from a list of cards by a quoted row.
_GRID = r"""\{(?=\s*+["'][^"'{},]{7,60}+["'])[^{}]{0,2000}+\}"""
_GAP = r"[\s,]{0,200}+"
_EXAMPLE = re.compile(
    rf"(?P<board>{_GRID})(?:{_GAP}(?!{_GRID})(?P<remaining>{_BRACES}))?"
    rf"(?:{_GAP}{RETURNS.pattern})?|{RETURNS.pattern}",
    re.IGNORECASE,
)
_FIRST_LOOKS = 20


def has_examples(text: str) -> bool:
    matches = zip(range(_FIRST_LOOKS), re.finditer(_GRID, text), strict=False)
    return any(count_cells(match[0]) > 2 * SIDE for _, match in matches)


def example_items(text: str) -> Iterator[RawItem]:
    """Where examples end in "Returns", a grid that stands alone is part of a remark."""
    has_answers = bool(RETURNS.search(text))
    lines = LineCounter(text)
    for match in _EXAMPLE.finditer(text):
        line, answer = lines.at(match.start()), match[3] or match[4]
        extra = {"returns": answer} if answer else {}
        if not match["board"]:
            fault = "No board and remaining cards, each in braces, come before this answer."
            yield RawItem(line, {"board": ""}, extra, fault)
        elif match["remaining"] or answer or not has_answers:
            yield RawItem(line, {"board": match["board"], "remaining": match["remaining"]}, extra)
