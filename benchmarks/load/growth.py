"""Reading with a million stored jobs, beside a thousand."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, product
from statistics import median
from string import ascii_lowercase
from typing import Any

import psycopg

from benchmarks.load import setups, throughput
from benchmarks.load.setups import Caller
from benchmarks.reporting import duration, print_table
from tests.harness.sites import Deployment, Server

FEW = 1_000
MANY = 1_000_000
ROUNDS = 30

_READS = {
    "History": "/history/",
    "History, an old page": "/history/?before=500",
    "History, filtered": "/history/?kind=comparison&verdict=user1&status=done",
    "History, no match": "/history/?status=failed",
    "API list": "/api/v1/boards/",
    "API list, by verdict": "/api/v1/comparisons/?verdict=user2",
    "API list, no match": "/api/v1/boards/?status=cancelled",
    "API list, low `min_score`": "/api/v1/boards/?min_score=10",
    "API list, `min_score` above all": "/api/v1/boards/?min_score=900",
    "Share link": "/b/{id}/",
}


def report() -> None:
    sqlite, postgresql = (_measure(setup) for setup in (setups.EMBEDDED, setups.SHARED))
    headings = [f"Median at {MANY:,} jobs (times that at {FEW:,})", "SQLite", "PostgreSQL"]
    print_table(headings, ([name, sqlite[name], postgresql[name]] for name in _READS))


def _measure(setup: str) -> dict[str, str]:
    with setups.running(setup) as (_, small), setups.running(setup) as (deployment, large):
        for site in (small, large):
            throughput.drive(site, setups.everyday_problems(FEW))
        large.stop()
        _multiply(deployment)
        large.start()
        return dict(_compare(small, large))


def _compare(*sites: Server) -> Iterator[tuple[str, str]]:
    ids = [site.get("/api/v1/boards/").json()["results"][0]["id"] for site in sites]
    with closing(Caller(sites[0])) as small, closing(Caller(sites[1])) as large:
        for name, path in _READS.items():
            pairs = [
                (
                    small.seconds_for(path.format(id=ids[0])),
                    large.seconds_for(path.format(id=ids[1])),
                )
                for _ in range(ROUNDS)
            ]
            few, many = map(median, zip(*pairs, strict=True))
            yield name, f"{duration(many)} ({many / few:.2f}x)"


def _multiply(deployment: Deployment) -> None:
    """Copy the solved jobs, results and all, under new numbers and ids."""
    url = deployment.variables.get("DATABASE_URL")
    file = deployment.folder / "data" / "pokersite.sqlite3"
    database: Any = psycopg.connect(url) if url else sqlite3.connect(file, timeout=60)
    with closing(database):
        [(last,)] = database.execute("SELECT max(number) FROM jobs_job")
        suffixes = islice(product(ascii_lowercase, repeat=3), MANY // FEW - 1)
        for copy, suffix in enumerate(suffixes, 1):
            new_id = f"'{''.join(suffix)}' || substr(id, 1, 13)"
            _copy_rows(database, "jobs_job", "number", last, copy * last, id=new_id)
        if url:
            database.execute("ANALYZE")  # as autovacuum would have done while the site grew
        [(stored,)] = database.execute("SELECT count(*) FROM jobs_job")
        database.commit()
    if stored != MANY:
        raise RuntimeError(f"{stored} jobs are stored")


def _copy_rows(database: Any, table: str, key: str, last: int, shift: int, **changes: str) -> None:
    changes[key] = f"{key} + {shift}"
    columns = [
        column[0] for column in database.execute(f"SELECT * FROM {table} LIMIT 0").description
    ]
    values = ", ".join(changes.get(column, column) for column in columns)
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} <= {last}")
