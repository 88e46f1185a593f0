"""One of the rare boards whose proof takes far longer than any test waits."""

SLOW_BOARD = {
    "board": [
        "-- -- -- -- --",
        "-- -- -- -- --",
        "-- -- TH -- --",
        "7H -- -- -- --",
        "9H -- -- -- --",
    ],
    "remaining": "AD 9S 2S 8S TD KD 6H KH 5S TS KS KC 2D 8D 2C 7S 7D 6D 6S JD 5H JC",
    "points": {
        "high_card": -110,
        "one_pair": 62,
        "two_pair": 57,
        "three_of_a_kind": 102,
        "straight": 42,
        "flush": -22,
        "full_house": -13,
        "four_of_a_kind": 22,
        "straight_flush": -47,
        "royal_flush": -40,
    },
    "diagonals": True,
    "time_limit": 60,
}
