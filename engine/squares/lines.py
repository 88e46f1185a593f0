"""The lines of a board, as the numbers of their cells."""

from collections.abc import Mapping

from engine.cards import CELLS, SIDE

_ROWS_AND_COLUMNS = {
    **{f"row {n + 1}": tuple(range(n * SIDE, (n + 1) * SIDE)) for n in range(SIDE)},
    **{f"column {n + 1}": tuple(range(n, CELLS, SIDE)) for n in range(SIDE)},
}
_WITH_DIAGONALS = {
    **_ROWS_AND_COLUMNS,
    "diagonal 1": tuple(range(0, CELLS, SIDE + 1)),
    "diagonal 2": tuple(range(SIDE - 1, CELLS - 1, SIDE - 1)),
}


def scored_lines(diagonals: bool) -> Mapping[str, tuple[int, ...]]:
    """Each scored line's name and cells: the rows, the columns, then any diagonals."""
    return _WITH_DIAGONALS if diagonals else _ROWS_AND_COLUMNS
