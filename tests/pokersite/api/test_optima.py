from tests.problems import BOARD, cases

CASE = next(case for case in cases("optima") if case["expect"]["optima"] > 1)


def test_a_job_counts_its_best_arrangements(api, run_jobs):
    job = api.submit(CASE["request"]).json()
    run_jobs()
    job = api.read(job)
    assert (job["count_optima"], job["result"]["notes"]) == (True, [])
    assert CASE["expect"].items() <= job["result"].items()
    assert f"{CASE['expect']['optima']} arrangements" in api.get(job["share_url"]).text


def test_nothing_is_counted_unless_asked(api, run_jobs):
    job = api.submit(BOARD).json()
    run_jobs()
    assert (job["count_optima"], api.read(job)["result"]["optima"]) == (False, None)


def test_it_is_refused_with_rearrange(api):
    refusal = api.submit(BOARD | {"count_optima": True, "rearrange": True})
    assert [error["field"] for error in refusal.json()["errors"]] == ["count_optima"]
