"""Games and positions for the tests of the coach's routes and pages."""

from engine import deal

#: The cards of one deal, laid row by row without a thought.
CARDS = deal(7)
MOVES = [f"{card} {at // 5 + 1} {at % 5 + 1}" for at, card in enumerate(CARDS)]

#: Two blanks, whose values a separate program enumerated.
ENDING = {
    "board": [
        "AH -- KH 3C AS",
        "4H 7H KD QD QC",
        "-- 9C 9D 8S 8D",
        "2H 7D KS 3H 6H",
        "2S 7C KC 3S JC",
    ],
    "card": "8H",
    "ace_low": True,
}
ENDING_VALUES = {(3, 1): 104.178571, (1, 2): 84.25}

OPENING = {"board": ["AS KS JS -- --", *["-- -- -- -- --"] * 4], "card": "QS", "effort": "quick"}


def rows_after(turns):
    cells = [*CARDS[:turns], *["--"] * (25 - turns)]
    return [" ".join(cells[start : start + 5]) for start in range(0, 25, 5)]
