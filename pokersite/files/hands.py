"""Groups of cards that no header names: an item on one line, or a hand on each of several."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, pairwise
from typing import NamedTuple

from engine.cards import BLANK, CELLS, HAND_SIZE, SIDE
from engine.notation import (
    LONGEST_TEXT,
    Group,
    is_personal,
    purpose_of,
    quote,
    read_line,
    seat_named,
    split_groups,
    tidy,
    without_notes,
)
from pokersite.files.records import (
    CARDS,
    FEWEST_IN_DEAL,
    SEATS,
    SHARED,
    Ledger,
    Plan,
    Record,
    count_cards,
    hand,
    is_hand,
)
from pokersite.files.rows import Row

PAIR = 2 * HAND_SIZE
STUD = 7
ROW_LABEL = re.compile(r"(?i)\W*+(?:(?:r|row|line)\W*+\w{1,5}|\d++|[a-e]|top|middle|bottom|)\W*+")

_BESIDE = {SHARED, "dead"}
_MOST_LINES = 20
_TERM = r"[2-9TJQKA]{2}[so]?\+?"
_RANGE = re.compile(rf"([^:]{{1,60}}?)(?::\s*|\s\s+)(random|(?!\d++$){_TERM}(?:[-,] ?{_TERM})*+)")
_INITIALS = re.compile(r"\s*+([A-Z]{2})\b(.*)")
_FINISHED = re.compile(r"board|grid|final|played", re.IGNORECASE)


def roles_of(groups: Sequence[Group]) -> list[str]:
    """The role of each of an item's groups: by its label, or else by its size and place."""
    sizes = [group.size for group in groups]
    is_regular = len(sizes) > 2 and 1 in (len(set(sizes[1:])), len(set(sizes[:-1])))
    are_rows = len(sizes) in (SIDE, SIDE + 1) and sizes[1] == SIDE
    are_rivals = any(group.is_rival or seat_named(group.label) for group in groups[1:])
    if sum(sizes) < FEWEST_IN_DEAL or are_rivals or (is_regular and not are_rows):
        return _seated(groups)
    rows = range(SIDE) if len(sizes) > 2 else [sizes.index(max(sizes))]
    return ["board" if index in rows else "remaining" for index in range(len(groups))]


def _seated(groups: Sequence[Group]) -> list[str]:
    """The same, for groups that are known to be no grid."""
    roles = [hand(n) if (n := seat_named(g.label)) else purpose_of(g.label) for g in groups]
    if is_hand(roles[0] or "") and all(purpose_of(it.label) for it in groups[1:] if it.label):
        roles[0] = None  # "Hand 7" numbers the item
    free = [index for index, role in enumerate(roles) if role is None]
    if SHARED not in roles and len(free) > 2:
        for index in _shared(groups, free):
            roles[index] = SHARED
    numbers = (hand(number) for number in count(1) if hand(number) not in roles)
    return [role or next(numbers) for role in roles]


def _shared(groups: Sequence[Group], free: list[int]) -> list[int]:
    """The groups that stand outside a "vs", or are a flop or more beside hands of 2 or 4."""
    if rivals := [index for index in free if groups[index].is_rival]:
        others = [index for index in free if index not in rivals]
        return others if sum(groups[index].size for index in others) > 2 else []
    for board, others in ((free[-1:], free[:-1]), (free[:1], free[1:])):
        sizes = {groups[index].size for index in others}
        if sizes in ({2}, {4}) and groups[board[0]].size in {3, 4, 5} - sizes:
            return board
    return []


def is_item(text: str) -> bool:
    """Whether a line holds a whole item, and not just a hand or a row of a grid."""
    groups, line = split_groups(text)[0], read_line(text)
    size = sum(group.size for group in groups)
    if len(groups) == 1 or (line.is_remaining and size < CELLS):
        return size > STUD and not line.is_remaining and not FEWEST_IN_DEAL <= size < CELLS
    is_row = len(line.cells) == SIDE and " - " in text
    return any(group.is_rival or group.label for group in groups[1:]) or (size > 2 and not is_row)


def is_beside(text: str) -> bool:
    """Whether a line holds nothing but shared or dead cards."""
    groups = split_groups(text)[0]
    return all(purpose_of(it.label) in _BESIDE and it.size < FEWEST_IN_DEAL for it in groups)


def read_item(record: Record, text: str) -> Record:
    """Add the item in one line of text to the record."""
    if len(text) > LONGEST_TEXT:
        record.fields[CARDS] = text
        record.fault = f"The line is longer than {LONGEST_TEXT} characters."
        return record
    text = tidy(text)
    groups, notes = split_groups(text)
    sizes = [group.size for group in groups]
    is_whole = sizes[1:] in ([PAIR], [CELLS]) or (len(sizes) == 3 and sizes[1] == sizes[2] > 1)
    if sizes[0] == 1 and is_whole and not groups[0].is_rival:
        record.keep("label", groups[0].label)
        record.keep("label", groups.pop(0).text)  # initials, such as "JD"
    roles, first = roles_of(groups), groups[0]
    if "board" not in roles and (len(groups) > 1 or (first.size and roles[0] in _BESIDE)):
        _add_hands(record, groups, roles)
    else:
        record.keep("label", first.label)
        _add_run(record, first, text if len(groups) > 1 else "", is_board="board" in roles)
    record.keep("note", "; ".join(notes))
    return record


