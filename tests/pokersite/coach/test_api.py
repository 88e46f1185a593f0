import pytest

from pokersite.jobs.models import Job
from pokersite.problems import KINDS
from tests.games import ENDING, ENDING_VALUES, MOVES, OPENING, rows_after
from tests.pokersite.coach.conftest import NEW_POINTS


def values(result):
    return {(move["row"], move["column"]): move["expected"] for move in result["moves"]}


def instant(api, body):
    return api.post("/api/v1/instant/advice/", body, "application/json")


def test_advice_is_a_job_with_a_share_link(ask):
    job = ask("advice", ENDING | {"card": "8♥"})
    assert values(job["result"]) == pytest.approx(ENDING_VALUES)
    assert (job["card"], job["effort"], job["result"]["exact"]) == ("8H", "normal", True)
    assert job["share_url"].endswith(f"/a/{job['id']}/")


def test_a_review_adds_up_and_is_filtered_by_score(ask, api):
    job = ask("reviews", {"moves": MOVES, "effort": "quick"})
    result = job["result"]
    assert result["score"] == pytest.approx(result["par"] + result["luck"] - result["loss"])
    assert result["score"] == ask("boards", {"board": rows_after(25)})["result"]["score"]
    assert job["moves"][6] == {"card": MOVES[6][:2], "row": 2, "column": 2}
    assert job["share_url"].endswith(f"/r/{job['id']}/")
    for least, found in ((result["score"], 1), (result["score"] + 1, 0)):
        assert len(api.get("/api/v1/reviews/", {"min_score": least}).json()["results"]) == found


@pytest.mark.parametrize("name", ["advice", "review"])
def test_the_documented_example_is_valid(name):
    kind = KINDS[name]
    problem = kind.read(kind.example)
    assert kind.restore(problem.as_input()) == problem


@pytest.mark.parametrize(
    ("route", "body", "field", "words"),
    [
        ("advice", ENDING | {"card": "AH"}, "card", "AH"),
        ("advice", ENDING | {"effort": "most"}, "effort", "quick, normal or deep"),
        ("reviews", {"moves": MOVES[:24]}, "moves", "24 moves"),
        ("reviews", {"moves": [*MOVES[:24], f"{MOVES[24][:2]} 1 1"]}, "moves", "row 1, column 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, route, body, field, words):
    reply = api.post(f"/api/v1/{route}/", body, "application/json")
    (error,) = reply.json()["errors"]
    assert (reply.status_code, error["field"]) == (400, field)
    assert words in error["detail"]


def test_instant_advice_stores_nothing(api):
    assert values(instant(api, ENDING).json()) == pytest.approx(ENDING_VALUES)
    assert [it["result"]["exact"] for it in instant(api, [ENDING, OPENING]).json()] == [True, False]
    assert not Job.objects.exists()


@pytest.mark.slow
def test_the_instant_route_never_trains_but_uses_what_a_job_learnt(api, ask):
    body = OPENING | {"points": NEW_POINTS}
    refusal = instant(api, body)
    assert (refusal.status_code, refusal.json()["code"]) == (422, "too_slow")
    assert "/api/v1/advice/" in refusal.json()["detail"]
    assert instant(api, ENDING | {"points": NEW_POINTS}).json()["exact"]

    result = ask("advice", body)["result"]
    assert [note["code"] for note in result["notes"]] == ["short_training"]
    assert instant(api, body).json()["moves"] == result["moves"]
