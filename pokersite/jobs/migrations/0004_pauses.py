from typing import Any

from django.db import migrations, models


def name_solvers(apps: Any, schema_editor: Any) -> None:
    """Work that an upgrade finds unfinished must wait for the search to be compiled anew."""
    unfinished = apps.get_model("jobs", "Job").objects.filter(client__isnull=False)
    unfinished.exclude(kind="comparison").update(solver="board")


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0003_withheld_until"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="job",
            name="job_slow_slot",
        ),
        migrations.RemoveIndex(
            model_name="job",
            name="job_client",
        ),
        migrations.RemoveIndex(
            model_name="job",
            name="job_lane",
        ),
        migrations.RemoveField(
            model_name="job",
            name="turn",
        ),
        migrations.AddField(
            model_name="job",
            name="paused_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="job",
            name="solver",
            field=models.CharField(
                help_text="The kind whose kernels it needs", max_length=16, null=True
            ),
        ),
        migrations.AddField(
            model_name="worker",
            name="compiling",
            field=models.TextField(default="", help_text="The kinds that it cannot solve yet"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("client__isnull", False)), fields=["client"], name="job_client"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("lane__isnull", False)),
                fields=["lane", "client", "number"],
                name="job_lane",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("paused_at", None), ("slow_slot__isnull", False)),
                fields=("slow_slot",),
                name="job_slow_slot",
            ),
        ),
        migrations.RunPython(name_solvers, migrations.RunPython.noop),
    ]
