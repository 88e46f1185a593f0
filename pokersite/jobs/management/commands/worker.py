import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from pokersite.jobs import startup
from pokersite.jobs.workers import run_worker


class Command(BaseCommand):
    help = "Run a worker alone. It needs REDIS_URL, and the same database as the site."

    def add_arguments(self, parser: CommandParser) -> None:
        startup.add_concurrency(parser)

    def handle(self, *, concurrency: int, **_: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A worker alone needs REDIS_URL, such as redis://localhost:6379/0. "
                "Without Redis, `pokersite serve` runs a worker of its own."
            )
        startup.announce_compiling(self.stderr.write)
        sys.exit(run_worker(concurrency))
