"""Whose work a slot does next.

A slot shares its time equally between the clients that have work for it, by what their jobs
really take. Long work has it for one slice at a time. If another job is due by then, the work is
paused where it stands, inside `should_stop`, and goes on from there later: each job runs in a
greenlet, so no solver needs to know of this. A paused job keeps its lease, and stays in its slot.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from django.db import Error
from django.db.models import Min
from greenlet import greenlet

from engine import clock
from pokersite.jobs import kernels
from pokersite.jobs.leases import Interruption, Lease
from pokersite.jobs.models import Job, Lane
from pokersite.jobs.slots import Slots

# Paused work holds memory, and jobs that share a slot all end late.
_MOST_BEGUN = 24
_MOST_BEGUN_FOR_A_CLIENT = 3


class _Entry(NamedTuple):
    """A job's row, as far as it bears on whose turn it is."""

    number: int
    client: str
    lane: str = Lane.QUICK
    parent: int | None = None
    solver: str | None = None
    lease: str | None = None
    slow_slot: str | None = None
    paused_at: object = None
    stop_requested: bool = False

    @property
    def whole(self) -> int:
        """A batch takes its turns as one job, however many chunks it has."""
        return self.parent or self.number


class _Ledger:
    """Start-time fair queueing: the client whose account stands lowest goes next.

    No account stands below that of the latest to go, so nobody saves up time by staying away.
    """

    def __init__(self) -> None:
        self._floor = 0.0
        self._accounts: dict[str, float] = {}

    def __getitem__(self, client: str) -> float:
        return self._accounts.get(client, self._floor)

    def start(self, client: str) -> None:
        self._floor = self[client]
        self._accounts = {name: it for name, it in self._accounts.items() if it > self._floor}

    def charge(self, client: str, seconds: float) -> None:
        self._accounts[client] = self[client] + seconds


class Scheduler:
    """One slot's choices, from when it is woken until it finds nothing more to do."""

    def __init__(self, slots: Slots) -> None:
        self._slots = slots
        self._ledger = _Ledger()
        self._begun: dict[Lease, greenlet] = {}
        self._last_turns: dict[int, float] = {}
        self._running: _Entry | None = None
        self._since = 0.0

    def drain(self, run: Callable[[Lease], None]) -> None:
        """Run jobs until there is none that this slot may take."""
        try:
            while lease := self.claim():
                self._switch_to(lease, run)
        finally:
            for lease in [lease for lease, work in self._begun.items() if not work.dead]:
                lease.interruption = lease.interruption or Interruption.POSTPONED
                with suppress(Error):  # then its lease runs out
                    self._switch_to(lease, run)

    def claim(self) -> Lease | None:
        """Take or resume the job that is due. The time since the last claim is that one's cost."""
        self._settle()
        self._running = None
        while not self._slots.closing:
            slow_lane = self._survey()
            if ending := next((lease for lease in self._begun if lease.interruption), None):
                return ending
            places = self._places(slow_lane)
            if not (due := self._due(slow_lane, places)):
                break
            lease = self._lease_of(due) or Lease(due.number, self._slots, self._end_slice)
            if lease.take(places[0] if due.lane == Lane.SLOW else None):
                self._running = due
                self._ledger.start(due.client)
                return lease
        return None

    def _switch_to(self, lease: Lease, run: Callable[[Lease], None]) -> None:
        work = self._begun.setdefault(lease, greenlet(run))
        work.switch(lease)
        if work.dead:
            del self._begun[lease]

    def _end_slice(self, lease: Lease) -> None:
        """Called in the job's own greenlet. Returns when the job is to go on, or to break off."""
        self._settle()
        slow_lane = self._survey()
        places = self._places(slow_lane)
        if lease.slow_slot is None:
            # It goes on without a restart if a slow slot is free, and nobody is waiting for one.
            if any(self._slow_work(slow_lane)) or not any(map(lease.move_to, places)):
                lease.interruption = Interruption.POSTPONED
        elif lease in self._begun:
            due = self._due(slow_lane, places)
            is_wanted = any(other.interruption for other in self._begun)
            if (is_wanted or (due and due.lease != lease.token)) and lease.pause():
                with clock.paused():
                    self._begun[lease].parent.switch()  # type: ignore[union-attr]
            elif due:
                self._ledger.start(due.client)

    def _settle(self) -> None:
        now = time.monotonic()
        if self._running:
            self._ledger.charge(self._running.client, now - self._since)
            self._last_turns[self._running.whole] = now
        self._since = now

    def _survey(self) -> list[_Entry]:
        """Read the slow lane, and look after the jobs that are paused here."""
        rows = Job.objects.filter(lane=Lane.SLOW).order_by().values_list(*_Entry._fields)
        slow_lane = [_Entry(*row) for row in rows]
        by_lease = {entry.lease: entry for entry in slow_lane}
        for lease in self._begun:
            if lease.is_paused:
                entry = by_lease.get(lease.token)
                lease.keep(entry.stop_requested if entry else None)
        self._last_turns = {it.whole: self._last_turns.get(it.whole, 0) for it in slow_lane}
        return slow_lane

    def _lease_of(self, entry: _Entry) -> Lease | None:
        return next((lease for lease in self._begun if lease.token == entry.lease), None)

    def _places(self, slow_lane: list[_Entry]) -> list[str]:
        """The slow slots that are open to this one. A slot with paused jobs is kept for them."""
        own = {entry.slow_slot for entry in slow_lane if self._lease_of(entry)}
        others = [entry for entry in slow_lane if entry.lease and not self._lease_of(entry)]
        held = {it.slow_slot for it in others if not (it.paused_at and it.slow_slot in own)}
        free = [name for name in self._slots.slow if name not in held]
        return sorted(free, key=lambda name: name not in own)

    def _due(self, slow_lane: list[_Entry], places: list[str]) -> _Entry | None:
        """Slow work comes first, since a worker keeps another slot for quick jobs."""
        work = list(self._slow_work(slow_lane)) if places else []
        if len(places) > 1:  # new work is better off in a slot of its own
            work = [entry for entry in work if entry.lease] or work
        if not work or self._slots.concurrency == 1:
            work += self._quick_work()
        elsewhere = Counter(
            it.client for it in slow_lane if it.lease and not (it.paused_at or self._lease_of(it))
        )
        return min(
            work,
            key=lambda it: (
                elsewhere[it.client],
                self._ledger[it.client],
                it.lane == Lane.SLOW,
                self._last_turns.get(it.whole, 0),
                it.number,
            ),
            default=None,
        )

    def _slow_work(self, slow_lane: list[_Entry]) -> Iterator[_Entry]:
        begun = [entry for entry in slow_lane if self._lease_of(entry)]
        yield from begun
        if len(begun) >= _MOST_BEGUN:
            return
        wholes, clients = {it.whole for it in begun}, Counter(it.client for it in begun)
        compiling = kernels.pending()
        for entry in slow_lane:
            if entry.lease or entry.whole in wholes or entry.solver in compiling:
                continue
            if entry.parent or clients[entry.client] < _MOST_BEGUN_FOR_A_CLIENT:
                yield entry

    def _quick_work(self) -> list[_Entry]:
        """Each client's oldest job in the quick lane."""
        waiting = Job.objects.waiting().filter(lane=Lane.QUICK).order_by()
        ready = waiting.exclude(solver__in=kernels.pending())
        oldest = ready.values_list("client").annotate(Min("number"))
        return [_Entry(number, client) for client, number in oldest]
