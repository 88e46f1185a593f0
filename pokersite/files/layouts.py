"""Telling how the rows of a sheet or of a text file are laid out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

from engine.errors import Code, InputError, Mistake
from engine.notation.characters import tidy
from engine.notation.lines import split_label
from engine.squares.reading import read_draft
from pokersite.files.columns import named_layout, unnamed_layout
from pokersite.files.grids import find_margin, grid_items
from pokersite.files.items import Kind, RawItem, field_named
from pokersite.files.limits import MAX_COLUMNS, MAX_ROWS, too_large
from pokersite.files.one_liners import kind_of_line
from pokersite.files.rows import Row
from pokersite.files.survey import SAMPLE_ROWS, count_cards, count_cells, holds_cards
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


def bare_cards(rows: Rows, kind: Kind | None, *, ragged: bool = False) -> Items | None:
    """The items, going by how many cards a row has. `ragged` rows lack their last empty cells."""
    sample = _sample(rows)
    texts = [tidy("\t".join(row.cells)) for row in sample]
    shapes = {
        index: kind_of_line(text)
        for index, text in enumerate(texts)
        if count_cards(text) or any(count_cards(cell) > 1 for cell in sample[index].cells)
    }
    if not shapes:
        return None
    votes = Counter(shapes.values())
    shape = _shape(votes, kind)
    if shape is None and (kind == "comparisons" or _are_hands([sample[i] for i in shapes])):
        if kind != "boards" and not all(_filled(sample[i]) == 2 for i in shapes):
            return lambda: _stacked_hands(_limited(rows))
        shape = kind
    if shape is None:
        if len(sample) < SAMPLE_ROWS and _is_one_board(text := "\n".join(texts)):
            return lambda: [RawItem(sample[min(shapes)].line, {"board": text})]
        margin = find_margin(sample)
        return lambda: grid_items(_limited(rows), margin, pad=ragged)
    layout, found = unnamed_layout(sample, min(shapes)), shape
    return lambda: unnamed_items(_limited(rows), layout, found)


def _shape(votes: Counter[Kind | None], kind: Kind | None) -> Kind | None:
    """The kind of item that each row holds. None means that an item takes several rows."""
    total = votes.total()
    if kind is None and 3 * min(votes["boards"], votes["comparisons"]) > total > 3:
        raise either_kind()
    if kind == "comparisons":
        return kind if 2 * votes[None] <= total or 3 * votes[kind] >= total else None
    if votes[None] >= 3 and votes[None] >= votes["comparisons"] and 5 * votes[None] >= total:
        return None
    if not votes["boards"] and not votes["comparisons"]:
        return None
    return kind or ("boards" if votes["boards"] >= votes["comparisons"] else "comparisons")


def _is_one_board(text: str) -> bool:
    """Whether the whole file is a board, in any of the forms that a single one may take."""
    cells, remaining, mistakes = read_draft(text)
    return cells is not None and not mistakes and cells.count(None) == len(remaining)


def _sample(rows: Rows) -> list[Row]:
    return [Row(n, cells[: 2 * MAX_COLUMNS]) for n, cells in islice(rows(), SAMPLE_ROWS)]


def _filled(row: Row) -> int:
    return sum(bool(count_cells(cell)) for cell in row.cells)


def _limited(rows: Rows) -> Iterator[Row]:
    for count, row in enumerate(rows()):
        if count == MAX_ROWS:
            raise too_large(f"The file has more than {MAX_ROWS} rows.")
        yield row


def _blocks(rows: Iterable[Row]) -> Iterator[Iterator[Row]]:
    """The runs of rows that follow each other directly."""
    for _, block in groupby(enumerate(rows), key=lambda pair: pair[1].line - pair[0]):
        yield (row for _, row in block)


def _player(row: Row) -> str | None:
    return field_named(split_label(tidy("\t".join(row.cells)))[0])


def _are_hands(rows: list[Row]) -> bool:
    """Whether short rows are hands, by their labels or by standing in twos."""
    if {_player(row) for row in rows} == {"user1", "user2"}:
        return True
    sizes = [len(list(block)) for block in _blocks(rows)]
    return set(sizes[:-1] or sizes) == {2}


def _stacked_hands(rows: Iterable[Row]) -> Iterator[RawItem]:
    """Pairs of hands that have a line each."""
    hands = (
        row
        for row in rows
        if _player(row) in ("user1", "user2") or holds_cards(" ".join(row.cells))
    )
    for block in _blocks(hands):
        for first in block:
            pair = zip(("user1", "user2"), (first, *islice(block, 1)), strict=False)
            fields: dict[str, object] = {
                (label if (label := _player(row)) in ("user1", "user2") else name): " ".join(
                    row.cells
                )
                for name, row in pair
            }
            yield RawItem(first.line, fields)