def _add_run(record: Record, first: Group, rows: str, *, is_board: bool) -> None:
    """A bare run of 25 cards is a deal, to be arranged freely; rows or blanks make it a board."""
    if is_board:
        is_deal = not (rows or read_line(first.text).has_blanks or _FINISHED.search(first.label))
        record.fields["remaining" if is_deal else "board"] = rows or first.text
    elif halves := first.halves():
        record.fields |= {hand(1): halves[0], hand(2): halves[1]}
    else:
        record.fields[hand(1) if first.size else CARDS] = first.text
        record.fault = (
            f"{quote(' '.join(first.text.split()))} is not {PAIR} cards, a deal of {CELLS},"
            ' or two hands with "vs" between them.'
        )


def _add_hands(record: Record, groups: Sequence[Group], roles: list[str]) -> None:
    are_named = sum(bool(g.label) for g, r in zip(groups, roles, strict=True) if is_hand(r)) > 1
    for group, role in zip(groups, roles, strict=True):
        title, _, last = group.label.rpartition(":")
        if (seat_named(last) and are_named) or purpose_of(last):
            record.keep("label", title)
        else:
            record.keep(f"player {role[4:]}" if are_named else "label", group.label)
        if role in record.fields and is_hand(role):
            record.fault = f"The item has two hands for {quote(last)}."
        record.fields[role] = f"{record.fields.get(role, '')} {group.text}".strip()
    sizes = [g.size for g, role in zip(groups, roles, strict=True) if is_hand(role)]
    is_plain = not any(group.is_rival or group.label for group in groups[1:])
    sides = {g.is_rival for g, role in zip(groups, roles, strict=True) if is_hand(role)}
    is_unclear = len(sides) > 1 and not all(map(_is_placed, groups))
    if is_unclear or (len(sizes) > 2 and len(set(sizes)) > 1 and is_plain):
        record.fault = (
            f"The item has groups of {', '.join(map(str, sizes[:PAIR]))} cards."
            ' Put "vs" between hands, and "Board:" before shared cards.'
        )


def _is_placed(group: Group) -> bool:
    return bool(group.is_rival or seat_named(group.label) or purpose_of(group.label))


def with_cards_beside(ledger: Ledger) -> Ledger:
    """Give a line such as "Flop: ..." to the hands just above it, or else to the run below it.

    In a file that opens with such a line, its like are headings, and may stand apart.
    """
    head: Record | None = None
    held: Record | None = None
    headings: set[str] = set()
    end, is_apart = -1, False
    for found in chain(ledger, [None]):
        record = found if isinstance(found, Record) else None
        roles = set(record.fields) if record and record.fields.keys() <= _BESIDE else set()
        touches = bool(record and record.line == end + 1)
        headings = roles if end < 0 else headings
        end = max(record.line, record.end) if record else end
        if record and held and roles and touches and (held is head or not roles & headings):
            _add_beside(held, record)
            held.typed, held.end = f"{held.typed}\n{record.typed}", end
            continue
        if head and held is head:
            is_apart = not touches and bool(head.fields.keys() & headings)
        if head and record and record.hands and (touches or is_apart):
            _add_beside(record, head)
            held = None if held is head else held
        elif record or held is head:
            head = None
        yield from [held] if held else []
        yield from [found] if found and not record else []
        held = record
        if record and roles:
            head, record.fault = record, "These cards are shared or dead, but have no hands."


def _add_beside(record: Record, beside: Record) -> None:
    for role, cards in beside.fields.items():
        parts = [record.fields.get(role) or "", cards][:: 1 if record.line < beside.line else -1]
        record.fields[role] = " ".join(map(str, parts)).strip()
    for name, text in beside.extra.items():
        record.keep(name, text)


class _Hand(NamedTuple):
    """A line of one group. It `is_apart` from the last after an empty line or a title."""

    rows: list[Row]
    group: Group
    notes: list[str]
    is_apart: bool
    is_titled: bool

    @property
    def is_player(self) -> bool:
        return not purpose_of(self.group.label)


def are_stacked(rows: list[Row]) -> bool:
    """Whether most blocks of lines are hands, by their labels or their shape, and not grids."""
    blocks = [_groups(block) for block in _blocks(_hands(rows), in_pairs=False)]
    return 2 * sum(map(_are_hands, blocks)) > len(blocks)


