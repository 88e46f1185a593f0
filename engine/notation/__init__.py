"""The one parser: cards, lists of cards and grids, as people write them. Private.

Text goes through `characters` (one spelling for each character), `tokens` (cards, blanks and
strays), `lines` (labels, cells and titles), and then `lists` or `grids`. Other packages import
the names below, and none of those modules.
"""

from engine.notation.characters import tidy
from engine.notation.grids import REMAINING_LABEL, Grid, read_grid
from engine.notation.layout import RETURNS, TOTALS, lines_of
from engine.notation.lines import Kind, Line, read_cells, read_line, split_label
from engine.notation.lists import CardList, clean_cards, collect, read_cards, read_list
from engine.notation.ranges import RANGE_GRID, Range, read_range, resembles_range
from engine.notation.report import (
    LONGEST_TEXT,
    MOST_MISTAKES,
    Report,
    Sighting,
    count,
    describe,
    quote,
)
from engine.notation.sketches import Place, Unread, sketch_board, sketch_cards, split_lists
from engine.notation.tokens import (
    EMPTY,
    PUNCTUATION,
    SPELLINGS,
    Blank,
    Stray,
    Token,
    resembles_card,
    spell,
    tokenise,
)

__all__ = [
    "EMPTY",
    "LONGEST_TEXT",
    "MOST_MISTAKES",
    "PUNCTUATION",
    "RANGE_GRID",
    "REMAINING_LABEL",
    "RETURNS",
    "SPELLINGS",
    "TOTALS",
    "Blank",
    "CardList",
    "Grid",
    "Kind",
    "Line",
    "Place",
    "Range",
    "Report",
    "Sighting",
    "Stray",
    "Token",
    "Unread",
    "clean_cards",
    "collect",
    "count",
    "describe",
    "lines_of",
    "quote",
    "read_cards",
    "read_cells",
    "read_grid",
    "read_line",
    "read_list",
    "read_range",
    "resembles_card",
    "resembles_range",
    "sketch_board",
    "sketch_cards",
    "spell",
    "split_label",
    "split_lists",
    "tidy",
    "tokenise",
]
