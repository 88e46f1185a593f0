"""Problems that the site's tests submit, with answers from outside the product."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


#: An example of TopCoder's PokerSquare.
BOARD = {
    "board": [
        "6C 9S 4H QC --",
        "2S 3C AS AH JH",
        "-- 5C 2C KC --",
        "QH QD TC 8S KS",
        "JD 8D 7S 9H --",
    ],
    "remaining": ["TH", "TS", "5H", "5D"],
}
BOARD_SCORE = 31

#: Player 2 wins with the last ace and any of the other 43 cards.
HANDS = {"user1": ["KS", "KH", "KD", "KC", "3S"], "user2": ["AS", "AH", "AD"]}
HANDS_COUNTS = {"user1": 903, "tie": 0, "user2": 43, "total": 946}
