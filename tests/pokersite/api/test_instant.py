import pytest

from pokersite.api import instant
from pokersite.problems import KINDS
from tests.engine.squares.slow import SLOW_BOARD
from tests.problems import BOARD, BOARD_SCORE, HANDS, HANDS_COUNTS


@pytest.fixture
def ask(client):
    """Without the `db` fixture, so any query would fail: nothing is stored."""
    KINDS["board"].warm_up()
    return lambda kind, body: client.post(f"/api/v1/instant/{kind}/", body, "application/json")


def test_one_problem_gets_its_bare_result(ask):
    assert ask("comparisons", HANDS).json()["counts"] == HANDS_COUNTS
    assert ask("boards", BOARD).json()["score"] == BOARD_SCORE


def test_in_a_list_a_bad_problem_fails_alone(ask):
    good, bad, odd = ask("comparisons", [HANDS, HANDS | {"user2": "1D"}, 7]).json()
    assert (good["result"]["counts"], good["error"]) == (HANDS_COUNTS, None)
    assert (bad["result"], bad["error"]["code"]) == (None, "invalid_input")
    assert '"1D" is not a card' in bad["error"]["detail"]
    assert "JSON object" in odd["error"]["detail"]


def test_bad_input_alone_is_refused_as_on_the_job_route(ask):
    reply = ask("comparisons", HANDS | {"user2": "1D", "rule": "standard"})
    assert reply.status_code == 400
    assert [each["code"] for each in reply.json()["errors"]] == ["unknown_field", "not_a_card"]


def test_a_list_has_a_limit(ask):
    hands = {"user1": "AS KS QS JS TS", "user2": "2C 2D 5H 7H 9D"}
    assert ask("comparisons", []).json() == []
    assert len(ask("comparisons", [hands] * 1000).json()) == 1000
    assert ask("comparisons", [hands] * 1001).status_code == 413


def test_what_takes_too_long_points_to_the_job_route(ask, monkeypatch):
    monkeypatch.setattr(instant, "_MOST_SECONDS", 0.05)
    reply = ask("boards", SLOW_BOARD)
    assert (reply.status_code, reply.json()["code"]) == (422, "too_slow")
    assert "/api/v1/boards/" in reply.json()["detail"]


def test_a_search_within_its_own_time_limit_is_answered_unproven(ask):
    assert ask("boards", SLOW_BOARD | {"time_limit": 0.1}).json()["proven"] is False
