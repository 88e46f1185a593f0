"""Ranking the players of many games, apart for each scoring."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import stdev
from typing import Any, Literal, NamedTuple, TypedDict

from engine.errors import Code, InputError, Mistake
from engine.notation import quote
from engine.squares.scoring import Scoring
from pokersite.problems.kinds import Kind, Performance, Values
from pokersite.problems.summaries import mean
from pokersite.problems.wording import scoring_in_words

#: The extra column that holds a log's players. Standings go by it unless told otherwise.
PLAYER = "player"

# As in Todd Neller's framework, a forfeit scores as ten lines of the lowest worth.
_FORFEIT_LINES = 10
# Student's t at 97.5% for 1 to 4 degrees of freedom, where its series is too far off.
_FIRST_QUANTILES = (12.706, 4.303, 3.182, 2.776)

Measure = Literal["score", "loss"]


class Game(NamedTuple):
    """One game, under the scoring in `input`. A forfeit has no performance."""

    name: str
    input: Values
    performance: Performance | None


class Row(TypedDict):
    name: str
    games: int
    forfeits: int
    mean_score: float | None
    margin: float | None
    mean_best: float | None
    mean_loss: float | None
    loss_margin: float | None


class Table(TypedDict):
    points: str | dict[str, int]
    ace_low: bool
    diagonals: bool
    rows: list[Row]


class Place(NamedTuple):
    """A row in a ranking. `close` names the players whose intervals overlap its own."""

    row: Row
    value: float | None
    margin: float | None
    close: list[str]


def grouping(kind: Kind[Any, Any], extra_columns: Sequence[str], wanted: str | None) -> str:
    """The column that standings go by, or "" for none. Raises `InputError`."""
    if not wanted:
        return PLAYER if kind.is_ranked and PLAYER in extra_columns else ""
    alike = (name for name in extra_columns if name.casefold() == wanted.strip().casefold())
    column = wanted if wanted in extra_columns else next(alike, "")
    if column and kind.is_ranked:
        return column
    others = ", ".join(map(quote, extra_columns[:20])) or "none"
    detail = (
        f"The file has no extra column {quote(wanted)} to group by. It has {others}."
        if kind.is_ranked
        else f"Standings rank games of Poker Squares, and the file holds {kind.plural}."
    )
    raise InputError([Mistake("group_by", Code.INVALID_OPTION, detail)])


def standings(all_games: Iterable[Game]) -> list[Table]:
    """A table for each scoring, in the order of their first games."""
    scorings: dict[Any, Scoring] = {}
    games: dict[Any, dict[str, list[Performance | None]]] = defaultdict(lambda: defaultdict(list))
    for name, input, performance in all_games:
        scoring = Scoring.from_input(input)
        # A point system is the same whether it was named or written out.
        key = scoring.worths, scoring.ace_low, scoring.diagonals
        scorings.setdefault(key, scoring)
        games[key][name].append(performance)
    return [_table(scoring, games[key]) for key, scoring in scorings.items()]


def ranking(rows: Sequence[Row], by: Measure) -> list[Place]:
    """The best first: the highest score, or the fewest points given away."""
    figures = [
        (row, row["mean_score"], row["margin"])
        if by == "score"
        else (row, row["mean_loss"], row["loss_margin"])
        for row in rows
    ]
    sign = -1 if by == "score" else 1
    figures.sort(key=lambda it: math.inf if it[1] is None else sign * it[1])
    return [Place(*figure, close=[]) for figure in figures]


def with_overlaps(places: Sequence[Place], everyone: Sequence[Place]) -> list[Place]:
    """A single game has no margin, so it cannot be told apart from any other."""

    def overlap(one: Place, other: Place) -> bool:
        if one is other or one.value is None or other.value is None:
            return False
        if one.margin is None or other.margin is None:
            return True
        return abs(one.value - other.value) <= one.margin + other.margin

    return [
        place._replace(close=[other.row["name"] for other in everyone if overlap(place, other)])
        for place in places
    ]


def margin(values: Sequence[float]) -> float | None:
    """Half the 95% interval of their mean, by Student's t. One value has none.

    >>> round(margin([12, 26]), 1), margin([12])
    (88.9, None)
    """
    freedom = len(values) - 1
    if freedom < 1:
        return None
    if freedom <= len(_FIRST_QUANTILES):
        quantile = _FIRST_QUANTILES[freedom - 1]
    else:
        quantile = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.9 / freedom**3
    return round(quantile * stdev(values) / math.sqrt(len(values)), 4)


def report(tables: Iterable[Table]) -> Iterator[str]:
    """As text for the terminal."""
    for table in tables:
        places = ranking(table["rows"], "score")
        lines = [["", "games", "forfeits", "mean score", "mean best", "given away", ""]]
        for place, below in zip(places, [*places[1:], None], strict=True):
            row = place.row
            is_close = below and with_overlaps([place], [below])[0].close
            lines.append(
                [
                    row["name"] or "(no name)",
                    str(row["games"]),
                    str(row["forfeits"]),
                    _estimate(row["mean_score"], row["margin"]),
                    _estimate(row["mean_best"], None),
                    _estimate(row["mean_loss"], row["loss_margin"]),
                    "margin overlaps the next" if is_close else "",
                ]
            )
        columns = [cells for cells in zip(*lines, strict=True) if any(cells[1:])]
        padded = [[cell.ljust(max(map(len, cells))) for cell in cells] for cells in columns]
        yield from ("", scoring_in_words(table))
        yield from ("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))


def _table(scoring: Scoring, games: dict[str, list[Performance | None]]) -> Table:
    forfeit = _FORFEIT_LINES * min(scoring.worths)
    rows = [_row(name, performances, forfeit) for name, performances in games.items()]
    return Table(
        points=scoring.as_input()["points"],
        ace_low=scoring.ace_low,
        diagonals=scoring.diagonals,
        rows=[place.row for place in ranking(rows, "score")],
    )


def _row(name: str, games: list[Performance | None], forfeit: int) -> Row:
    played = [game for game in games if game is not None]
    forfeits = len(games) - len(played)
    scores = [game.score for game in played if game.score is not None] + [forfeit] * forfeits
    losses = [game.loss for game in played if game.loss is not None]
    return Row(
        name=name,
        games=len(games),
        forfeits=forfeits,
        mean_score=mean(scores),
        margin=margin(scores),
        mean_best=mean(game.best for game in played),
        mean_loss=mean(losses),
        loss_margin=margin(losses),
    )


def _estimate(value: float | None, margin: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.1f}" if margin is None else f"{value:.1f} +/- {margin:.1f}"
