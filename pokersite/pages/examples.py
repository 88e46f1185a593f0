"""The problems on the home page. They run unlisted, so that they do not flood the history."""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from engine.squares.reading import read_board
from pokersite.pages.grids import Grid
from pokersite.pictures import artwork
from pokersite.sharing.presentation import Resubmission


@dataclass(frozen=True)
class Example:
    title: str
    description: str
    thumbnail: SafeString
    request: Resubmission


def _board(title: str, description: str, board: str, **values: Any) -> Example:
    values |= {"board": board, "title": title, "unlisted": True}
    thumbnail = artwork.board_thumbnail([board.replace("/", " ") or values["remaining"]])
    return Example(title, description, thumbnail, Resubmission("new-board", values))


def _hands(title: str, description: str, user1: str, user2: str, rules: str) -> Example:
    values = {"user1": user1, "user2": user2, "rules": rules, "title": title, "unlisted": True}
    thumbnail = artwork.hands_thumbnail(user1.split(), user2.split())
    return Example(title, description, thumbnail, Resubmission("new-comparison", values))


BOARDS = (
    _board(
        "Six cards to go",
        "Most of the game is played. Where does the rest belong?",
        "AS KS -- JS TS/AH -- 8H 4H 9H/-- KD 8D 4D --/5C 7C -- 4C 9C/5D -- 8S 6H 9S",
        remaining="QS KH AD 8C 9D 7H",
    ),
    _board(
        "A finished game",
        "Score it, then see what the same cards could have made.",
        "KH 9H 4H JH 2H/KS 9S 6S JS 3S/KD 7D 6D QD 3C/5C 7C TC QC AC/8D 7H TD 4S AD",
        ace_low=True,
    ),
    _board(
        "A whole deal",
        "All 25 cards to place, and the best is still proven.",
        "",
        remaining="7D QS 3H 9C KD 4S JH 8C 2D TS AH 6C QD 5S 9H JC 3D KS 7H 4C TD 8S 2C AS 6H",
        ace_low=True,
    ),
)

COMPARISONS = (
    _hands(
        "One card to come",
        "A flush draw against two pair, with every out.",
        "AH JH 8H 4H",
        "QS QD 7C 7S 2D",
        "standard",
    ),
    _hands(
        "Aces against kings",
        "Two cards each, and every way to deal the rest is counted.",
        "AS AD",
        "KH KC",
        "standard",
    ),
    _hands(
        "Down to the kicker",
        "The same two pair on both sides. What decides it?",
        "JS JH 6D 6C 9S",
        "JD JC 6S 6H KD",
        "simplified",
    ),
)

#: The best arrangement of the first board.
SHOWPIECE = "AS KS QS JS TS/AH KH 8H 4H 9H/AD KD 8D 4D 9D/5C 7C 8C 4C 9C/5D 7H 8S 6H 9S"


def showpiece() -> Grid:
    grid = Grid.scored(read_board(SHOWPIECE))
    placed = BOARDS[0].request.values["remaining"].split()
    return Grid.of([spot.card for spot in grid.spots], grid.lines, placed)
