from django.db import migrations, models

import pokersite.jobs.fields


class Migration(migrations.Migration):
    dependencies = [
        ("batches", "0003_extra_cells"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="columns",
            field=pokersite.jobs.fields.DocumentField(
                default=dict, help_text="The role that each header was given"
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="forfeits",
            field=models.PositiveIntegerField(
                default=0, help_text="They are among the invalid items"
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="group_by",
            field=models.TextField(default="", help_text="The extra column that standings go by"),
        ),
        migrations.AddField(
            model_name="batch",
            name="passed_over",
            field=pokersite.jobs.fields.DocumentField(
                default=list, help_text="The first lines that gave nothing"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="forfeit",
            field=pokersite.jobs.fields.DocumentField(
                help_text="The scoring of a game that was forfeited", null=True
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="typed",
            field=models.TextField(
                default="", help_text="An invalid item as it stands in the file"
            ),
        ),
    ]
