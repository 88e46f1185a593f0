"""One board, and ways to write it out."""

ROWS = ["6C 9S 4H QC --", "2S 3C AS AH JH", "-- 5C 2C KC --", "QH QD TC 8S KS", "JD 8D 7S 9H --"]
REMAINING = ["TH", "TS", "5H", "5D"]
TEXT = "\n".join(ROWS)


def grid(between=" ", *, blank="--", before="", after="", card=str, rows=ROWS, end="\n"):
    """`before` and `after` may hold {n}, the number of the row."""
    return end.join(
        before.replace("{n}", str(number))
        + between.join(blank if cell == "--" else card(cell) for cell in row.split())
        + after.replace("{n}", str(number))
        for number, row in enumerate(rows, 1)
    )
