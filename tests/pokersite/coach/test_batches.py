import csv
import json

import pytest

from engine.squares.coach.review import read_review
from pokersite.batches.uploads import MOST_LESSONS
from pokersite.files.reading import read_file
from tests.games import ENDING, ENDING_VALUES, MOVES, OPENING
from tests.pokersite.coach.conftest import NEW_POINTS
from tests.pokersite.pages.markup import parse


def lines(*items):
    return "\n".join(map(json.dumps, items))


def exported(api, batch):
    return b"".join(api.get(batch["url"] + "export.csv").streaming_content).decode("utf-8-sig")


def test_a_batch_of_advice_exports_the_best_blank(api, run_jobs):
    batch = api.upload(lines(ENDING, OPENING | {"card": None}), kind="advice").json()
    run_jobs()
    ending, opening = csv.DictReader(exported(api, batch).splitlines())
    assert (ending["best_row"], ending["best_column"], opening["best_row"]) == ("3", "1", "")
    assert float(ending["expected"]) == pytest.approx(ENDING_VALUES[3, 1])
    assert api.read(batch)["result"]["exact"] == 1
    assert "Mean expected score: ≈" in parse(api.get(batch["share_url"])).text


def test_reviews_in_a_batch_are_quick_and_their_export_reads_back(api, run_jobs):
    batch = api.upload(lines({"moves": MOVES}), kind="reviews").json()
    run_jobs()
    (item,) = api.read(batch, "items/")["results"]
    assert item["input"]["effort"] == "quick"
    text = exported(api, batch)
    (row,) = csv.DictReader(text.splitlines())
    result = item["result"]
    assert (int(row["score"]), float(row["loss"])) == (result["score"], result["loss"])
    assert int(row["hindsight_score"]) == result["hindsight"]["score"]
    assert api.read(batch)["result"]["mean_coach_score"] == result["coach"]["score"]
    assert "Given away: ≈" in parse(api.get(batch["share_url"])).text

    again = api.upload(text, "again.csv", kind="reviews").json()
    assert api.read(again, "items/")["results"][0]["input"] == item["input"]


LINES = "\n".join(MOVES)


@pytest.mark.parametrize(
    "game",
    [
        LINES,
        ", ".join(MOVES),
        "\n".join(f"{turn}. {move}" for turn, move in enumerate(MOVES, 1)),
        "Monday\n" + "\n\n".join("; ".join(MOVES[at : at + 5]) for at in range(0, 25, 5)),
        "card,row,column\n" + LINES.replace(" ", ","),
    ],
    ids=["lines", "one line", "numbered", "fives", "table"],
)
def test_games_are_read_however_their_moves_are_laid_out(game):
    file = read_file(f"{game}\n\n{game}\n".encode(), kind="reviews")
    assert [entry.problem for entry in file] == [read_review(MOVES, effort="quick")] * 2


@pytest.mark.parametrize("bad", [MOVES[:24], [*MOVES[:9], "QS 9 9", *MOVES[10:]]])
def test_a_bad_game_does_not_spoil_the_next(bad):
    file = read_file("\n".join([*bad, "", *MOVES]).encode(), kind="reviews")
    assert [entry.problem is None for entry in file] == [True, False]


def test_a_batch_may_bring_only_so_many_scorings_to_learn(api):
    new = [OPENING | {"points": [*NEW_POINTS[:-1], 50 + n]} for n in range(MOST_LESSONS + 1)]
    exact = ENDING | {"points": new[-1]["points"]}
    batch = api.upload(lines(*new, new[0], OPENING, exact), kind="advice").json()
    errors = [item["error"] for item in api.read(batch, "items/")["results"]]
    assert [at for at, error in enumerate(errors) if error] == [MOST_LESSONS]
    assert f"{MOST_LESSONS} scorings" in errors[MOST_LESSONS]["detail"]
