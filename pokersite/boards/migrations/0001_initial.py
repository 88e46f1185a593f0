import django.db.models.deletion
from django.db import migrations, models

import pokersite.jobs.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        related_name="as_board",
                        serialize=False,
                        to="jobs.job",
                    ),
                ),
                ("board", pokersite.jobs.fields.DocumentField()),
                ("remaining", pokersite.jobs.fields.DocumentField()),
                ("points", pokersite.jobs.fields.DocumentField()),
                ("ace_low", models.BooleanField()),
                ("diagonals", models.BooleanField()),
                ("rearrange", models.BooleanField()),
                ("time_limit", models.FloatField()),
            ],
            bases=("jobs.job",),
        ),
    ]
