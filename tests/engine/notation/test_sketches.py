import pytest

from engine.notation import Unread, sketch_board, sketch_cards, split_lists
from tests.problems import BOARD

GRID = "\n".join(BOARD["board"])
CELLS = [None if cell == "--" else cell for cell in GRID.split()]


@pytest.mark.parametrize(
    ("text", "cells", "after"),
    [
        ("", [None] * 25, []),
        (f"{GRID}\nRemaining: TH 1S", CELLS, ["TH", Unread("1S")]),
        (GRID.replace("9S", "9x"), [CELLS[0], Unread("9x"), *CELLS[2:]], []),
        (GRID.replace("9S ", ""), [CELLS[0], *CELLS[2:5], Unread(), *CELLS[5:]], []),
        (GRID.replace("\n", " TH\n", 1), [*CELLS, "TH"], []),
        (" ".join(GRID.split()[:24]), [*CELLS[:24], Unread()], []),
        ("\n".join(BOARD["board"][:2]), [*CELLS[:10], *[None] * 15], []),
    ],
)
def test_a_faulty_board_keeps_every_card(text, cells, after):
    assert sketch_board(text) == (cells, after)


def test_what_has_no_one_reading_has_no_sketch():
    assert sketch_board(f"{GRID}\nReturns: 1\n{GRID}\nReturns: 2") is None
    assert sketch_cards("Ann: AS KS\nBob: QH") is None
    assert sketch_cards("AS " * 5000) is None


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("AS KS vs. QH QD", ["", ""]),
        ("AS, KS | QH, QD", ["", ""]),
        ("AS KS, QH QD", ["", ""]),
        ("Who wins this?\nA♠ K♠\nQ♥ Q♦\n", ["", ""]),
        ("Player 1: AS KS Player 2: QH QD", ["Player 1", "Player 2"]),
        ("Ann:\nAS KS\n\nDead: QH, QD", ["Ann", "Dead"]),
    ],
)
def test_two_lists(text, labels):
    assert split_lists(text) == [(labels[0], ["AS", "KS"]), (labels[1], ["QH", "QD"])]


@pytest.mark.parametrize("between", [" ", ", ", "\t", "\n", " | "])
def test_one_list(between):
    assert split_lists(between.join(["AS", "KS", "QH"])) == [("", ["AS", "KS", "QH"])]
