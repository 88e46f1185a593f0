"""Grids that stand side by side, each in a panel of columns."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from engine.cards import BLANK, CELLS, SIDE
from engine.errors import Code
from engine.notation import count_cells, read_line, tidy
from pokersite.files.limits import refusal
from pokersite.files.records import Plan, count_cards
from pokersite.files.rows import Row

_WIDE_GAP = re.compile(r" {3,}+")


def find_panels(sample: list[Row], plan: Plan) -> list[slice]:
    """The columns of each grid. Two that share no card could be five deals from one deck."""
    rows = [row for row in sample if count_cards(row.text) >= SIDE]
    block = [row for index, row in enumerate(rows) if row.line == rows[0].line + index]
    if len(block) < SIDE or len(block) % SIDE > any(BLANK in row.text for row in block):
        return []
    top = [_spread(row).cells for row in block[:SIDE]]
    columns = list(zip(*top, strict=False))
    sizes = [set(map(count_cards, column)) for column in columns]
    panels = [slice(place, place + 1) for place, size in enumerate(sizes) if size == {SIDE}]
    for is_single, run in groupby(range(len(sizes)), lambda place: max(sizes[place]) == 1):
        if len(places := list(run)) % SIDE == 0 and is_single:
            panels += [slice(start, start + SIDE) for start in places[::SIDE]]
    texts = (" ".join(cell for cells in top for cell in cells[panel]) for panel in panels)
    grids = [[it for it in read_line(tidy(text)).tokens if isinstance(it, str)] for text in texts]
    others = (column for column, size in zip(columns, sizes, strict=True) if size == {0})
    has_names = any(all(any(map(str.isalpha, cell)) for cell in column) for column in others)
    if len(panels) < 2 or has_names or any(len(set(cards)) < len(cards) for cards in grids):
        return []
    if plan.kind or plan.rearranges or len(set().union(*grids)) < 2 * CELLS:
        return panels
    if len(block[0].cells) == 1 and not _WIDE_GAP.search(block[0].text.strip()):
        return []
    detail = "The file could be boards side by side, or comparisons; set kind to one of them."
    raise refusal("kind", Code.AMBIGUOUS, detail)


def panel_rows(rows: Callable[[], Iterable[Row]], panels: list[slice], index: int) -> Iterator[Row]:
    """The rows of one grid's columns. Each has the columns up to the next."""
    start = panels[index].start if index else 0
    stop = panels[index + 1].start if index + 1 < len(panels) else None
    for row in map(_spread, rows()):
        yield Row(row.line, row.cells[start:stop], " ".join(filter(None, row.cells[start:stop])))


def with_cards_beside(rows: list[Row]) -> tuple[object, object]:
    """The grid and the remaining cards, if those stand to the right of five rows with blanks."""
    lines = [read_line(row.text) for row in rows[: SIDE + 1]]
    cells = [
        [it if isinstance(it, str) else getattr(it, "text", None) for it in line.cells]
        for line in lines
    ]
    return [row[:SIDE] for row in cells], [card for row in cells for card in row[SIDE:] if card]


def _spread(row: Row) -> Row:
    """A line of plain text as cells, parted at wide gaps or else after every fifth card."""
    if len(row.cells) > 1:
        return row
    cells, words = _WIDE_GAP.split(row.cells[0].strip()), row.cells[0].split()
    if len(words) % SIDE == 0 and count_cells(row.text) == len(words):
        cells = [" ".join(words[start : start + SIDE]) for start in range(0, len(words), SIDE)]
    return row._replace(cells=cells)
