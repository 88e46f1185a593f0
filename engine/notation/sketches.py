"""Text that may hold mistakes, read place by place, so that an editor can show all of it.

A sketch is never solved. It reports nothing, and leaves out no card.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.cards import CELLS, SIDE, Card
from engine.notation.characters import tidy
from engine.notation.grids import read_grid
from engine.notation.groups import Group, range_in, split_groups
from engine.notation.labels import split_label
from engine.notation.lines import Role, read_line
from engine.notation.lists import tokens_of_text
from engine.notation.report import LONGEST_LIST, LONGEST_TEXT, Report
from engine.notation.tokens import EMPTY, PUNCTUATION, Stray, Token, tokenise


@dataclass(frozen=True, slots=True)
class Unread:
    """What stands where a card should. `text` is empty where a row ends too soon."""

    text: str = ""


Place = Card | Unread | None


def sketch_cards(text: str) -> list[Place] | None:
    """The places of a list of cards, with None for a blank. None if it is no single list.

    >>> sketch_cards("A♠ 1S ?? 10h")
    ['AS', Unread(text='1S'), None, 'TH']
    """
    if len(text) > LONGEST_TEXT:
        return None
    report = Report()
    places = _listed(tokens_of_text(text, "", report))
    return None if report.mistakes or len(places) > LONGEST_LIST else places


def sketch_board(text: str) -> tuple[list[Place], list[Place]] | None:
    """The 25 cells of a grid, then any that its rows have too many; and the cards after it.

    None means that there is no telling what the grid is.

    >>> cells, remaining = sketch_board("AS KS -- 1S")
    >>> cells[:6], len(cells), remaining
    (['AS', 'KS', None, Unread(text='1S'), Unread(text=''), None], 25, [])
    """
    report = Report()
    grid = read_grid(text, report, remaining_given=False) if text.strip() else None
    if grid is None or report.mistakes:
        return None if report.mistakes else ([None] * CELLS, [])
    rows = [list(map(_place, row)) for row in grid.rows]
    if len(rows) == 1:
        rows = [rows[0][start : start + SIDE] for start in range(0, len(rows[0]), SIDE)]
    cells = [place for row in rows[:SIDE] for place in [*row, *[Unread()] * SIDE][:SIDE]]
    surplus = [place for at, row in enumerate(rows) for place in row[SIDE if at < SIDE else 0 :]]
    cells += [None] * (CELLS - len(cells)) + [place for place in surplus if place]
    after = _listed(grid.after)
    return None if len(cells) + len(after) > LONGEST_LIST else (cells, after)


def split_lists(text: str, *, with_ranges: bool = False) -> list[tuple[str, list[Place]]]:
    r"""The lists of cards that labels, lines or dividers set apart, each with its label, if any.

    `with_ranges`, a range of hands is a list of one `Unread`.

    >>> split_lists("AS KS vs QH QD\nDead: 2C")
    [('', ['AS', 'KS']), ('', ['QH', 'QD']), ('Dead', ['2C'])]
    """
    lists: list[tuple[str, list[Place]]] = []
    for line in tidy(text[:LONGEST_TEXT]).split("\n"):
        groups, (name, _), hands = split_groups(line)[0], split_label(line), range_in(line)
        has_rivals = any(group.is_rival for group in groups)
        if with_ranges and hands and not has_rivals:
            others = split_groups(line.partition(hands)[2])[0]
            groups = [Group(name, hands, 2), *(group for group in others if group.size)]
        elif len(groups) == 1 and read_line(line).role is not Role.CARDS and not name:
            continue
        for group in groups:
            label = group.label or "Board" * (has_rivals and not group.is_rival)
            if not label and lists and lists[-1][0] and not lists[-1][1]:
                label = lists.pop()[0]
            is_range = with_ranges and range_in(group.text)
            places = _listed([Stray(group.text.strip(" ,"))] if is_range else tokenise(group.text))
            if places or label or len(groups) > 1:
                lists.append((label, places))
    are_single = all(not label and len(places) == 1 for label, places in lists)
    if len(lists) > 2 and are_single and not any(range_of(places) for _, places in lists):
        return [("", [places[0] for _, places in lists])]
    return lists


def range_of(places: Sequence[Place]) -> str:
    """The range that a list from `split_lists` stands for, if it does."""
    return range_in(places[0].text) if len(places) == 1 and isinstance(places[0], Unread) else ""


def _listed(tokens: Iterable[Token]) -> list[Place]:
    return [_place(token) for token in tokens if token is not EMPTY and token not in PUNCTUATION]


def _place(token: Token) -> Place:
    if isinstance(token, Stray):
        return Unread(token.text)
    return token if isinstance(token, Card) else None
