"""How a file was read, before and after it is stored."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pokersite.jobs.models import Job
from tests.pokersite.files.support import FULL
from tests.pokersite.pages.markup import parse

TABLE = (
    "Friday's table\nName,Left,Right,dead\n"
    "Ada,AS KS QS JS TS,2C 2D 5H 7H 9D,\nBo,AS 1D,KS,\nCy,AH AD,KH KD,2C\n"
)
ROLES = {"Left": "user2", "Right": "user1", "dead": "extra"}


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("pokersite.pages.form_views.PATIENCE_SECONDS", 0)


def send(api, path, text, **fields):
    return api.post(path, {"file": SimpleUploadedFile("items.csv", text.encode()), **fields})


def test_a_preview_tells_the_reading_and_stores_nothing(api):
    preview = send(api, "/api/v1/batches/preview/", TABLE + "Di,AS AD,KS KD,\n" * 50).json()
    assert preview["kind"] == "comparisons"
    assert preview["columns"] == {
        "Name": "extra",
        "Left": "user1",
        "Right": "user2",
        "dead": "dead",
    }
    assert preview["passed_over"][0] == {"line": 1, "text": "Friday's table"}
    good, bad, *others = preview["items"]
    assert (good["extra"], good["error"], len(others)) == ({"Name": "Ada"}, None, 3)
    assert (bad["typed"], bad["error"]["code"]) == ("Bo,AS 1D,KS,", "invalid_input")
    assert not Job.objects.exists()


def test_roles_can_be_overridden_and_items_filtered(api, run_jobs):
    batch = api.upload(TABLE, columns=json.dumps(ROLES)).json()
    run_jobs()
    assert batch["columns"] == {"Name": "extra", **ROLES}
    [won] = api.read(batch, "items/?verdict=user1")["results"]
    assert (won["line"], won["input"]["user1"][0]) == (3, "2C")
    assert [it["line"] for it in api.read(batch, "items/?status=failed")["results"]] == [4]
    assert api.read(batch, "items/?verdict=unknown")["results"][0]["extra"]["dead"] == "2C"
    assert api.get(batch["url"] + "items/?status=lost").status_code == 400


@pytest.mark.parametrize("columns", ["[]", "{", '{"Left": "hand"}', '{"Middle": "extra"}'])
def test_bad_roles_are_refused(api, columns):
    assert [it["field"] for it in api.upload(TABLE, columns=columns).json()["errors"]] == [
        "columns"
    ]


def test_the_page_names_items_shows_bad_rows_and_says_why_a_royal_flush_lost(api, run_jobs):
    batch = api.upload(TABLE).json()
    run_jobs()
    page = parse(api.get(batch["share_url"]))
    assert page.one(css="typed").text == "Bo,AS 1D,KS,"
    assert "player 1 holds a royal flush" in page.one(id="items").text
    assert "Friday's table" in page.one(id="reading").text
    assert "simplified_rules" in [note["code"] for note in api.read(batch)["result"]["notes"]]
    narrowed = parse(api.get(batch["share_url"], {"verdict": "user2"})).one(id="items").text
    assert ("Ada" in narrowed, "Cy" in narrowed) == (True, False)
    item = api.read(batch, "items/")["results"][0]
    assert parse(api.get(item["share_url"])).one(tag="h1").text == "Ada, line 3"


def test_the_form_starts_unlisted_and_sets_finished_games_against_the_best(api, run_jobs):
    values = parse(api.get("/batches/new/")).form("Upload and solve").values()
    values.pop("file", None)
    send(api, "/batches/new/", "Student,Final board\nAda," + " / ".join(FULL), **values)
    run_jobs()
    batch = Job.objects.get().whole
    result = batch.items.get().result
    assert (batch.listed, result["submitted_score"], result["score"] > 42) == (False, 42, True)


def test_the_form_leaves_equities_under_their_own_usual_rules(api):
    send(api, "/batches/new/", "hand1,hand2,board\nAS KS,QH QD,2C 7D 9H")
    assert Job.objects.get(kind="batch").whole.items.get().input["rules"] == "standard"
