from django.db import migrations, models

import pokersite.jobs.fields
import pokersite.sharing.models


class Migration(migrations.Migration):
    dependencies = [
        ("batches", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="item",
            name="proven",
        ),
        migrations.RemoveField(
            model_name="item",
            name="submitted_score",
        ),
        migrations.AlterField(
            model_name="batch",
            name="item_kind",
            field=models.CharField(help_text="The plural of its items' kind", max_length=16),
        ),
        migrations.AlterField(
            model_name="item",
            name="id",
            field=models.CharField(
                default=pokersite.sharing.models.new_id, editable=False, max_length=16, unique=True
            ),
        ),
        migrations.AlterField(
            model_name="item",
            name="input",
            field=pokersite.jobs.fields.DocumentField(null=True),
        ),
    ]
