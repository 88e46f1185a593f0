"""Finding the five rows of a board, and the remaining cards that may follow them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from engine.cards import BLANK, CELLS, SIDE, Card
from engine.errors import Code
from engine.notation.characters import tidy
from engine.notation.labels import purpose_of
from engine.notation.layout import lines_of
from engine.notation.lines import GRID_WORD, Line, Role, read_row
from engine.notation.lists import card_text, stray_value
from engine.notation.report import LONGEST_TEXT, Report, is_list, quote
from engine.notation.tokens import (
    EMPTY,
    PUNCTUATION,
    Blank,
    Stray,
    Token,
    on_board,
    spell,
    tokenise,
)

RETURNS = re.compile(r"returns\s*+:\s*+(-?\d++)", re.IGNORECASE)
"""What ends the input of an example on a problem page."""

_TO_PLACE = re.compile(
    r"^(?!.*\b(?:dead|discard|burn|not\b|without))"
    r".*\b(?:remain|left|rest|place|put|go|have|hold|hand|still|next|dr[ae]w|need|got|cards)",
    re.IGNORECASE,
)
_OPTION_KEY = re.compile(r"""["'](points|ace_low|diagonals|rearrange)["'] *+:""")

Row = list[Token]


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows as they were given, however many and however long, and the tokens that came after.

    These are `labelled` if they are surely the remaining cards, and no further rows. `passed_over`
    is a line that was taken for a title though it has the cells of a row.
    """

    rows: list[Row]
    after: list[Token] = field(default_factory=list)
    labelled: bool = False
    passed_over: str = ""


def read_grid(board: object, report: Report, *, remaining_given: bool) -> Grid | None:
    """The grid in a text or a list. None means that there is no telling what it is."""
    given = report.text_or_list(board, "board")
    if given is None:
        return None
    if not isinstance(given, str) and len(given) == 1 and isinstance(given[0], str):
        return read_grid(given[0], report, remaining_given=remaining_given)
    if isinstance(given, str):
        return _read_text(tidy(given), report, remaining_given)
    if len(given) == CELLS and all(card_text(cell) or not is_list(cell) for cell in given):
        return Grid(_in_fives([_read_cell(cell) for cell in given]))
    rows = [_read_row(row, report) for row in given]
    return Grid([row[:SIDE] if _is_empty(row[SIDE:]) else row for row in rows])


def _read_row(row: object, report: Report) -> Row:
    if not isinstance(row, str) and not is_list(row):
        return [stray_value(row)]
    given = report.text_or_list(row, "board") or []
    if isinstance(given, str):
        return read_row(tidy(given)).cells
    return [_read_cell(cell) for cell in given]


def _read_cell(cell: object) -> Token:
    cell = card_text(cell) or cell
    if cell is not None and not (isinstance(cell, str) and len(cell) < LONGEST_TEXT // 100):
        return stray_value(cell)
    tokens = tokenise(tidy(cell or ""))
    return (
        stray_value(cell) if len(tokens) > 1 else on_board(tokens[0]) if tokens else Blank("null")
    )


def _read_text(text: str, report: Report, remaining_given: bool) -> Grid | None:
    example, *endings = RETURNS.split(text)
    if len(endings) > 2:
        detail = (
            f"The board holds {len(endings) // 2} examples; give one, or upload them as a file."
        )
        report.add("board", Code.AMBIGUOUS, detail)
        return None
    if option := _OPTION_KEY.search(example):
        detail = (
            f"The board's text holds the option {quote(option[1])}; set it apart from the board."
        )
        report.add("board", Code.AMBIGUOUS, detail)
    lines, labelled = _take_remaining(lines_of(example), report)
    for line in lines + labelled:
        if line.role is Role.CARDS and purpose_of(line.label) == "dead":
            detail = f"The board's text holds other cards, {quote(line.label)}; set them apart."
            report.add("board", Code.AMBIGUOUS, detail)
    grids = _readings(_without_titles(lines), labelled)
    likely = [grid for grid in grids if _adds_up(grid, remaining_given)]
    if not likely and any(it.is_initials and it.role is Role.CARDS for it in lines + labelled):
        unsigned = (
            [
                it
                for it in part
                if it.role is not Role.CARDS or not (it.is_initials or it.text.strip() == BLANK)
            ]
            for part in (lines, labelled)
        )
        others = _readings(_without_titles(next(unsigned)), next(unsigned))
        likely = [
            g for g in others if _adds_up(g, remaining_given) and (g.after or remaining_given)
        ]
    likely = likely or grids[-1:]
    if any(grid != likely[0] for grid in likely):
        detail = "The empty cells around the board could be blanks or a margin; write blanks as --."
        report.add("board", Code.AMBIGUOUS, detail)
        return None
    titles = (line for line in lines if line.role is Role.PROSE and len(line.cells) == SIDE)
    grid = replace(likely[0], passed_over=next((spell(line.cells) for line in titles), ""))
    return grid if grid.after or remaining_given else _with_cards_in_sentence(grid, lines)


def _take_remaining(lines: list[Line], report: Report) -> tuple[list[Line], list[Line]]:
    """Part the lines into the grid's and those under a label such as "Remaining:"."""
    start = next((i for i, line in enumerate(lines) if line.is_remaining), None)
    if start is None:
        return lines, []
    cards = [i for i in range(start, len(lines)) if lines[i].role is Role.CARDS]
    if any(line.role not in (Role.NOTHING, Role.PROSE) for line in lines[:start]):
        rest = [line for line in lines[start:] if line.role is Role.PROSE]
        return lines[:start] + rest, [lines[i] for i in cards] or [Line("", [])]
    if not cards:
        return lines, []
    rest, more = _take_remaining(lines[cards[0] + 1 :], report)
    if _heads_remaining(lines, start, cards, bool(more), report):
        return rest, [lines[cards[0]], *more]
    return lines[: cards[0] + 1] + rest, more


def _heads_remaining(
    lines: list[Line], start: int, cards: list[int], is_said_again: bool, report: Report
) -> bool:
    """Whether a label above the grid is for the first line of `cards`, and not for the grid."""
    label, first = lines[start].label, lines[cards[0]]
    is_plain = purpose_of(label) == "remaining"
    if not first.is_row or (is_plain and cards[0] == start):
        return True
    if is_said_again or len(cards) <= SIDE or first.has_blanks:
        return False
    gaps = [below - above > 1 for above, below in pairwise(cards[: SIDE + 1])]
    if gaps[0] != gaps[-1]:
        return gaps[0]
    if lines[start].role is Role.PROSE or is_plain or lines[cards[SIDE]].has_blanks:
        return lines[start].role is not Role.PROSE or lines[cards[SIDE]].has_blanks
    if not GRID_WORD.search(label):
        detail = f"Under {quote(label)}, the first line or the last could be the remaining cards."
        report.add("board", Code.AMBIGUOUS, f'{detail} Put "Remaining:" before them.')
    return False


def _with_cards_in_sentence(grid: Grid, lines: list[Line]) -> Grid:
    """Take the remaining cards from the one sentence that names as many as there are blanks."""
    cells = [cell for row in grid.rows for cell in row]
    sentences = (line for line in lines if line.role is Role.PROSE and _TO_PLACE.search(line.text))
    named = [[card for card in line.mentioned if card not in cells] for line in sentences]
    fitting = [cards for cards in named if len(cards) == sum(isinstance(c, Blank) for c in cells)]
    return replace(grid, after=[*fitting[0]], labelled=True) if len(fitting) == 1 else grid


def _without_titles(lines: list[Line]) -> list[Line]:
    """Only the lines that may be rows. Prose in the midst of a grid is a row, to be reported."""
    firm = [index for index, line in enumerate(lines) if line.role is Role.CARDS][:SIDE]
    kept: list[Line] = []
    for index, line in enumerate(lines):
        if line.role is not Role.PROSE:
            if line.role is not Role.NOTHING and not _is_rule(lines, index):
                kept.append(line)
        elif firm and index < firm[0] and len(kept) < SIDE:
            kept.clear()  # empty rows above a title are not the grid's
        elif firm and firm[0] < index < firm[-1] and len(line.tokens) == SIDE:
            kept.append(replace(line, role=Role.CARDS))
    return kept


def _is_rule(lines: list[Line], index: int) -> bool:
    """Whether dashes that could be five blanks are under a table's header instead."""
    above = lines[max(0, index - 1)]
    return (
        lines[index].role is Role.DASHES and above.role is Role.PROSE and len(above.cells) >= SIDE
    )


def _readings(lines: list[Line], labelled: list[Line]) -> list[Grid]:
    """Every way to read the lines as a grid, the plainest last."""
    after = [token for line in labelled for token in line.tokens]
    firm = [line for line in lines if line.role is Role.CARDS]
    if flat := _flat(lines):
        return [Grid(_in_fives(flat[:CELLS]), [*flat[CELLS:], *after], labelled=True)]
    choices = [lines]
    if any(line.role is Role.DASHES for line in lines):
        choices.append([line for line in lines if line.role is not Role.DASHES])
    grids = [
        Grid(rows, [*_cards_after(choice[start + SIDE :]), *after], bool(labelled))
        for choice in choices
        for start in _first_rows(choice)
        for rows in _within_margins(choice[start : start + SIDE], [*firm, *labelled])
    ]
    return grids or [Grid([_trimmed(line.cells) for line in lines], after, bool(labelled))]


def _flat(lines: list[Line]) -> Row:
    """The cells in one list, if the board is all on one line or has a line for each cell."""
    if lines and len(first := lines[0].cells) >= CELLS:
        is_padded_row = len(lines) >= SIDE and len(lines[0].tokens) <= SIDE
        return [] if is_padded_row else [*first, *_cards_after(lines[1:])]
    firm = [line for line in lines if line.role is Role.CARDS]
    if len(lines) == len(firm) >= CELLS and all(len(line.tokens) == 1 for line in firm[:CELLS]):
        return _cards_after(firm)
    return []


def _first_rows(lines: list[Line]) -> range:
    """Where row 1 may be: at the first line with cards, or among the empty rows above it."""
    first = next((i for i, line in enumerate(lines) if line.role is Role.CARDS), 0)
    return range(max(0, first - SIDE), min(first, len(lines) - SIDE) + 1)


def _within_margins(lines: list[Line], all_lines: list[Line]) -> list[list[Row]]:
    """The rows, for each way to take five columns out of a wider table and lose nothing."""
    rows = _without_bullets([line.cells for line in lines])
    margin = min((_margin(line) for line in all_lines), default=0)
    fitting = [
        [row[left : left + SIDE] for row in rows]
        for left in range(max(0, margin - SIDE), margin + 1)
        if all(len(row) >= left + SIDE and _is_empty(row[left + SIDE :]) for row in rows)
    ]
    return fitting or [[_trimmed(row) for row in rows]]


def _margin(line: Line) -> int:
    return next((i for i, cell in enumerate(line.cells) if cell is not EMPTY), 0)


def _without_bullets(rows: list[Row]) -> list[Row]:
    if all(len(row) == SIDE + 1 and row[0] in PUNCTUATION for row in rows):
        return [row[1:] for row in rows]
    return rows


def _cards_after(lines: list[Line]) -> Row:
    return [token for line in lines if line.role is Role.CARDS for token in line.tokens]


def _adds_up(grid: Grid, remaining_given: bool) -> bool:
    """Whether the cards after the grid are just those that this reading calls for."""
    blanks = sum(isinstance(cell, Blank) for row in grid.rows for cell in row)
    cards = sum(isinstance(token, Card | Stray) for token in grid.after)
    if any(len(row) != SIDE for row in grid.rows):
        return False
    return cards == 0 if remaining_given else cards == blanks == len(grid.after)


def _trimmed(row: Row) -> Row:
    return row[:SIDE] if _is_empty(row[SIDE:]) else row


def _is_empty(cells: Iterable[Token]) -> bool:
    return all(cell is EMPTY for cell in cells)


def _in_fives(cells: Sequence[Token]) -> list[Row]:
    return [list(cells[start : start + SIDE]) for start in range(0, CELLS, SIDE)]
