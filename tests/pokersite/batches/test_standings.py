"""The means of `class-log.txt` are those that Todd Neller's framework printed in it."""

import csv
import io
import random
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pokersite import terminal
from pokersite.problems.standings import margin
from tests.pokersite.files.support import FULL
from tests.pokersite.pages.markup import parse
from tests.problems import CASES

LOG = CASES / "class-log.txt"
AMERICAN, ENGLISH = [100, 40.5, 19], [31.5, 27, 7.5]
GRID = " / ".join(FULL)


def finished(api, run_jobs, content, **options):
    batch = api.upload(content, **options).json()
    run_jobs()
    return api.read(batch)


def column(tables, name):
    return [[row[name] for row in table["rows"]] for table in tables]


@pytest.mark.parametrize("kind", ["boards", pytest.param("reviews", marks=pytest.mark.slow)])
def test_a_class_log_gives_the_frameworks_means_forfeit_included(api, run_jobs, kind):
    batch = finished(api, run_jobs, LOG.read_bytes(), kind=kind, group_by="player")
    tables = batch["result"]["standings"]
    assert [(it["points"], it["ace_low"]) for it in tables] == [
        ("american", True),
        ("english", True),
    ]
    assert column(tables, "mean_score") == [AMERICAN, ENGLISH]
    assert column(tables, "games") == [[2, 2, 2]] * 2
    assert column(tables, "forfeits")[0] == [0, 1, 0]
    for row in tables[0]["rows"]:
        assert row["mean_best"] > row["mean_score"]
        assert (row["mean_loss"] is None) == (kind == "boards")
    [forfeit] = api.read(batch, "items/?status=failed")["results"]
    assert forfeit["error"]["code"] == "forfeit"


def test_a_forfeit_scores_ten_lines_of_the_lowest_worth(api, run_jobs):
    log = LOG.read_text().replace("high card          0", "high card         -3")
    batch = finished(api, run_jobs, log)
    rows = batch["result"]["standings"][0]["rows"]
    [row] = [row for row in rows if row["forfeits"]]
    items = api.read(batch, "items/")["results"][:6]
    [played] = [it for it in items if it["result"] and it["extra"]["player"] == row["name"]]
    assert row["mean_score"] == (played["result"]["submitted_score"] - 30) / 2


def test_the_terminal_gives_the_same_means(capsys):
    assert terminal.main(["solve", str(LOG), "--standings"]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [float(row["mean_score"]) for row in rows] == AMERICAN + ENGLISH
    terminal.main(["solve", str(LOG), str(LOG)])
    out = capsys.readouterr().out
    assert out.count("mean score") == 2
    assert "19.0 +/- 12.9" in out  # of 12, 26, 12 and 26


def test_several_files_and_a_zip_are_grouped_by_their_names(api, run_jobs):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("bo.txt", f"{GRID}\n{GRID}\n")
    files = [
        SimpleUploadedFile("ada.txt", GRID.encode()),
        SimpleUploadedFile("a.zip", packed.getvalue()),
    ]
    batch = api.post("/api/v1/batches/", {"file": files, "group_by": "file"}).json()
    run_jobs()
    [table] = api.read(batch)["result"]["standings"]
    assert [(row["name"][-6:], row["games"], row["margin"]) for row in table["rows"]] == [
        ("da.txt", 1, None),
        ("bo.txt", 2, 0),
    ]
    assert column([table], "mean_best") == [[None, None]]


def test_the_csv_goes_by_any_column_and_keeps_names_as_text(api, run_jobs):
    batch = finished(api, run_jobs, f"Pupil,Class,board\nAda,=7B,{GRID}\nBo,=7B,{GRID}\n")
    assert "standings" not in batch["result"]
    reply = api.get(batch["url"] + "standings.csv", {"group_by": "class"})
    [row] = csv.DictReader(io.StringIO(reply.getvalue().decode()))
    assert (row["name"], row["games"], row["mean_score"]) == ("'=7B", "2", "42.0")


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f"Pupil,board\nAda,{GRID}", '"Pupil"'), ("team,user1,user2\nA,AS,KS", "comparisons")],
)
def test_a_grouping_that_cannot_be_is_refused_with_its_cause(api, text, cause):
    [mistake] = api.upload(text, group_by="team").json()["errors"]
    assert (mistake["field"], cause in mistake["detail"]) == ("group_by", True)
    assert api.get("/api/v1/batches/").json()["results"] == []


def test_the_page_ranks_says_what_overlaps_and_gives_no_mixed_mean(api, run_jobs):
    batch = finished(api, run_jobs, LOG.read_bytes())
    page = parse(api.get(batch["share_url"]))
    text = page.one(id="standings").text
    assert all(f"{mean:.1f} ±" in text for mean in AMERICAN + ENGLISH)
    assert "1 forfeit" in text
    assert "Margin overlaps" in text
    assert not page.all(css="figures")
    games = parse(api.get(batch["share_url"], {"name": "Random"})).one(id="items")
    assert games.text.count("As played") == 4
    assert games.text.count("American points") == games.text.count("English points") == 2


def test_costliest_moves_are_ranked_apart_for_each_point_system(api, run_jobs):
    batch = finished(api, run_jobs, LOG.read_bytes(), kind="reviews")
    page = parse(api.get(batch["share_url"], {"name": "Random", "by": "loss"}))
    american, english = (heading.text for heading in page.one(id="items").all("h3"))
    assert ("American points" in american, "English points" in english) == (True, True)
    assert [len(each.all("li")) for each in page.all(css="slips")] == [10, 10]
    standings = page.one(id="standings")
    assert standings.one("form").values()["by"] == "loss"
    assert standings.text.count("One game is too few") == 1


@pytest.mark.parametrize("games", [2, 5, 6, 30])
def test_a_margin_covers_the_true_mean_95_times_in_100(games):
    dice = random.Random(games)
    samples = [[dice.gauss(0, 32) for _ in range(games)] for _ in range(1500)]
    covered = sum(abs(sum(each) / games) <= margin(each) for each in samples)
    assert 0.935 < covered / len(samples) < 0.965
