from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import timezone

from pokersite.jobs.models import Job, Kind
from pokersite.jobs.startup import number_within

_AT_ONCE = 500


class Command(BaseCommand):
    help = "Delete the jobs that finished more than some days ago. Their links then give 404."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days",
            type=number_within(0, 36500),
            required=True,
            help="keep what finished within this many days",
        )
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *, days: int, dry_run: bool, **_: Any) -> None:
        old = Job.objects.filter(finished_at__lt=timezone.now() - timedelta(days=days))
        if dry_run:
            self.stdout.write(f"Jobs that would be deleted: {old.count()}")
            return
        deleted = last = 0
        # In short transactions, so that the site goes on working meanwhile.
        old = old.order_by("number").only("id", "kind")
        while jobs := list(old.filter(number__gt=last)[:_AT_ONCE]):
            for job in jobs:
                if job.kind == Kind.BATCH:
                    job.discard()
            Job.objects.filter(number__in=[job.number for job in jobs]).delete()
            deleted, last = deleted + len(jobs), jobs[-1].number
        self.stdout.write(f"Jobs deleted: {deleted}")
