"""Where a text belongs that is pasted onto the editor."""

import pytest

from tests.pokersite.pages.conftest import BOARD_FORM
from tests.problems import BOARD, cases

GRID = BOARD_FORM["board"]
CELLS = [None if cell == "--" else cell for cell in GRID.split()]
LEFT = BOARD["remaining"]
DEAL = cases("deals-american")[0]["request"]["remaining"]


def outcome(client, kind, pasted, zone, at=0, **values):
    values |= {"pasted": pasted, "zone": zone, "at": at}
    answer = client.post(f"/{kind}/read/", values).json()
    return answer["refusal"] or answer["loose"] or answer["cards"]


@pytest.mark.parametrize(
    ("pasted", "zone", "values", "expected"),
    [
        (GRID, "remaining", {}, {"board": CELLS}),
        (GRID.replace("--", "").replace(" ", "\t"), "board", {}, {"board": CELLS}),
        (GRID.replace("\n", " / "), "remaining", BOARD_FORM, {"board": CELLS}),
        (f"{GRID}\n{' '.join(LEFT)}", "remaining", {}, {"board": CELLS, "remaining": LEFT}),
        ("Remaining: TH TS", "board", {}, {"remaining": ["TH", "TS"]}),
        (" ".join(LEFT), "board", {"board": GRID, "remaining": "2D"}, {"remaining": LEFT}),
        ("\n".join(LEFT), "board", {"board": GRID}, {"remaining": LEFT}),
        ("5H 5D", "remaining", {"board": GRID, "remaining": "TH TS"}, {"remaining": LEFT}),
        (" ".join(DEAL), "remaining", {}, {"remaining": DEAL}),
        (" ".join(DEAL), "board", {}, {"board": DEAL}),
        (BOARD["board"][0], "board", {}, CELLS[:5]),
        ("10♥", "board", BOARD_FORM, ["TH"]),
        ("2D -- 3D", "board", BOARD_FORM, "There is no room for that row at the cursor"),
        ("See you on Tuesday", "board", BOARD_FORM, "There are no cards in what was pasted"),
    ],
)
def test_onto_a_board(client, pasted, zone, values, expected):
    assert outcome(client, "boards", pasted, zone, **values) == expected


@pytest.mark.parametrize(
    ("pasted", "zone", "expected"),
    [
        ("AS KS | QH", "user2", {"user1": ["AS", "KS"], "user2": ["QH"]}),
        ("Ann: AS\nBob: QH\nDead: 2C", "dead", {"user1": ["AS"], "user2": ["QH"], "dead": ["2C"]}),
        ("Player 2: KH KC", "user1", {"user2": ["KH", "KC"]}),
        ("P2: KH\nP1: AS", "user1", {"user1": ["AS"], "user2": ["KH"]}),
        (" ".join(DEAL[:10]), "user2", {"user1": DEAL[:5], "user2": DEAL[5:10]}),
        (" ".join(DEAL[:5]), "user2", {"user2": DEAL[:5]}),
        (" ".join(DEAL[:10]), "dead", DEAL[:10]),
        ("AS 1S", "user1", ["AS", {"text": "1S"}]),
        ("AS AD vs KS KD vs QS QD", "user1", "This page has no place for some of those cards"),
        ("AS vs KS\nFlop: 2C 7D 9H", "user1", "This page has no place for some of those cards"),
        ("AS " * 5000, "user1", "That is too long; upload it as a file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_onto_hands(client, pasted, zone, expected):
    assert outcome(client, "comparisons", pasted, zone) == expected


def test_what_a_result_page_copies(visitor):
    def copied(values):
        return visitor.page(visitor.solve(values)).one(id="as-text").raw_text

    hands = outcome(visitor, "comparisons", copied({"user1": "AS KS", "user2": "QH QD"}), "user1")
    assert hands == {"user1": ["AS", "KS", *[None] * 3], "user2": ["QH", "QD", *[None] * 3]}
    board = outcome(visitor, "boards", copied({"board": " ".join(DEAL)}), "board")
    assert board == {"board": DEAL}


@pytest.mark.parametrize(
    "pasted",
    [
        "Hero: AsKs\nVillain: QQ+, AK\nFlop: 2s 7s 9h",
        "AsKs vs QQ+, AK on 2s7s9h",
        "AsKs vs QQ+, AK | 2s 7s 9h",
        "AsKs\nQQ+, AK board 2s 7s 9h",
    ],
)
def test_a_table_with_a_range_and_a_board(client, pasted):
    answer = client.post("/equities/read/", {"pasted": pasted, "zone": "seat1"}).json()
    assert answer["cards"] == {"seat1": ["AS", "KS"], "seat2": None, "board": ["2S", "7S", "9H"]}
    assert answer["text"] == {"seat2": "QQ+, AK"}


def test_ranges_alone_go_to_their_seats(client):
    assert outcome(client, "equities", "22+,AJs+", "seat2") == {"seat2": None}
    assert outcome(client, "equities", "AA vs KK vs random", "seat2") == dict.fromkeys(
        ["seat1", "seat2", "seat3"]
    )
