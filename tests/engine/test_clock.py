from contextvars import copy_context

from engine import clock


def test_a_pause_stops_the_clock_of_its_own_computation_alone(monkeypatch):
    wall = [100.0]
    monkeypatch.setattr(clock, "perf_counter", lambda: wall[0])

    def computation():
        started = clock.now()
        for _ in range(2):
            wall[0] += 1
            with clock.paused():
                wall[0] += 10
        return clock.now() - started

    before = clock.now()
    assert copy_context().run(computation) == 2
    assert clock.now() - before == 22
