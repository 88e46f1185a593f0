"""Nothing vanishes: whatever a file holds is an item's input or extra, passed over, or bad."""

import csv
import io
import json
import re

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from engine.cards import DECK
from engine.errors import InputError
from pokersite.files.reading import read_file
from tests.pokersite.files.support import workbook

NAMES = ["Mira", "Otto Berg", "Ed", "JD", "AS", "Al", "Jack", "Count", "# 2", "Zoë", "O'Neil", "TJ"]
NOTES = ["", "", "late", "had AS KS last time", "12", "absent", "a pair, I think", "7C"]
TITLES = ["", "Class 3C", "Results of week 12", "Who won?"]

pytestmark = pytest.mark.slow
seeded = settings(derandomize=True, deadline=None, max_examples=80, phases=[Phase.generate])
randoms = st.randoms(use_true_random=True)


def words(text):
    return set(re.findall(r"\w+", text.replace("\\t", " ").replace("\\n", " ")))


def check_ledger(file, text):
    """Each word ends in an item or in a line passed over, and no such line is one of cards."""
    note(text)
    entries = list(file)
    passed = {line["line"]: line["text"] for line in file.passed_over}
    assert not any(sum(word in DECK for word in words(line)) > 2 for line in passed.values())
    kept = words(" ".join([*file.columns, *passed.values()]))
    for entry in entries:
        kept |= words(json.dumps([entry.input, entry.extra], ensure_ascii=False))
        kept |= words(entry.typed) if entry.mistakes else set()
    assert words(text) <= kept, text
    return entries


def names_of(entry):
    return {text for name, text in entry.extra.items() if name != "beside"}


@st.composite
def tables(draw):
    """The rows of a table of hands, and each item's name and hands, or None for a bad one."""
    random = draw(randoms)
    headers = draw(
        st.sampled_from(
            [("Hand 1", "Hand 2"), ("Black", "White"), ("My hand", "Opponent"), ("user1", "user2")]
        )
    )
    order = draw(st.sampled_from([(0, 1, 2, 3), (1, 2, 0, 3), (3, 0, 1, 2), (1, 0, 2, 3)]))
    names = draw(st.lists(st.sampled_from(NAMES), min_size=4, max_size=7, unique=True))
    odd = draw(st.sampled_from([None, *names]))
    rows, wanted = [[draw(st.sampled_from(["Name", "Student", "Who"])), *headers, "Notes"]], []
    for name in names:
        cards = random.sample(DECK, 10)
        hands = [cards[: random.randint(2, 5)], cards[5:]]
        cells = list(map(" ".join, hands))
        if name == odd:
            cells = draw(st.sampled_from([["absent"] * 2, ["", ""], [cells[0], "1X 2S"]]))
        rows.append([name, *cells, "" if name == odd else draw(st.sampled_from(NOTES))])
        wanted.append((name, None if name == odd else hands))
    title = draw(st.sampled_from(TITLES))
    return [[title, "", "", ""]] * bool(title) + [[row[i] for i in order] for row in rows], wanted


@seeded
@given(tables(), st.sampled_from([",", ";", "\t", "xlsx"]))
def test_tables(table, delimiter):
    rows, wanted = table
    text = io.StringIO()
    csv.writer(text, delimiter="," if delimiter == "xlsx" else delimiter).writerows(rows)
    data = workbook(rows) if delimiter == "xlsx" else text.getvalue().encode()
    entries = check_ledger(read_file(data), text.getvalue())
    for entry, (name, hands) in zip(entries, wanted, strict=True):
        assert name in names_of(entry)
        assert hands == (None if entry.mistakes else [entry.input["user1"], entry.input["user2"]])


