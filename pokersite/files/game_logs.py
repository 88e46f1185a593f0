"""The logs of Todd Neller's Poker Squares framework, which prints the grid after every move."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.cards import BLANK, SIDE
from engine.hands.categories import USUAL_ORDER, classify
from engine.notation import TOTALS, clean_cards, count
from engine.squares.scoring import POINT_SYSTEMS
from pokersite.files.decoding import numbered_lines
from pokersite.files.items import RawItem

_CATEGORIES = "|".join(category.replace("_", " ") for category in USUAL_ORDER)
_WORTH = re.compile(rf"\s*+({_CATEGORIES})\s*+(-?\d{{1,9}})\s*+", re.IGNORECASE)
_ROW = re.compile(r"(.*\S)\s++-?\d++\s*+")
_LONGEST_LINE = 200


@dataclass(frozen=True, slots=True)
class _Position:
    line: int
    rows: list[str]
    total: str
    points: Mapping[str, int]

    @property
    def blanks(self) -> int:
        return sum(row.count(BLANK) for row in self.rows)


def is_game_log(text: str) -> bool:
    return bool(TOTALS.search(text))


def game_items(text: str) -> Iterator[RawItem]:
    """One item a game: its last grid, free to be rearranged, under the rules of the log."""
    last: _Position | None = None
    for position in _positions(text):
        if last and position.blanks >= last.blanks:
            yield _item(last)
        last = position
    if last:
        yield _item(last)


def _positions(text: str) -> Iterator[_Position]:
    points: dict[str, int] = {}
    rows: deque[tuple[int, str]] = deque(maxlen=SIDE)
    for number, whole in numbered_lines(text):
        line = whole[:_LONGEST_LINE].replace("\N{EM DASH}", BLANK)
        if TOTALS.match(line):
            start = rows[0][0] if rows else number
            yield _Position(start, [row for _, row in rows], line.split()[SIDE], points)
            rows.clear()
        elif worth := _WORTH.fullmatch(line):
            category = worth[1].lower().replace(" ", "_")
            points = ({} if category in points else points) | {category: int(worth[2])}
        elif (row := _ROW.fullmatch(line)) and len(row[1].split()) in (SIDE - 1, SIDE, SIDE + 1):
            rows.append((number, row[1].strip()))
    if rows and any(BLANK in row or clean_cards(row) for _, row in rows):
        yield _Position(rows[0][0], [row for _, row in rows], "", points)


def _item(game: _Position) -> RawItem:
    points = _points(game)
    fields = {"board": game.rows, "points": points, "ace_low": True, "rearrange": True}
    fault = ""
    if game.blanks:
        fault = f"The game ends with {count(game.blanks, 'blank')} on its grid."
    elif points is None:
        fault = f"The log has no point system, and no named one gives its total of {game.total}."
    return RawItem(game.line, {**fields, "diagonals": False}, fault=fault)


def _points(game: _Position) -> object:
    """The log's table, by name if it has one, or else the named system that explains the total."""
    if game.points:
        return next((n for n, table in POINT_SYSTEMS.items() if table == game.points), game.points)
    cells = clean_cards(" ".join(game.rows))
    if cells is None or not len(cells) == len(set(cells)) == SIDE * SIDE:
        return next(iter(POINT_SYSTEMS))  # the board's own mistakes will be reported
    hands = [cells[i * SIDE : (i + 1) * SIDE] for i in range(SIDE)]
    hands += [cells[i::SIDE] for i in range(SIDE)]
    categories = [classify(hand, ace_low=True) for hand in hands]
    totals = {n: sum(table[c] for c in categories) for n, table in POINT_SYSTEMS.items()}
    return next((name for name, total in totals.items() if str(total) == game.total), None)
