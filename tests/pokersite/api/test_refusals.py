import json

import pytest

from pokersite.jobs.models import Job
from tests.problems import BOARD, HANDS


def mistakes(reply):
    assert (reply.status_code, reply["Content-Type"]) == (400, "application/problem+json")
    assert not Job.objects.exists()
    return [(error["field"], error["code"]) for error in reply.json()["errors"]]


def with_field(text):
    return json.dumps(BOARD)[:-1] + ", " + text + "}"


def post(api, text, media_type="application/json"):
    return api.generic("POST", "/api/v1/boards/", text, media_type)


def test_all_mistakes_come_at_once(api):
    body = BOARD | {
        "remaining": "TH TS 5H 1D",
        "acelow": True,
        "title": "x" * 121,
        "time_limit": 61,
    }
    reply = api.submit(body)
    fields = sorted(field for field, _ in mistakes(reply))
    assert fields == ["acelow", "remaining", "time_limit", "title"]
    assert 'Did you mean "ace_low"?' in reply.json()["detail"]


def test_both_hands_are_required(api):
    assert mistakes(api.submit({"user1": "AS"})) == [("user2", "missing")]


@pytest.mark.parametrize("value", [True, "nan", "inf", None, [], 0.09, 60.1, 10**90, 1e308])
def test_a_bad_time_limit(api, value):
    assert mistakes(api.submit(BOARD | {"time_limit": value})) == [("time_limit", "invalid_option")]


@pytest.mark.parametrize("text", ["a\0b", "a\ud800b"])
@pytest.mark.parametrize("field", ["title", "user1", "rules", "dead"])
def test_text_that_no_database_takes(api, field, text):
    reply = api.submit(HANDS | {field: text})
    assert {name for name, _ in mistakes(reply)} == {field}
    assert "\0" not in reply.json()["detail"].encode().decode()


def test_such_text_as_the_name_of_a_field(api):
    assert mistakes(api.submit(HANDS | {"\ud800\0": 1})) == [("\\ud800\\x00", "unknown_field")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_field('"time_limit": NaN'), "NaN"),
        (with_field('"time_limit": -Infinity'), "Infinity"),
        (with_field('"time_limit": ' + "9" * 5000), "digits"),
        (with_field('"remaining": []'), '"remaining" appears twice'),
        (with_field('"points": ' + "[" * 17 + "]" * 17), "nested"),
        ("[" * 100_000, "nested"),
        ("[]", "object"),
        ('{"board": ', "line 1 column 11"),
        (b'{"board": "\xff"}', "utf-8"),
    ],
    ids=range(9),
)
def test_json_that_cannot_be_trusted(api, text, cause):
    reply = post(api, text)
    assert mistakes(reply) == [("", "malformed_json")]
    assert cause in reply.json()["detail"]


def test_a_number_that_overflows(api):
    assert mistakes(post(api, with_field('"time_limit": 1e999'))) == [
        ("time_limit", "invalid_option")
    ]


@pytest.mark.parametrize("wait", ["soon", "-1", "nan", "%00"])
def test_a_bad_wait_is_refused_before_the_job_is_stored(api, wait):
    assert mistakes(api.submit(BOARD, f"?wait={wait}")) == [("wait", "invalid_option")]


def test_other_refusals_are_problems_too(api, settings):
    replies = {
        404: api.get("/api/v1/squares/"),
        405: api.put("/api/v1/boards/"),
        413: post(api, " " * (settings.MAX_BODY_BYTES + 1)),
        415: post(api, json.dumps(BOARD), "application/x-www-form-urlencoded"),
    }
    for status, reply in replies.items():
        assert reply["Content-Type"] == "application/problem+json"
        assert reply.status_code == reply.json()["status"] == status
    assert "application/json" in replies[415].json()["detail"]
