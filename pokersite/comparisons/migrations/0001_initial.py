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
            name="Comparison",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        related_name="as_comparison",
                        serialize=False,
                        to="jobs.job",
                    ),
                ),
                ("user1", pokersite.jobs.fields.DocumentField()),
                ("user2", pokersite.jobs.fields.DocumentField()),
                ("rules", models.CharField(max_length=64)),
                ("dead", pokersite.jobs.fields.DocumentField()),
            ],
            bases=("jobs.job",),
        ),
    ]
