from django.db import migrations, models

from pokersite.jobs.fields import DocumentField


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.AddField("job", "input", DocumentField(null=True)),
        migrations.AddField(
            "job",
            "share_done",
            models.FloatField(null=True, help_text="Of work that has no result until its end"),
        ),
        migrations.AlterField("job", "kind", models.CharField(editable=False, max_length=16)),
        migrations.AlterField("job", "verdict", models.CharField(max_length=8, null=True)),
    ]
