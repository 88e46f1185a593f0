from typing import Any

from django.db import migrations

from pokersite.sharing.titles import folded

_AT_ONCE = 1000


def refold(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("jobs", "Job").objects
    titled = jobs.exclude(title="").only("title", "folded_title").order_by("number")
    last = 0
    while page := list(titled.filter(number__gt=last)[:_AT_ONCE]):
        stale = [job for job in page if job.folded_title != folded(job.title)]
        for job in stale:
            job.folded_title = folded(job.title)
        jobs.bulk_update(stale, ["folded_title"])
        last = page[-1].number


class Migration(migrations.Migration):
    dependencies = [("sharing", "0001_initial"), ("jobs", "0002_input")]

    operations = [migrations.RunPython(refold, migrations.RunPython.noop)]
