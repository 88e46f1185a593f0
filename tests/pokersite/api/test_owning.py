import pytest

from tests.problems import BOARD, HANDS


@pytest.fixture(params=["board", "comparison", "batch"])
def job(request, api):
    if request.param == "batch":
        return api.upload("AS KS QS JS TS 2H 2D 5C 7H 9D").json()
    return api.submit(BOARD if request.param == "board" else HANDS).json()


@pytest.mark.parametrize(("method", "action"), [("POST", "stop/"), ("DELETE", "")])
def test_only_the_owner_may(api, job, method, action):
    nobody = api.generic(method, job["url"] + action)
    assert (nobody.status_code, nobody["WWW-Authenticate"]) == (401, "Bearer")
    for token in (api.submit(HANDS).json()["owner_token"], job["id"], "é"):
        assert api.as_owner(method, job | {"owner_token": token}, action).status_code == 403
    assert api.read(job)["status"] == "queued"


def test_stopping_before_the_start_cancels_for_good(api, job, run_jobs):
    first = api.as_owner("POST", job, "stop/")
    run_jobs()
    again = api.as_owner("POST", job, "stop/")
    assert (first.status_code, again.status_code) == (200, 200)
    assert first.json() == again.json()
    assert (first.json()["status"], first.json()["started_at"]) == ("cancelled", None)


def test_stopping_a_finished_job_changes_nothing(api, job, run_jobs):
    run_jobs()
    before = api.read(job)
    assert api.as_owner("POST", job, "stop/").json() == before
    assert before["status"] == "done"


def test_deleting(api, job):
    assert api.as_owner("DELETE", job).status_code == 204
    assert api.get(job["url"]).status_code == api.get(job["share_url"]).status_code == 404
    assert api.as_owner("DELETE", job).status_code == 404
