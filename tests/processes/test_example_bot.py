import re
import subprocess
import sys
from pathlib import Path

from engine import best_score, deal

MANUAL = Path(__file__).parents[2] / "docs" / "standings.md"


def test_the_manuals_bot_plays_a_game_through_the_api(site):
    [program] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    said = subprocess.check_output([sys.executable, "-c", program, site.url], text=True).split()

    rows = [[] for _ in range(5)]
    for card in deal(7):
        choices = ["CDHS".index(card[1]), 4, *range(4)]
        next(rows[row] for row in choices if len(rows[row]) < 5).append(card)
    assert int(said[0]) == best_score(rows, ace_low=True)
    assert site.get(said[-1]).ok
