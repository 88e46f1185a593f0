from base64 import b64encode

import pytest

from pokersite.sharing import models
from tests.problems import BOARD, BOARD_SCORE, HANDS


def titles(api, kind="boards", **query):
    return [job["title"] for job in api.get(f"/api/v1/{kind}/", query).json()["results"]]


def test_cursors_walk_every_listed_job_newest_first(api):
    for number in range(7):
        api.submit(HANDS | {"title": str(number), "listed": number != 3})
    api.submit(BOARD)
    pages = [api.get("/api/v1/comparisons/?page_size=4").json()]
    api.submit(HANDS)
    pages.append(api.get(pages[0]["next"]).json())
    pages.append(api.get(pages[1]["previous"]).json())
    seen = ["".join(job["title"] for job in page["results"]) for page in pages]
    assert seen == ["6542", "10", "6542"]
    assert (pages[0]["previous"], pages[1]["next"]) == (None, None)


def test_filters(api, run_jobs):
    api.submit(BOARD | {"title": "École 100%"})
    api.submit(BOARD | {"title": "English", "points": "english"})
    api.submit(HANDS | {"title": "open"})
    api.submit({"user1": "AS AH AD AC", "user2": "", "title": "won"})
    run_jobs()
    api.submit(BOARD | {"title": "waiting"})
    assert titles(api, status="queued") == ["waiting"]
    assert titles(api, status="") == ["waiting", "English", "École 100%"]
    assert titles(api, search="éCOLE") == titles(api, search="%") == ["École 100%"]
    assert titles(api, min_score=BOARD_SCORE) == ["École 100%"]
    assert titles(api, min_score=BOARD_SCORE + 1) == []
    assert titles(api, "comparisons", verdict="user1") == ["won"]


def test_min_score_with_many_matches(api, run_jobs, monkeypatch):
    monkeypatch.setattr(models, "_FEW", 2)
    for title in "abc":
        api.submit(BOARD | {"title": title})
    api.submit(BOARD | {"points": "english"})
    run_jobs()
    assert titles(api, min_score=BOARD_SCORE) == ["c", "b", "a"]


def test_an_unlisted_job_is_in_no_list_but_opens_by_its_link(api, run_jobs):
    board, hands = (
        api.submit(body | {"title": "secret", "listed": False}).json() for body in (BOARD, HANDS)
    )
    run_jobs()
    for query in ({}, {"search": "secret"}, {"status": "done"}, {"min_score": 0}, {"listed": 0}):
        assert titles(api, **query) == []
    assert titles(api, "comparisons", verdict="unknown") == []
    assert api.read(board)["title"] == api.read(hands)["title"] == "secret"


@pytest.mark.parametrize(
    "query",
    [
        {"status": "finished"},
        {"min_score": "high"},
        {"min_score": 10**30},
        {"search": "\0"},
        {"cursor": "é"},
        {"cursor": b64encode(b"p=x").decode()},
        {"cursor": b64encode(b"p=" + b"9" * 30).decode()},
    ],
)
def test_a_bad_filter_is_named(api, query):
    reply = api.get("/api/v1/boards/", query)
    assert [error["field"] for error in reply.json()["errors"]] == list(query)


def test_a_page_takes_two_queries(api, django_assert_num_queries):
    for _ in range(5):
        api.submit(BOARD)
    with django_assert_num_queries(2):
        assert len(titles(api)) == 5
