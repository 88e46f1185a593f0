from django.db import migrations

import pokersite.jobs.fields


class Migration(migrations.Migration):
    dependencies = [("batches", "0002_shared_columns")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField("item", "extra"),
                migrations.AddField(
                    "item",
                    "extra_cells",
                    pokersite.jobs.fields.DocumentField(
                        db_column="extra", help_text="Pairs of a column's index and a text"
                    ),
                ),
            ]
        )
    ]
