from itertools import count
from types import SimpleNamespace

import pytest

from pokersite.environment import Rate
from pokersite.web import shares as module
from pokersite.web.shares import Shares


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def shares(clock):
    return Shares(clock)


def granted(*turns):
    return [turn.granted.is_set() for turn in turns]


def test_a_heavy_client_has_one_request_at_a_route_until_it_has_rested(shares, clock):
    shares.charge("heavy", 1)
    pictures = [shares.ask("heavy", "picture") for _ in range(7)]
    assert sum(granted(*pictures)) == 1
    assert granted(shares.ask("heavy", "move")) == [True]
    clock.now += 10
    shares.leave(pictures[0])
    assert granted(*pictures[1:]) == [True] * 4 + [False] * 2


def test_a_heavy_client_has_two_only_while_it_is_alone(shares, clock):
    first = shares.ask("heavy", "move")
    clock.now += 6
    shares.charge("heavy", 1)
    second, third = shares.ask("heavy", "move"), shares.ask("heavy", "move")
    assert granted(first, second, third) == [True, True, False]
    shares.leave(shares.ask("visitor", "page"))
    shares.leave(first)
    assert granted(third) == [False]


def test_many_routes_buy_a_heavy_client_little(shares):
    shares.charge("heavy", 1)
    assert sum(granted(*(shares.ask("heavy", route) for route in "abcdefgh"))) == 3


def test_a_lighter_client_goes_first_but_not_for_long(shares, clock):
    shares.charge("heavy", 1)
    first, second = shares.ask("heavy", "picture"), shares.ask("heavy", "picture")
    visitor = shares.ask("light", "picture")
    shares.leave(first)
    assert granted(visitor, second) == [True, False]
    assert not shares.wait(second, 0)
    clock.now += 0.3
    assert shares.wait(second, 0)


def test_two_busy_clients_get_equal_time_whatever_their_requests_cost(shares, clock):
    costs, spent = {"dear": 0.1, "cheap": 0.005}, {"dear": 0, "cheap": 0}
    for client in costs:
        shares.charge(client, 1)
    line = [shares.ask(client, "route") for client in costs for _ in range(6)]
    while sum(spent.values()) < 30:
        turn = min((it for it in line if it.granted.is_set()), key=lambda it: it.granted_at)
        clock.now += costs[turn.client]
        spent[turn.client] += costs[turn.client]
        shares.charge(turn.client, costs[turn.client])
        shares.leave(turn)
        line.remove(turn)
        line.append(shares.ask(turn.client, "route"))
    assert spent["cheap"] == pytest.approx(spent["dear"], rel=0.1)


@pytest.mark.parametrize(("cores", "is_barred"), [(0.6, False), (1, True)])
def test_the_default_rate_allows_a_class_for_ever_but_not_a_whole_core(
    shares, clock, cores, is_barred
):
    for _ in range(3600):
        clock.now += 1
        shares.charge("class", cores)
    pause = shares.seconds_barred("class")
    assert bool(pause) == is_barred
    clock.now += pause
    assert not shares.seconds_barred("class")


@pytest.fixture
def each_takes_a_second(monkeypatch):
    monkeypatch.setattr(module, "time", SimpleNamespace(thread_time=count().__next__))


def test_any_route_counts_against_its_own_client(api, settings, each_takes_a_second):
    settings.WORK_RATE = Rate(2, 3600)
    assert [api.get("/").status_code for _ in range(4)] == [200, 200, 200, 429]
    refused = api.get("/api/v1/boards/")
    assert (refused.json()["code"], int(refused["Retry-After"]) > 0) == ("rate_limited", True)
    assert api.get("/", REMOTE_ADDR="192.0.2.1").status_code == 200
    assert api.get("/healthz").status_code == 200
    settings.SUBMIT_RATE = None
    assert api.get("/").status_code == 200


def test_a_streamed_reply_is_charged_as_it_is_made(api, settings, each_takes_a_second):
    settings.WORK_RATE = Rate(3, 3600)
    batch = api.upload("AS KS QS JS TS 2H 2D 5C 7H 9D").json()
    assert b"AS" in api.get(batch["url"] + "export.csv").getvalue()
    assert api.get("/").status_code == 429
