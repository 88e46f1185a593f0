"""Jobs a second: with many clients, beside instant answers, and with more workers."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

from benchmarks.load import setups
from benchmarks.load.setups import Caller, Json
from benchmarks.reporting import duration, print_table
from tests.harness.sites import Server

CLIENTS = 32
JOBS = 5_000
DEALS = 400
ROUNDS = 3
COMPARISONS = 120


class Outcome(NamedTuple):
    seconds: float
    status: int
    done: bool


def drive(site: Server, problems: list[Json]) -> list[Outcome]:
    """Each client waits for its result before it sends its next problem."""

    def client(share: list[Json]) -> list[Outcome]:
        outcomes = []
        with closing(Caller(site)) as caller:
            for problem in share:
                start = perf_counter()
                status, job = caller.solve(problem)
                outcomes.append(Outcome(perf_counter() - start, status, job["status"] == "done"))
        return outcomes

    with ThreadPoolExecutor(CLIENTS) as pool:
        shares = pool.map(client, (problems[first::CLIENTS] for first in range(CLIENTS)))
        return [outcome for share in shares for outcome in share]


def report_clients() -> None:
    headings = [f"{CLIENTS} clients, {JOBS:,} jobs", "Jobs a second", "p50", "p99", "5xx", "Lost"]
    print_table(headings, map(_clients_row, (setups.EMBEDDED, setups.SHARED)))


def _clients_row(setup: str) -> list[str]:
    problems = setups.everyday_problems(JOBS)
    with setups.running(setup) as (_, site):
        start = perf_counter()
        outcomes = drive(site, problems)
        elapsed = perf_counter() - start
    percentiles = quantiles((outcome.seconds for outcome in outcomes), n=100)
    return [
        setup,
        f"{JOBS / elapsed:.0f}",
        duration(percentiles[49]),
        duration(percentiles[98]),
        str(sum(outcome.status >= 500 for outcome in outcomes)),
        str(JOBS - sum(outcome.done for outcome in outcomes)),
    ]


def report_instant() -> None:
    headings = ["Single comparisons a second", "As jobs", "Instant", "Ratio"]
    print_table(headings, _instant_rows())


def _instant_rows() -> Iterator[list[str]]:
    random = Random(6)
    problems = [setups.hands(random, 5) for _ in range(COMPARISONS)]

    def as_job(caller: Caller, problem: Json) -> bool:
        return bool(caller.solve(problem)[1]["status"] == "done")

    def at_once(caller: Caller, problem: Json) -> bool:
        return caller.call("/api/v1/instant/comparisons/", problem)[0] == 200

    for setup in (setups.EMBEDDED, setups.SHARED):
        with setups.running(setup) as (_, site):
            for connections in (1, 8):
                rounds = [
                    [_rate(site, ask, problems, connections) for ask in (as_job, at_once)]
                    for _ in range(ROUNDS)
                ]
                jobs, instant = map(median, zip(*rounds, strict=True))
                name = f"{setup}: {connections} at a time"
                yield [name, f"{jobs:.0f}", f"{instant:.0f}", f"{instant / jobs:.1f}"]


def _rate(
    site: Server, ask: Callable[[Caller, Json], bool], problems: list[Json], connections: int
) -> float:
    def connection(first: int) -> bool:
        with closing(Caller(site)) as caller:
            return all(ask(caller, problem) for problem in problems[first::connections])

    start = perf_counter()
    with ThreadPoolExecutor(connections) as pool:
        if not all(pool.map(connection, range(connections))):
            raise RuntimeError("a comparison got no answer")
    return len(problems) / (perf_counter() - start)


def report_workers() -> None:
    headings = [f"{DEALS} full deals", "1 worker", "2 workers", "Speed-up"]
    print_table(headings, _workers_rows())


def _workers_rows() -> Iterator[list[str]]:
    random = Random(3)
    deals = [setups.board(random, 25) for _ in range(DEALS)]
    for points in ("american", "english"):
        problems = [deal | {"points": points} for deal in deals]
        rounds = [[_seconds_to_drain(problems, count) for count in (1, 2)] for _ in range(ROUNDS)]
        one, two = (DEALS / median(seconds) for seconds in zip(*rounds, strict=True))
        yield [f"{points.title()} points", f"{one:.1f}/s", f"{two:.1f}/s", f"{two / one:.2f}"]


def _seconds_to_drain(problems: list[Json], count: int) -> float:
    """The queue is filled first, so that the clients do not compete with the workers for cores."""
    with setups.cluster() as (deployment, _, _):
        site = deployment.serve("--no-worker")
        workers = [deployment.worker(concurrency=1) for _ in range(count)]
        for worker in workers:
            worker.freeze()
        jobs = [site.submit(problem) for problem in problems]
        for worker in workers:
            worker.thaw()
        while site.read(jobs[-1])["status"] == "queued":
            site.read(jobs[-1], wait=30)
        jobs = [site.finished(job) for job in jobs]
    first = datetime.fromisoformat(min(job["started_at"] for job in jobs))
    return (datetime.fromisoformat(max(job["finished_at"] for job in jobs)) - first).total_seconds()
