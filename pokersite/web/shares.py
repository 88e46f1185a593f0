"""Each client's share of the work that is done in requests.

Every request is charged the processor time that it took. A client that has used little lately is
not held up. A heavy one sends one request at a time to each route, and lets lighter clients go
first. So one client can use all of an idle site and little of a busy one, and a class's moves do
not queue behind its hints. Each web process keeps its own books, in memory.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from pokersite.web.problems import refusal
from pokersite.web.proxies import client_of

#: One client may hold this many of a server's threads for each that it leaves free.
THREADS_HELD_PER_FREE = 5

_RECENT_SECONDS = 2.0
_HEAVY_SECONDS = 0.2  # of recent work, which a steady tenth of a core reaches
_MOST_AT_A_ROUTE = 4
_MOST_WHILE_HEAVY = 3
_ALONE_SECONDS = 5.0
_PRECEDENCE_SECONDS = 0.25  # a request that takes longer holds up no other client
_PATIENCE_SECONDS = 20.0
_TIDY_SECONDS = 60.0


@dataclass
class _Tally:
    """Seconds of work, which fade: a steady share of a core settles at that share of `span`."""

    span: float
    _seconds: float = 0.0
    _noted_at: float = 0.0

    def at(self, now: float) -> float:
        return self._seconds * math.exp((self._noted_at - now) / self.span)

    def add(self, seconds: float, now: float) -> None:
        self._seconds, self._noted_at = self.at(now) + seconds, now


@dataclass(eq=False)
class _Account:
    total: _Tally
    recent: _Tally = field(default_factory=lambda: _Tally(_RECENT_SECONDS))
    waiting: list["Turn"] = field(default_factory=list)
    running: list["Turn"] = field(default_factory=list)


@dataclass(eq=False)
class Turn:
    """One request's place, in the line or at work."""

    client: str
    route: str
    granted: threading.Event = field(default_factory=threading.Event)
    granted_at: float = 0.0


class Shares:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._accounts: dict[str, _Account] = {}
        self._present: dict[str, _Account] = {}  # those with a request here
        self._tidied_at = self._shared_at = clock()
        self._latest_client: str | None = None

    def ask(self, client: str, route: str) -> Turn:
        """Join the line. Every turn must end with `leave`, whether or not it was granted."""
        turn = Turn(client, route)
        with self._lock:
            if client != self._latest_client:
                self._latest_client, self._shared_at = client, self._clock()
            self._present[client] = account = self._account(client)
            account.waiting.append(turn)
            self._grant()
        return turn

    def wait(self, turn: Turn, seconds: float) -> bool:
        deadline = self._clock() + seconds
        while not turn.granted.wait(min(seconds, _PRECEDENCE_SECONDS)):
            with self._lock:
                self._grant()  # time has passed, and with it perhaps another's precedence
            if self._clock() >= deadline:
                break
        return turn.granted.is_set()

    def leave(self, turn: Turn) -> None:
        with self._lock:
            account = self._present[turn.client]
            (account.running if turn.granted.is_set() else account.waiting).remove(turn)
            if not (account.running or account.waiting):
                del self._present[turn.client]
            self._grant()

    def charge(self, client: str, seconds: float) -> None:
        with self._lock:
            account, now = self._account(client), self._clock()
            account.recent.add(seconds, now)
            account.total.add(seconds, now)

    def in_line(self, client: str) -> int:
        with self._lock:
            return len(self._account(client).waiting)

    def seconds_barred(self, client: str) -> int:
        """How long until the client is back within `WORK_RATE`."""
        if settings.WORK_RATE is None or settings.SUBMIT_RATE is None:
            return 0
        most, span = settings.WORK_RATE
        with self._lock:
            used = self._account(client).total.at(self._clock())
        return math.ceil(span * math.log(used / most)) if used > most else 0

    def _account(self, client: str) -> _Account:
        now = self._clock()
        if now - self._tidied_at > _TIDY_SECONDS:
            owing = {name: it for name, it in self._accounts.items() if it.total.at(now) > 0.01}
            self._accounts, self._tidied_at = owing | self._present, now
        if client not in self._accounts:
            span = settings.WORK_RATE.seconds if settings.WORK_RATE else _TIDY_SECONDS
            self._accounts[client] = _Account(_Tally(span))
        return self._accounts[client]

    def _grant(self) -> None:
        now = self._clock()
        # With nobody else to disturb, one request may compute while another waits for the disk.
        heavy_at_a_route = 2 if now - self._shared_at > _ALONE_SECONDS else 1
        lighter_at_work = False
        for account in sorted(self._present.values(), key=lambda it: it.recent.at(now)):
            is_heavy = account.recent.at(now) >= _HEAVY_SECONDS
            if is_heavy and lighter_at_work:
                return
            routes = Counter(turn.route for turn in account.running)
            for turn in list(account.waiting):
                if is_heavy and len(account.running) >= _MOST_WHILE_HEAVY:
                    break
                if routes[turn.route] < (heavy_at_a_route if is_heavy else _MOST_AT_A_ROUTE):
                    routes[turn.route] += 1
                    account.waiting.remove(turn)
                    account.running.append(turn)
                    turn.granted_at = now
                    turn.granted.set()
            if any(now - turn.granted_at < _PRECEDENCE_SECONDS for turn in account.running):
                lighter_at_work = True


