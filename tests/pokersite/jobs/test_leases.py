import pytest

from pokersite.jobs import leases, tasks
from pokersite.jobs.leases import Interruption, Lease, sweep
from pokersite.jobs.models import Job
from pokersite.jobs.slots import Slots
from pokersite.jobs.tasks import MOST_LOSSES, handler_for, run
from pokersite.problems import KINDS
from tests.engine.squares.slow import SLOW_BOARD
from tests.pokersite.jobs.support import claim
from tests.problems import BOARD_SCORE


@pytest.fixture(autouse=True)
def look_every_time(monkeypatch):
    monkeypatch.setattr(leases, "_LOOK_SECONDS", 0)


@pytest.fixture
def no_slice(monkeypatch):
    monkeypatch.setattr("pokersite.jobs.queue.SLICE_SECONDS", 0)


def fresh(job):
    return Job.objects.get(number=job.number)


def test_of_two_workers_that_saw_the_same_job_one_gets_it(queue):
    job = queue()
    assert [Lease(job.number, Slots(2), None).take(None) for _ in range(2)] == [True, False]


def test_a_live_lease_survives_the_sweep(queue):
    queue()
    lease = claim(Slots(2))
    sweep(Slots(2), idle_slots=0)
    assert claim(Slots(2)) is None
    assert lease.renew()


def test_only_the_current_lease_may_write(queue, lose_workers):
    job = queue()
    stale = claim(Slots(2))
    lose_workers()
    current = claim(Slots(2))
    stale.report({"score": 1})
    stale.finish({"score": 2})
    stale.fail({"code": "late"})
    stale.postpone()
    assert stale.should_stop()
    assert stale.interruption is Interruption.LOST
    assert (fresh(job).status, fresh(job).result) == ("running", None)
    run(current)
    assert (fresh(job).status, fresh(job).score) == ("done", BOARD_SCORE)


def test_a_finished_job_keeps_no_address(queue, run_jobs):
    job = queue("203.0.113.7")
    run_jobs()
    assert fresh(job).client is None


def test_a_job_that_keeps_losing_its_worker_fails_with_a_reason(queue, lose_workers, run_jobs):
    job = queue()
    for _ in range(MOST_LOSSES):
        assert claim(Slots(2))
        lose_workers()
    run_jobs()
    assert (fresh(job).status, fresh(job).error["code"]) == ("failed", "worker_lost")


def test_an_exception_fails_its_job_alone_and_is_logged(queue, run_jobs, caplog):
    broken, sound = queue(), queue()
    broken.input["board"] = ["not a board"]
    broken.save()
    run_jobs()
    assert (fresh(broken).error["code"], fresh(sound).status) == ("internal_error", "done")
    assert f"board {broken.id} met an error" in caplog.text


def test_a_job_deleted_while_it_runs_stays_deleted(queue):
    job = queue()
    lease = claim(Slots(2))
    job.discard()
    assert lease.should_stop()
    lease.finish({"score": 1})
    assert not Job.objects.exists()


def test_slow_jobs_never_take_the_last_slot(queue, no_slice):
    slots = Slots(3)
    jobs = [queue() for _ in range(3)]
    first, second, third = (claim(slots) for _ in jobs)
    assert [lease.should_stop() for lease in (first, second, third)] == [False, False, True]
    third.postpone()
    assert claim(slots) is None
    quick = queue()
    assert claim(slots).job.id == quick.id
    first.finish({"score": 0})
    assert claim(slots).job.id == jobs[2].id


def test_a_new_search_does_not_pass_those_waiting_for_a_slow_slot(queue, no_slice):
    slots = Slots(2)
    queue()
    queue()
    first, second = claim(slots), claim(slots)
    first.postpone()
    assert second.should_stop()


def test_a_postponed_board_shows_its_best_and_stops_without_a_worker(queue):
    job = queue(request=SLOW_BOARD)
    slots = Slots(2)
    lease = claim(slots)
    slots.close()
    run(lease)
    so_far = fresh(job)
    assert (so_far.status, so_far.lease, so_far.result["proven"]) == ("running", None, False)
    tasks.stop(job)
    assert (job.status, job.result) == ("done", so_far.result)


def test_a_stop_that_arrives_as_the_slice_ends_is_not_left_waiting(queue, monkeypatch):
    job = queue(request=SLOW_BOARD)
    lease = claim(Slots(2))

    def slice_ends():
        handler_for(job).stop(job)
        lease.interruption = Interruption.POSTPONED
        return True

    monkeypatch.setattr(lease, "should_stop", slice_ends)
    run(lease)
    assert fresh(job).status == "done"


def test_a_started_board_with_no_result_yet_gets_one_when_stopped(queue, lose_workers, run_jobs):
    job = queue(request=SLOW_BOARD)
    claim(Slots(2))
    lose_workers()
    handler_for(job).stop(job)
    run_jobs()
    assert (fresh(job).status, fresh(job).result["proven"]) == ("done", False)


@pytest.mark.parametrize(
    ("earlier", "latest", "kept"),
    [
        ((10, 30), (20, 40), ("latest", 20, 30, False)),
        ((20, 40), (10, 30), ("earlier", 20, 30, False)),
        ((20, 40), (20, 20), ("latest", 20, 20, True)),
        ((20, 40), (10, 20), ("earlier", 20, 20, True)),
    ],
)
def test_a_restarted_search_loses_neither_score_nor_bound(earlier, latest, kept):
    def result(name, score, bound):
        return {"arrangement": name, "score": score, "upper_bound": bound, "solve_seconds": 1}

    best = KINDS["board"].best_of(result("earlier", *earlier), result("latest", *latest))
    assert tuple(best[name] for name in ("arrangement", "score", "upper_bound", "proven")) == kept
