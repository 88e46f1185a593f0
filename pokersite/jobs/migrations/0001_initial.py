import django.db.models.deletion
from django.db import migrations, models

import pokersite.jobs.fields
import pokersite.jobs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("client", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("used", models.PositiveIntegerField(default=0)),
                ("resets_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("number", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "id",
                    models.CharField(
                        default=pokersite.jobs.models.new_id,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("board", "Board"),
                            ("comparison", "Comparison"),
                            ("batch", "Batch"),
                            ("chunk", "Chunk"),
                        ],
                        editable=False,
                        max_length=16,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=120)),
                ("listed", models.BooleanField(default=False)),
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
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("folded_title", models.TextField(default="", editable=False)),
                ("score", models.IntegerField(null=True)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("user1", "Player 1 wins"),
                            ("user2", "Player 2 wins"),
                            ("tie", "Tie"),
                            ("unknown", "Still open"),
                        ],
                        max_length=8,
                        null=True,
                    ),
                ),
                ("owner_hash", models.CharField(default="", max_length=64)),
                ("browser_hash", models.CharField(max_length=64, null=True)),
                ("client", models.CharField(max_length=64, null=True)),
                (
                    "lane",
                    models.CharField(
                        choices=[("quick", "Quick"), ("slow", "Slow")], max_length=8, null=True
                    ),
                ),
                ("turn", models.FloatField(null=True)),
                ("lease", models.CharField(max_length=16, null=True)),
                ("lease_expires_at", models.DateTimeField(null=True)),
                ("slow_slot", models.CharField(max_length=64, null=True)),
                (
                    "losses",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Workers lost while running it"
                    ),
                ),
                ("stop_requested", models.BooleanField(default=False)),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="children",
                        to="jobs.job",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["number"],
                        name="job_listed_all",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["kind", "number"],
                        name="job_listed_kind",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["status", "number"],
                        name="job_listed_status",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["kind", "status", "number"],
                        name="job_listed_kind_status",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["verdict", "status", "number"],
                        name="job_listed_verdict",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["verdict", "number"],
                        name="job_listed_verdict_all",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["score"],
                        name="job_listed_score",
                    ),
                    models.Index(
                        condition=models.Q(("browser_hash__isnull", False)),
                        fields=["browser_hash", "number"],
                        name="job_browser_hash",
                    ),
                    models.Index(
                        condition=models.Q(("client__isnull", False)),
                        fields=["client", "lane", "turn"],
                        name="job_client",
                    ),
                    models.Index(
                        condition=models.Q(("lane__isnull", False)),
                        fields=["lane", "turn", "number"],
                        name="job_lane",
                    ),
                    models.Index(
                        condition=models.Q(("lease_expires_at__isnull", False)),
                        fields=["lease_expires_at"],
                        name="job_lease_expires_at",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("slow_slot__isnull", False)),
                        fields=("slow_slot",),
                        name="job_slow_slot",
                    )
                ],
            },
        ),
    ]
