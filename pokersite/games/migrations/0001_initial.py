import django.db.models.deletion
from django.db import migrations, models

import pokersite.jobs.fields
import pokersite.sharing.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0003_withheld_until"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                ("number", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "id",
                    models.CharField(
                        default=pokersite.sharing.models.new_id,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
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
                ("score", models.IntegerField(null=True)),
                ("verdict", models.CharField(max_length=8, null=True)),
                ("kind", models.CharField(editable=False, max_length=16)),
                ("title", models.CharField(blank=True, max_length=120)),
                ("listed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("withheld_until", models.DateTimeField(null=True)),
                ("owner_hash", models.CharField(default="", max_length=64)),
                ("browser_hash", models.CharField(max_length=64, null=True)),
                ("folded_title", models.TextField(default="", editable=False)),
                ("scoring", pokersite.jobs.fields.DocumentField()),
                ("seed", models.BigIntegerField()),
                (
                    "is_seed_given",
                    models.BooleanField(default=False, help_text="By the player, who so knows it"),
                ),
                ("cells", pokersite.jobs.fields.DocumentField(default=list)),
                (
                    "hinted_turn",
                    models.PositiveSmallIntegerField(
                        help_text="That of the latest hint", null=True
                    ),
                ),
                ("played_at", models.DateTimeField()),
                (
                    "client",
                    models.CharField(
                        help_text="Hashed, and only while playing", max_length=64, null=True
                    ),
                ),
                ("daily", models.DateField(null=True)),
                (
                    "is_first_try",
                    models.BooleanField(default=False, help_text="Of its browser at a daily deal"),
                ),
                (
                    "review",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                        to_field="id",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["number"],
                        name="game_listed_all",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["kind", "number"],
                        name="game_listed_kind",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["status", "number"],
                        name="game_listed_status",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["score"],
                        name="game_listed_score",
                    ),
                    models.Index(
                        condition=models.Q(("verdict__isnull", False)),
                        fields=["verdict", "number"],
                        name="game_verdict",
                    ),
                    models.Index(
                        condition=models.Q(("browser_hash__isnull", False)),
                        fields=["browser_hash", "number"],
                        name="game_browser_hash",
                    ),
                    models.Index(
                        condition=models.Q(("client__isnull", False)),
                        fields=["client", "played_at"],
                        name="game_client",
                    ),
                    models.Index(
                        condition=models.Q(("is_first_try", True)),
                        fields=["daily", "score"],
                        name="game_first_tries",
                    ),
                ],
            },
        ),
    ]