@seeded
@given(
    random=randoms,
    names=st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True),
    form=st.sampled_from(
        [
            "{name}\n{grid}\n\n",
            "{grid}\n{name}\n\n",
            "{name}\n{grid}\n",
            "{grid}\n{name}\n",
            "Name: {name}\nScore: 12\n{grid}\n\n",
            "Name{cell}|{cell}{name}\n{grid}\n\n",
            "Player: {name}\n{grid}\nScore: 12\n",
        ]
    ),
    cell=st.sampled_from([" ", ",", "\t"]),
    beside=st.sampled_from(["", "{cell}2", "{cell}one pair"]),
    title=st.sampled_from(TITLES),
)
def test_grids(random, names, form, cell, beside, title):
    text, wanted = f"{title}\n\n", []
    for name in names:
        deck = random.sample(DECK, 25)
        blanks = random.sample(range(25), random.choice([0, 0, 1, 2, 5]))
        cells = ["--" if index in blanks else card for index, card in enumerate(deck)]
        rows = [cells[start : start + 5] for start in range(0, 25, 5)]
        lines = [cell.join(row) + beside.format(cell=cell) for row in rows]
        lines += [cell.join(["Remaining:", *(deck[index] for index in blanks)])] * bool(blanks)
        text += form.replace("{cell}|{cell}", " | " if cell == " " else cell).format(
            name=name, grid="\n".join(lines)
        )
        wanted.append((name.lstrip("# "), list(map(" ".join, rows)), [deck[i] for i in blanks]))
    entries = check_ledger(read_file(text.encode()), text.replace("Remaining", ""))
    for entry, (name, board, remaining) in zip(entries, wanted, strict=True):
        assert {text.lstrip("# ") for text in names_of(entry)} & {n for n, *_ in wanted} == {name}
        assert (entry.input["board"], entry.input["remaining"]) == (board, remaining)


@seeded
@given(
    random=randoms,
    names=st.lists(st.sampled_from(NAMES[:8]), min_size=2, max_size=4, unique=True),
    line=st.sampled_from(["{}: {}", "{}: {} (not bad)", "{}: {} - one pair"]),
    between=st.sampled_from(["\n", " vs ", " | "]),
    shared=st.sampled_from([0, 3, 5]),
)
def test_labelled_hands(random, names, line, between, shared):
    deck = random.sample(DECK, 20)
    hands = [deck[2 * index : 2 * index + 2] for index in range(len(names))]
    parts = [line.format(name, " ".join(hand)) for name, hand in zip(names, hands, strict=True)]
    board = deck[10 : 10 + shared]
    text = between.join(parts) + (between.replace("vs", "|") + "Board: " + " ".join(board)) * bool(
        shared
    )
    file = read_file(text.encode())
    [entry] = check_ledger(file, text.replace("vs", "").replace("Board", ""))
    if file.kind == "equities":
        assert entry.input["board"] == board
        assert [(s["name"], s["cards"]) for s in entry.input["seats"]] == [
            *zip(names, hands, strict=True)
        ]
    else:
        assert (board, hands) == ([], [entry.input["user1"], entry.input["user2"]])


scraps = st.sampled_from([*NAMES[:5], *NOTES, "1X", "--", "vs", "Dead:", "(x)"])


@settings(seeded, max_examples=150)
@given(randoms, st.lists(st.lists(st.integers(1, 10) | scraps, max_size=4), min_size=1, max_size=8))
def test_no_card_vanishes_from_any_jumble(random, lines):
    """The cards come from one deck, so that each can be traced."""
    deck, between = random.sample(DECK, 52), random.choice([" ", ",", " | ", "\t"])
    deck = [card for card in deck if card not in ("AS", "KS", "JD", "7C")]
    parts = [
        [
            p if isinstance(p, str) else " ".join(deck.pop() for _ in range(min(p, len(deck))))
            for p in line
        ]
        for line in lines
    ]
    text = "\n".join(map(between.join, parts))
    note(text)
    try:
        file = read_file(text.encode())
    except InputError:
        return
    kept = [*file.columns, *(line["text"] for line in file.passed_over)]
    kept += [e.typed * bool(e.mistakes) + " " + json.dumps([e.input, e.extra]) for e in file]
    assert words(text) & set(DECK) - {"AS", "KS", "JD", "7C"} <= words(" ".join(kept))
