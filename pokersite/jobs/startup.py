"""The steps that `serve` and `worker` take before they accept work."""

import argparse
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from pokersite.jobs import kernels
from pokersite.jobs.slots import default_concurrency

_ADVISORY_LOCK = int.from_bytes(b"pokersit")


def add_concurrency(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--concurrency",
        type=number_within(1, 256),
        default=default_concurrency(),
        metavar="N",
        help="how many jobs run at once; from 2 up, one slot is kept for quick jobs "
        "(default: %(default)s)",
    )


def number_within(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"use a whole number from {low} to {high}")
        return int(text)

    return parse


def migrate() -> None:
    try:
        with _one_at_a_time():
            call_command("migrate", verbosity=0, interactive=False)
    except OperationalError as error:
        raise CommandError(
            f"The database cannot be opened: {error}\n"
            "Check DATABASE_URL or POKERSITE_DATA_DIR, and that the database is running."
        ) from None
    finally:
        connection.close()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Servers that start together must not apply the same migration twice."""
    if connection.vendor == "postgresql":
        import psycopg

        # Not from the pool: a direct connection's errors name their cause.
        with connection.wrap_database_errors:
            holder: Any = psycopg.connect(**connection.get_connection_params())
        with closing(holder):
            holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield
    else:
        with connection.wrap_database_errors:
            holder = sqlite3.connect(f"{connection.settings_dict['NAME']}-lock", timeout=600)
        with closing(holder):
            holder.execute("BEGIN EXCLUSIVE")
            yield


def announce_compiling(say: Callable[[str], None]) -> None:
    if kernels.uncompiled():
        say("Compiling the solvers in the background. This happens once, and jobs wait for it.")
