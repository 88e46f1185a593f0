import django.db.models.deletion
from django.db import migrations, models

import pokersite.jobs.fields
import pokersite.jobs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        related_name="as_batch",
                        serialize=False,
                        to="jobs.job",
                    ),
                ),
                (
                    "item_kind",
                    models.CharField(
                        choices=[("boards", "Boards"), ("comparisons", "Comparisons")],
                        max_length=16,
                    ),
                ),
                (
                    "options",
                    pokersite.jobs.fields.DocumentField(
                        help_text="The defaults that were given for its items"
                    ),
                ),
                (
                    "shared_rules",
                    pokersite.jobs.fields.DocumentField(
                        help_text="Where every valid item has the same", null=True
                    ),
                ),
                ("extra_columns", pokersite.jobs.fields.DocumentField()),
                ("total", models.PositiveIntegerField()),
                (
                    "finished",
                    models.PositiveIntegerField(
                        default=0, help_text="Invalid items count as finished"
                    ),
                ),
                ("invalid", models.PositiveIntegerField(default=0)),
                (
                    "seconds_left",
                    models.FloatField(help_text="Of the search time that all its items share"),
                ),
            ],
            options={
                "verbose_name_plural": "batches",
                "ordering": ["-number"],
            },
            bases=("jobs.job",),
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        related_name="as_chunk",
                        serialize=False,
                        to="jobs.job",
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
            ],
            bases=("jobs.job",),
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("number", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "id",
                    models.CharField(
                        default=pokersite.jobs.models.new_id, max_length=16, unique=True
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(help_text="Counts the batch's items from 0"),
                ),
                ("line", models.PositiveIntegerField()),
                ("input", pokersite.jobs.fields.DocumentField()),
                ("extra", pokersite.jobs.fields.DocumentField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("result", pokersite.jobs.fields.DocumentField(null=True)),
                ("error", pokersite.jobs.fields.DocumentField(null=True)),
                ("score", models.IntegerField(null=True)),
                ("submitted_score", models.IntegerField(null=True)),
                ("proven", models.BooleanField(null=True)),
                ("verdict", models.CharField(max_length=8, null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="batches.batch",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(fields=("batch", "position"), name="item_position")
                ],
            },
        ),
    ]
