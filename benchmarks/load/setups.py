"""The two ways to run the site, a light client, and seeded problems to send."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from engine.cards import BLANK, DECK
from tests.harness.services import PostgreSQL, Redis
from tests.harness.sites import Deployment, Server

Json = dict[str, Any]

EMBEDDED = "Embedded, SQLite"
SHARED = "PostgreSQL, Redis"
NEIGHBOUR = "192.0.2.1"

_AS_A_FORM = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Cookie": f"csrftoken={'a' * 32}",
    "X-CSRFToken": "a" * 32,
}


class Cluster(NamedTuple):
    deployment: Deployment
    postgresql: PostgreSQL
    redis: Redis


@contextmanager
def alone() -> Iterator[Deployment]:
    """Loopback counts as a proxy, so that a caller can say which client it is."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Deployment(Path(folder), POKERSITE_TRUSTED_PROXIES="127.0.0.1") as deployment,
    ):
        yield deployment


@contextmanager
def cluster() -> Iterator[Cluster]:
    with alone() as deployment:
        postgresql = deployment.enter_context(PostgreSQL())
        redis = deployment.enter_context(Redis(deployment.folder))
        deployment.variables |= {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        yield Cluster(deployment, postgresql, redis)


@contextmanager
def running(setup: str, **variables: str) -> Iterator[tuple[Deployment, Server]]:
    """A web process and a worker, each with its default settings but no rate limit."""
    if setup == EMBEDDED:
        with alone() as deployment:
            yield deployment, deployment.serve(**variables)
    else:
        with cluster() as (deployment, _, _):
            site = deployment.serve("--no-worker", **variables)
            deployment.worker(concurrency=None)
            yield deployment, site


class Caller:
    """One kept-alive connection, which takes less of the shared cores than `requests` would."""

    def __init__(self, site: Server, client: str = "127.0.0.1") -> None:
        self._headers = {"Content-Type": "application/json", "X-Forwarded-For": client}
        self._connection = HTTPConnection(urlsplit(site.url).netloc, timeout=120)

    def close(self) -> None:
        self._connection.close()

    def call(self, path: str, body: Any = None, **headers: str) -> tuple[int, bytes]:
        """A body of text is sent as a form."""
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        if isinstance(body, str):
            data, headers = body, _AS_A_FORM
        self._connection.request(method, path, data, self._headers | headers)
        with closing(self._connection.getresponse()) as reply:
            return reply.status, reply.read()

    def solve(self, problem: Json) -> tuple[int, Json]:
        """Submit, and wait two minutes at most. Returns the last status and body."""
        path = "/api/v1/comparisons/" if "user1" in problem else "/api/v1/boards/"
        deadline = perf_counter() + 120
        status, body = self.call(f"{path}?wait=30", problem)
        job = json.loads(body)
        while status < 300 and not job["finished_at"] and perf_counter() < deadline:
            status, body = self.call(f"{path}{job['id']}/?wait=30")
            job = json.loads(body)
        return status, job

    def seconds_for(self, request: str | Json) -> float:
        """To get a page, or to get a problem's result."""
        start = perf_counter()
        status, _ = self.call(request) if isinstance(request, str) else self.solve(request)
        if status not in (200, 201):
            raise RuntimeError(f"{status} for {request}")
        return perf_counter() - start


def board(random: Random, blanks: int) -> Json:
    cards = random.sample(DECK, 25)
    empty = random.sample(range(25), blanks)
    cells = [BLANK if index in empty else card for index, card in enumerate(cards)]
    return {
        "board": [" ".join(cells[start : start + 5]) for start in range(0, 25, 5)],
        "remaining": [cards[index] for index in empty],
    }


def hands(random: Random, known: int) -> Json:
    cards = random.sample(DECK, 2 * known)
    return {"user1": cards[:known], "user2": cards[known:], "rules": "standard"}


def everyday_problems(count: int) -> list[Json]:
    """Boards with 6 blanks and pairs of four-card hands, in turn."""
    random = Random(1)
    return [hands(random, 4) if index % 2 else board(random, 6) for index in range(count)]


def file_of_hands(count: int) -> str:
    random = Random(2)
    return "".join(" ".join(random.sample(DECK, 10)) + "\n" for _ in range(count))