def _are_hands(groups: list[Group]) -> bool:
    if any(purpose_of(group.label) == "remaining" for group in groups):
        return False
    names = {group.label for group in groups if not ROW_LABEL.fullmatch(group.label)}
    sizes = {group.size for group in groups if not purpose_of(group.label)}
    is_pair = len(groups) == 2 and not any(BLANK in group.text for group in groups)
    is_named = len(names) == len(groups) > 1 or sum(bool(seat_named(name)) for name in names) > 1
    return is_named or is_pair or (len(groups) > 1 and sizes in ({2}, {STUD}))


def stacked_hands(rows: Iterable[Row], plan: Plan) -> Ledger:
    """The items. A break between lines ends one, so that a missing hand shifts no others."""
    skipped: deque[Row] = deque()
    for block in _blocks(_hands(rows, skipped), in_pairs=plan.wants(hand(1))):
        own = [row for each in block for row in each.rows]
        while skipped and skipped[0].line < own[-1].line:
            yield from skipped.popleft().passed_over()
        record = Record(own[0].line, "\n".join(row.typed for row in own), end=own[-1].line)
        groups = _groups(block)
        if len(groups) == 1 and is_item(own[-1].text):
            yield read_item(record, own[-1].text)
            continue
        _add_hands(record, groups, _seated(groups))
        record.keep("note", "; ".join(note for each in block for note in each.notes))
        is_plain = not any(group.label for group in groups) and SHARED not in record.fields
        if is_plain and len(groups) > 2 and not plan.wants(SEATS):
            record.fault = "These lines could be pairs of hands or the seats of one deal; set kind."
        yield record
    yield from chain.from_iterable(row.passed_over() for row in skipped)


def _hands(rows: Iterable[Row], skipped: deque[Row] | None = None) -> Iterator[_Hand]:
    """The lines of cards. Words on the line above a lone one are its label."""
    above: Row | None = None
    last, is_titled = 0, False
    for (row, below), (_, further) in pairwise(pairwise(chain(rows, [Row(0, [], "")] * 2))):
        label = row.text.strip(": \t")
        size = count_cards(row.text)
        is_heading = (
            not size
            and _is_bare(below, row)
            and (purpose_of(label) or not _is_bare(further, below))
        )
        ranged = _RANGE.fullmatch(without_notes(row.text)[0].strip()) if size < HAND_SIZE else None
        ranged = None if ranged and is_personal(ranged[1]) else ranged
        if size or ranged or (seat_named(label) and ":" in row.text and not is_heading):
            groups, notes = split_groups(row.text)
            groups = [Group(ranged[1], ranged[2], 2)] if ranged else groups
            if {purpose_of(it.label) for it in groups} == {SHARED}:  # a flop, turn and river
                groups = [Group(groups[0].label, " ".join(it.text for it in groups), size)]
            group = groups[0] if len(groups) == 1 else Group("", row.text, size)
            group = group._replace(label=above.text.strip(": \t")) if above else group
            own, is_whole = [above or row, row][not above :], len(groups) > 1 or group.size > STUD
            yield _Hand(own, group, notes, own[0].line > last + 1, is_titled or is_whole)
            above, last, is_titled = None, row.line, is_whole
        elif label.lower().rstrip(".") in ("v", "vs", "versus", "beats") and row.line == last + 1:
            last = row.line
        elif is_heading and row.passed_over():
            above = row
        elif row.filled:
            is_titled |= bool(row.passed_over())
            (skipped if skipped is not None else []).append(row)


def _is_bare(row: Row, above: Row) -> bool:
    """Whether the next line is one hand without a label."""
    is_hand = row.line == above.line + 1 and 0 < count_cards(row.text) <= STUD
    return is_hand and [group.label for group in split_groups(row.text)[0]] == [""]


def _groups(block: list[_Hand]) -> list[Group]:
    """Among named hands, one with a card too many starts with initials such as "JD"."""
    usual = {each.group.size for each in block if each.group.label and each.is_player}
    return [
        Group(match[1], match[2], group.size - 1)
        if not group.label and usual == {group.size - 1} and (match := _INITIALS.match(group.text))
        else group
        for group in (each.group for each in block)
    ]


def _blocks(lines: Iterator[_Hand], *, in_pairs: bool) -> Iterator[list[_Hand]]:
    block: list[_Hand] = []
    for line, below in pairwise(chain(lines, [None])):
        assert line
        if block and _starts_anew(block, line, below, in_pairs):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _starts_anew(block: list[_Hand], line: _Hand, below: _Hand | None, in_pairs: bool) -> bool:
    label = line.group.label
    labels = [each.group.label for each in block]
    players = [each.group.label for each in block if each.is_player]
    seat, last_seat = seat_named(label), seat_named(players[-1]) if players else None
    if line.is_titled or len(block) == _MOST_LINES or (label and label in labels):
        return True
    if seat and last_seat:
        return line.is_apart and seat != last_seat + 1
    if not line.is_player:
        return line.is_apart and bool(below and not below.is_apart and below.is_player)
    is_pair = in_pairs and len(players) == len(block) == 2
    return bool(players) and (line.is_apart or is_pair)
