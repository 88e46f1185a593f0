import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import DECK
from tests.pokersite.files.support import BOARDS, DEAL, FULL, NO_CARDS, cards, entries, workbook


def written(boards=BOARDS, *, cell=" ", blank="--", label="", title="", gap="", margin=""):
    """`gap` follows each item, and `title` may hold {n}."""
    lines = []
    for number, (rows, left) in enumerate(boards, 1):
        lines += [title.format(n=number)] if title else []
        lines += [margin + row.replace(" ", cell).replace("--", blank) for row in rows]
        lines += [margin + label + left.replace(" ", cell)] if left else []
        lines[-1] += gap
    return "\n".join(lines) + "\n"


CSV = {"cell": ",", "blank": ""}
STYLES = [
    {},
    {"gap": "\n"},
    {"gap": "\n\n  \n"},
    {"gap": "\n-----"},
    {"gap": "\n=========="},
    {"cell": "", "gap": "\n"},
    {"label": "\n", "gap": "\n"},
    {"label": "Remaining: "},
    {"label": "\nRemaining cards:\n", "gap": "\n"},
    {"title": "Game {n}"},
    {"title": "Board {n}:", "gap": "\n"},
    {"title": "# {n}"},
    {"title": "Board"},
    CSV,
    {**CSV, "gap": "\n"},
    {**CSV, "gap": "\n,,,,"},
    {**CSV, "gap": "\n,,,," * 7},
    {**CSV, "gap": "\n,,,,", "title": "Game {n},,,,", "label": "Remaining,"},
    {**CSV, "gap": "\n,,,,", "label": ",,,,\n"},
    {**CSV, "gap": "\n,,,,,,", "margin": ",,"},
    {**CSV, "title": "A,B,C,D,E"},
    {"cell": "\t", "blank": "", "gap": "\n"},
    {"cell": ";", "gap": "\n;;;;"},
]


@pytest.mark.parametrize("style", STYLES, ids=str)
def test_grids_one_after_another(style):
    assert cards(written(**style)) == BOARDS
    assert cards("Club night\n\n" + written(BOARDS[::-1], **style)) == BOARDS[::-1]


@pytest.mark.parametrize("style", [s for s in STYLES if s.get("cell", ",") == ","], ids=str)
def test_grids_in_a_workbook(style):
    assert cards(workbook(written(**style))) == BOARDS


def test_other_ways_to_part_rows():
    assert cards(written(label="Remaining: ").replace("\n", "\n\n")) == BOARDS
    table = "| A | B | C | D | E |\n|---|---|---|---|---|\n{}\n\nRemaining: {}\n\n"
    bars = [
        ("\n".join(f"| {row.replace(' ', ' | ')} |" for row in rows), left or "none")
        for rows, left in BOARDS
    ]
    assert cards("".join(table.format(*bar) for bar in bars).replace(" -- ", " ")) == BOARDS


def test_a_stray_empty_line_inside_a_grid_changes_nothing():
    assert cards(written(gap="\n").replace("\n", "\n  \n", 1)) == BOARDS


@pytest.mark.parametrize("label", ["", "Remaining,"])
def test_an_empty_row_too_many_never_moves_the_last_row_into_the_remaining_cards(label):
    text = written(**CSV, gap="\n,,,,", label=label).replace("\n", "\n,,,,\n", 1)
    assert [item for item in cards(text) if not isinstance(item, int)] == BOARDS[1:]


def test_deals_and_grids_may_mix():
    deal = ([NO_CARDS] * 5, DEAL)
    assert cards(f"{DEAL}\n{written([BOARDS[1], deal])}{DEAL}") == [deal, BOARDS[1], deal, deal]


def test_titles_are_kept_unless_only_the_file_has_one():
    assert [e.extra for e in entries(written(BOARDS[:2], title="Game {n}"))] == [
        {"title": "Game 1"},
        {"title": "Game 2"},
    ]
    assert [e.extra for e in entries("Club night\n" + written(BOARDS[:2]))] == [{}, {}]


@pytest.mark.parametrize(
    "style",
    [
        {"gap": "\n"},
        {"title": "Game {n}"},
        {**CSV, "gap": "\n,,,,"},
        {"label": "Remaining: ", "gap": "\n"},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "bad",
    [
        (FULL[:4], ""),
        (BOARDS[0][0][:4], "9D JH 4S 7S"),
        (BOARDS[0][0], ""),
        (BOARDS[0][0], "9D JH"),
        (BOARDS[2][0], "AH 7D 4D"),
        (FULL, "2C"),
        ([*FULL, "2C 3D 4C 5C 6D"], ""),
        ([FULL[0], "KH KD 9C 9H", *FULL[2:]], ""),
        ([FULL[0], "KH KD 9C 9H 5D 2C", *FULL[2:]], ""),
        (["1S 2D 3C 4H 5S", *FULL[1:]], ""),
        ([FULL[0], "no cards in this row", *FULL[2:]], ""),
    ],
    ids=range(11),
)
def test_a_bad_grid_is_one_bad_item_and_the_rest_are_read(style, bad):
    line = written(BOARDS[:1], **style).count("\n") + 1 + ("title" in style)
    assert cards(written([BOARDS[0], bad, *BOARDS[1:]], **style)) == [BOARDS[0], line, *BOARDS[1:]]


@st.composite
def boards(draw):
    deck = draw(st.randoms(use_true_random=True)).sample(DECK, 25)
    empty_row = draw(st.sampled_from([(), (), range(5), range(10, 15), range(20, 25)]))
    blanks = sorted({*draw(st.sets(st.integers(0, 24))), *empty_row})
    cells = ["--" if index in blanks else card for index, card in enumerate(deck)]
    return [" ".join(cells[i : i + 5]) for i in range(0, 25, 5)], " ".join(deck[i] for i in blanks)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(boards(), min_size=2, max_size=4),
    st.sampled_from(
        [*STYLES[:13], {**CSV, "label": "Remaining,", "gap": "\n,,,,"}, {**CSV, "gap": "\n"}]
    ),
)
def test_any_boards_come_back_as_they_were_written(some, style):
    assert cards(written(some, **style)) == some