class _Visit:
    """Charges the work of its `with` block to a client, and then gives up its turn."""

    current: ContextVar["_Visit | None"] = ContextVar("visit", default=None)

    def __init__(self, shares: Shares, client: str) -> None:
        self.shares, self.client = shares, client
        self.route = ""
        self._turn: Turn | None = None

    def __enter__(self) -> None:
        self._started = time.thread_time()
        self.current.set(self)

    def __exit__(self, *_: object) -> None:
        self.current.set(None)
        self.shares.charge(self.client, time.thread_time() - self._started)
        self.step_aside()

    def take_turn(self) -> bool:
        self._turn = self.shares.ask(self.client, self.route)
        return self.shares.wait(self._turn, _PATIENCE_SECONDS)

    def step_aside(self) -> None:
        if self._turn:
            self.shares.leave(self._turn)
            self._turn = None

    def in_turns(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        """A streamed reply is made after its view has returned. It is too late to refuse it."""
        while True:
            with self:
                self.take_turn()
                block = next(blocks, None)
            if block is None:
                return
            yield block


def step_aside() -> None:
    """This request is about to sleep, so let the client's next one go ahead."""
    if visit := _Visit.current.get():
        visit.step_aside()


def current_client() -> str:
    """Whose request this thread is answering, if anybody's."""
    visit = _Visit.current.get()
    return visit.client if visit else ""


class ShareMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._shares = Shares()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        visit = _Visit(self._shares, client_of(request))
        with visit:
            response = self._get_response(request)
        if isinstance(response, StreamingHttpResponse):
            blocks: Any = response.streaming_content
            response.streaming_content = visit.in_turns(blocks)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        visit, match = _Visit.current.get(), request.resolver_match
        if visit is None or match is None:
            return None
        visit.route = f"{request.method == 'POST'} {match.route}"
        # The built-in server keeps a longer line out of its threads, but other servers do not.
        room = settings.WEB_THREADS * THREADS_HELD_PER_FREE / (THREADS_HELD_PER_FREE + 1)
        if self._shares.in_line(visit.client) >= room or not visit.take_turn():
            detail = "You have many other requests under way. Send fewer at once."
            return _later(refusal(request, 429, "busy", detail), 2)
        pause = self._shares.seconds_barred(visit.client)
        if pause and request.path != "/healthz":  # or a supervisor would restart a healthy site
            detail = f"Your requests have used up your share of the site. Try again in {pause} s."
            return _later(refusal(request, 429, "rate_limited", detail), pause)
        return None


def _later(response: HttpResponse, seconds: int) -> HttpResponse:
    response["Retry-After"] = str(seconds)
    return response
