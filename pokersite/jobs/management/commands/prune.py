from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import timezone

from pokersite.jobs.limits import BATCH
from pokersite.jobs.startup import number_within
from pokersite.sharing.models import Owned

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
        before = timezone.now() - timedelta(days=days)
        old = [table.objects.ended_before(before) for table in Owned.tables()]
        if dry_run:
            self.stdout.write(f"Jobs that would be deleted: {sum(each.count() for each in old)}")
        else:
            self.stdout.write(f"Jobs deleted: {sum(map(_delete, old))}")


def _delete(old: Any) -> int:
    """In short transactions, so that the site goes on working meanwhile."""
    deleted = last = 0
    while records := list(
        old.filter(number__gt=last).order_by("number").only("id", "kind")[:_AT_ONCE]
    ):
        for record in records:
            if record.kind == BATCH:
                record.discard()
        old.filter(number__in=[record.number for record in records]).delete()
        deleted, last = deleted + len(records), records[-1].number
    return deleted
