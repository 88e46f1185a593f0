from pokersite.jobs import leases
from pokersite.jobs.leases import claim
from pokersite.jobs.slots import Slots


def serve(count):
    """Finish some jobs, and return their clients' initials."""
    served = ""
    for _ in range(count):
        lease = claim(Slots(2))
        served += lease.job.client[0]
        lease.finish({})
    return served


def test_one_clients_jobs_keep_their_order(queue):
    jobs = [queue().id for _ in range(5)]
    assert [claim(Slots(2)).job.id for _ in jobs] == jobs


def test_a_newcomer_takes_turns_with_a_backlog(queue):
    for _ in range(10):
        queue("a")
    assert serve(4) == "aaaa"
    for _ in range(3):
        queue("b")
    assert serve(9) == "abababaaa"


def test_the_slow_lane_shares_time_not_turns(queue):
    for client, seconds in [("a", 60), ("a", 60), ("b", 20), ("b", 20), ("b", 20)]:
        queue(client)
        claim(Slots(2)).postpone(seconds)
    assert serve(5) == "abbba"


def test_the_sweep_does_not_flood_the_broker(queue, monkeypatch):
    messages = []
    monkeypatch.setattr(leases, "wake_workers", messages.append)
    leases.sweep(Slots(3), idle_slots=3)
    for _ in range(10):
        queue()
    leases.sweep(Slots(3), idle_slots=2)
    leases.sweep(Slots(3), idle_slots=0)
    assert messages == [0, 2]
