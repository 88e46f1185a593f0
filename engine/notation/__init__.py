"""The one parser: cards, lists of cards and grids, as people write them. Private.

Text goes through `characters` (one spelling for each character), `tokens` (cards, blanks and
strays) and `labels` (the words round them). A line then becomes `groups` of cards, for `lists`, or
one of the `lines` of `grids`. Other packages import the names below, and none of those modules.
"""

from engine.notation.characters import tidy
from engine.notation.grids import RETURNS, Grid, read_grid
from engine.notation.groups import Group, split_groups
from engine.notation.labels import (
    is_personal,
    purpose_of,
    seat_named,
    squeeze,
    with_labels_first,
    without_notes,
)
from engine.notation.lines import Line, Role, read_line
from engine.notation.lists import CardList, card_text, clean_cards, collect, read_cards, read_list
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
from engine.notation.sketches import (
    Place,
    Unread,
    range_of,
    sketch_board,
    sketch_cards,
    split_lists,
)
from engine.notation.tokens import SPELLINGS, Blank, Stray, count_cells, is_card, lacks_suits

__all__ = [
    "LONGEST_TEXT",
    "MOST_MISTAKES",
    "RANGE_GRID",
    "RETURNS",
    "SPELLINGS",
    "Blank",
    "CardList",
    "Grid",
    "Group",
    "Line",
    "Place",
    "Range",
    "Report",
    "Role",
    "Sighting",
    "Stray",
    "Unread",
    "card_text",
    "clean_cards",
    "collect",
    "count",
    "count_cells",
    "describe",
    "is_card",
    "is_personal",
    "lacks_suits",
    "purpose_of",
    "quote",
    "range_of",
    "read_cards",
    "read_grid",
    "read_line",
    "read_list",
    "read_range",
    "resembles_range",
    "seat_named",
    "sketch_board",
    "sketch_cards",
    "split_groups",
    "split_lists",
    "squeeze",
    "tidy",
    "with_labels_first",
    "without_notes",
]
