"""Telling how the rows of a sheet or of a text file are laid out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from engine.cards import SIDE
from engine.errors import Code, InputError, Mistake
from engine.notation import LONGEST_TEXT, tidy
from engine.squares.reading import read_draft
from pokersite.files.columns import named_layout, unnamed_layout
from pokersite.files.grid_lines import find_margin
from pokersite.files.grids import grid_items
from pokersite.files.items import Kind, RawItem
from pokersite.files.limits import MAX_COLUMNS, MAX_ROWS, too_large
from pokersite.files.one_liners import kind_of_line
from pokersite.files.rows import Row
from pokersite.files.stacked_hands import are_stacked_hands, stacked_hands
from pokersite.files.survey import SAMPLE_ROWS, count_cards, count_cells
from pokersite.files.tables import named_items, unnamed_items

Rows = Callable[[], Iterable[Row]]
Items = Callable[[], Iterable[RawItem]]
"""Each call starts again from the top, so that no item has to be kept."""


def either_kind() -> InputError:
    detail = "The file has both boards and pairs of hands; set kind to boards or comparisons."
    return InputError([Mistake("kind", Code.AMBIGUOUS.value, detail)])


def named_table(rows: Rows) -> Items | None:
    """The items, if the rows have a header with the names of the fields."""
    layout = named_layout(_sample(rows))
    return (lambda: named_items(_limited(rows), layout)) if layout else None


def bare_cards(rows: Rows, kind: Kind | None) -> Items | None:
    """The items, going by how many cards a row has."""
    sample = _sample(rows)
    with_cards = [row for row in sample if _has_cards(row)]
    if not with_cards:
        return None
    shape = _shape(Counter(kind_of_line(_text(row)) for row in with_cards), kind)
    if shape is None and kind == "comparisons" and all(_filled(row) == 2 for row in with_cards):
        shape = kind
    if shape:
        layout = unnamed_layout(sample, sample.index(with_cards[0]))
        return lambda: unnamed_items(_limited(rows), layout, shape)
    is_whole = len(sample) < SAMPLE_ROWS
    if is_whole and is_one_board(text := "\n".join(map(_text, sample))) and kind != "comparisons":
        return lambda: [RawItem(with_cards[0].line, {"board": text})]
    if kind == "comparisons" or (kind is None and are_stacked_hands(with_cards, is_whole=is_whole)):
        return lambda: stacked_hands(_limited(rows))
    margin = find_margin(sample)
    return lambda: grid_items(_limited(rows), margin)


def padded(rows: Rows) -> Rows:
    """The rows with the empty cells at their ends, which a workbook does not store."""
    width = max([SIDE, *(len(row.cells) for row in _sample(rows))])
    return lambda: (Row(line, cells + [""] * (width - len(cells))) for line, cells in rows())


def _shape(votes: Counter[Kind | None], kind: Kind | None) -> Kind | None:
    """The kind of item that each row holds. None means that an item takes several rows."""
    total = votes.total()
    if kind is None and 3 * min(votes["boards"], votes["comparisons"]) > total > 3:
        raise either_kind()
    if len(votes) == 1 and None not in votes:
        return next(iter(votes))
    if kind == "comparisons":
        return kind if 2 * votes[None] <= total or 3 * votes[kind] >= total else None
    if votes[None] >= 3 and votes[None] >= votes["comparisons"] and 5 * votes[None] >= total:
        return None
    if not votes["boards"] and not votes["comparisons"]:
        return None
    return kind or ("boards" if votes["boards"] >= votes["comparisons"] else "comparisons")


def is_one_board(text: str) -> bool:
    """Whether the whole file is a board, in any of the forms that a single one may take."""
    cells, remaining, mistakes = read_draft(text)
    return cells is not None and not mistakes and cells.count(None) == len(remaining)


def _text(row: Row) -> str:
    return tidy("\t".join(row.cells)[:LONGEST_TEXT])


def _has_cards(row: Row) -> bool:
    return bool(count_cards(_text(row))) or any(count_cards(cell) > 1 for cell in row.cells)


def _sample(rows: Rows) -> list[Row]:
    return [Row(n, cells[: 2 * MAX_COLUMNS]) for n, cells in islice(rows(), SAMPLE_ROWS)]


def _filled(row: Row) -> int:
    return sum(bool(count_cells(cell)) for cell in row.cells)


def _limited(rows: Rows) -> Iterator[Row]:
    for count, row in enumerate(rows()):
        if count == MAX_ROWS:
            raise too_large(f"The file has more than {MAX_ROWS} rows.")
        yield row
