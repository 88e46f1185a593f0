"""A job that got a 2xx reaches exactly one final state, whatever happens to the processes."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.engine.squares.slow import SLOW_BOARD
from tests.harness.processes import until
from tests.harness.sites import POKERSITE, Deployment
from tests.problems import BOARD, BOARD_SCORE, HANDS, HANDS_COUNTS, cases

SEARCH = SLOW_BOARD | {"time_limit": 3}
CRASHING = [sys.executable, Path(__file__).with_name("crashing.py")]
SPAWNING = [sys.executable, Path(__file__).with_name("spawning.py")]


class Cluster(Deployment):
    """A web process, Redis and PostgreSQL. Each test starts its own workers."""

    def __init__(self, folder, postgresql, redis):
        super().__init__(folder, DATABASE_URL=postgresql.new_database(), REDIS_URL=redis.url)

    def log(self):
        return "".join(file.read_text() for file in self.folder.glob("process-*.log"))

    def endings(self, job):
        """Every final state that any process has written for the job."""
        states = ("done", "failed", "cancelled")
        log = self.log()
        return [state for state in states for _ in range(log.count(f"{job['id']} {state}\n"))]

    def let_leases_run_out(self):
        """Without the wait, which the test of killed children sits through."""
        with psycopg.connect(self.variables["DATABASE_URL"]) as database:
            database.execute("UPDATE jobs_job SET lease_expires_at = now() WHERE lease IS NOT NULL")

    def start_search(self, request=SEARCH):
        job = self.web.submit(request)
        return job | self.web.until(job, lambda now: now["result"])

    def check_done_once(self, job):
        done = self.web.finished(job)
        assert done["status"] == "done"
        assert until(lambda: self.endings(job)) == ["done"]
        if job["result"]:
            assert job["result"]["score"] <= done["result"]["score"]
            assert done["result"]["score"] <= done["result"]["upper_bound"]
        return done["result"]


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def cluster(tmp_path, postgresql, redis):
    with Cluster(tmp_path, postgresql, redis) as cluster:
        cluster.web = cluster.serve("--no-worker")
        yield cluster


def test_several_servers_and_workers_share_the_work(cluster):
    workers = [cluster.worker(), cluster.worker()]
    sites = [cluster.web, cluster.serve("--no-worker")]
    known = cases("boards-small") * 2
    jobs = [sites[index % 2].submit(case["request"]) for index, case in enumerate(known)]
    assert [cluster.check_done_once(job)["score"] for job in jobs] == [it["score"] for it in known]
    assert all(" done\n" in worker.output for worker in workers)
    health = {"status": "ok", "database": "ok", "broker": "ok", "workers": 2}
    assert cluster.web.get("/healthz").json() == health


def test_a_server_with_its_own_worker_on_redis(cluster):
    site = cluster.serve()
    assert cluster.check_done_once(cluster.web.submit(BOARD))["score"] == BOARD_SCORE
    assert site.stop() == 0
    assert "Traceback" not in site.output


def test_a_workers_children_are_killed(cluster):
    worker = cluster.worker()
    job = cluster.start_search()
    for child in worker.children():
        child.kill()
    cluster.check_done_once(job)
    assert f"{job['id']} lost its worker" in worker.output


def test_a_whole_worker_is_killed(cluster):
    worker = cluster.worker()
    job = cluster.start_search()
    children = worker.children()
    worker.stop(signal.SIGKILL)
    assert until(lambda: all(map(_has_ended, children)))
    cluster.let_leases_run_out()
    other = cluster.worker()
    cluster.check_done_once(job)
    assert f"{job['id']} lost its worker" in other.output


@pytest.mark.parametrize("command", [POKERSITE, SPAWNING], ids=["fork", "spawn"])
def test_a_worker_that_is_told_to_stop_hands_its_job_back(cluster, command):
    worker = cluster.worker(command=command)
    job = cluster.start_search()
    assert worker.stop(signal.SIGTERM) == 0
    assert cluster.endings(job) == []
    cluster.worker()
    cluster.check_done_once(job)
    assert "lost its worker" not in cluster.log()


def test_a_worker_frozen_past_its_lease_cannot_overwrite_the_result(cluster):
    frozen = cluster.worker()
    job = cluster.start_search()
    frozen.freeze()
    cluster.let_leases_run_out()
    other = cluster.worker()
    result = cluster.check_done_once(job)
    other.kill()
    frozen.thaw()
    assert cluster.check_done_once(cluster.web.submit(BOARD))["score"] == BOARD_SCORE
    frozen.stop(signal.SIGTERM)
    assert cluster.check_done_once(job) == result


@pytest.mark.parametrize(("fault", "mend"), [("kill", "start"), ("freeze", "thaw")])
def test_submissions_are_accepted_while_redis_is_away(cluster, redis, fault, mend):
    cluster.worker()
    running = cluster.start_search()
    getattr(redis, fault)()
    board, hands = cluster.web.submit(BOARD), cluster.web.submit(HANDS)
    health = cluster.web.get("/healthz")
    assert (health.status_code, health.json()["broker"]) == (200, "down")
    cluster.check_done_once(running)
    getattr(redis, mend)()
    assert cluster.check_done_once(board)["score"] == BOARD_SCORE
    assert cluster.check_done_once(hands)["counts"] == HANDS_COUNTS
    assert cluster.check_done_once(cluster.web.submit(BOARD))["score"] == BOARD_SCORE


def test_redis_is_flushed(cluster, redis):
    job = cluster.web.submit(BOARD)
    assert redis.client.llen("pokersite") == 1
    redis.client.flushall()
    cluster.worker()
    assert cluster.check_done_once(job)["score"] == BOARD_SCORE
    redis.client.flushall()
    assert cluster.check_done_once(cluster.web.submit(HANDS))["counts"] == HANDS_COUNTS


def test_a_message_is_delivered_twice(cluster, redis):
    job = cluster.web.submit(SEARCH)
    redis.client.lpush("pokersite", redis.client.lindex("pokersite", 0))
    cluster.worker(3)
    cluster.check_done_once(job)
    assert until(lambda: redis.client.llen("pokersite") == 0)


def test_postgresql_restarts(cluster, postgresql):
    cluster.worker()
    running = cluster.start_search()
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(cluster.web.submit, SEARCH, wait=30)
        until(lambda: cluster.web.output.count(" queued\n") == 2)
        postgresql.stop()
    try:
        assert held.result()["owner_token"]
        refused = cluster.web.request("POST", "/api/v1/boards/", json=BOARD)
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert "Retry-After" in refused.headers
        assert cluster.web.get("/history/").status_code == 503
        assert cluster.web.get("/healthz").status_code == 503
    finally:
        postgresql.start()
    cluster.check_done_once(running)
    assert until(lambda: cluster.web.as_owner("DELETE", held.result()).status_code == 204)
    assert cluster.check_done_once(cluster.web.submit(BOARD))["score"] == BOARD_SCORE


def test_long_searches_and_a_batch_take_turns_in_one_slow_slot(cluster):
    cluster.worker()
    searches = [cluster.start_search(SLOW_BOARD) for _ in range(2)]
    batch = cluster.web.upload("user1,user2\n" + "AS AH KD QD,2C 3C 4D 9S\n" * 40)
    assert cluster.web.finished(batch, seconds=50)["result"]["done"] == 40
    for search in searches:
        cluster.web.until(search, lambda now: now["result"]["solve_seconds"] > 1, seconds=50)
    for search in searches:
        assert cluster.web.as_owner("POST", search, "stop/").ok
        cluster.check_done_once(search)
    assert "lost its worker" not in cluster.log()


def test_a_job_deleted_while_it_runs_frees_its_slot(cluster):
    cluster.worker(1)
    job = cluster.start_search(SLOW_BOARD)
    assert cluster.web.as_owner("DELETE", job).status_code == 204
    assert cluster.web.submit(BOARD, wait=30)["result"]["score"] == BOARD_SCORE
    assert cluster.web.get(job["url"]).status_code == 404
    assert cluster.endings(job) == []


def test_a_job_that_always_crashes_its_worker_fails_and_the_rest_go_on(cluster):
    cluster.worker(3, command=CRASHING)
    poison = cluster.web.submit(HANDS | {"dead": "2C"})
    batch = cluster.web.upload("user1,user2,dead\nAS,KS,3C\nAS,KS,2C\nAS,KS,4C\n")
    assert cluster.check_done_once(cluster.web.submit(BOARD))["score"] == BOARD_SCORE
    assert cluster.web.finished(poison)["error"]["code"] == "worker_lost"
    assert until(lambda: cluster.endings(poison)) == ["failed"]
    summary = cluster.web.finished(batch)["result"]
    assert (summary["done"], summary["failed"]) == (2, 1)


def test_web_processes_share_one_rate_limit(cluster):
    sites = [cluster.serve("--no-worker", POKERSITE_SUBMIT_RATE="3/hour") for _ in range(2)]
    replies = [site.request("POST", "/api/v1/boards/", json=BOARD) for site in sites * 2]
    assert [reply.status_code for reply in replies] == [202, 202, 202, 429]
