from django.db import migrations

from pokersite.jobs.migrations._inputs import gather_inputs

_FIELDS = ("board", "remaining", "points", "ace_low", "diagonals", "rearrange", "time_limit")


class Migration(migrations.Migration):
    dependencies = [("boards", "0001_initial"), ("jobs", "0002_input")]

    operations = [
        gather_inputs("boards", "Board", _FIELDS),
        migrations.DeleteModel("Board"),
        migrations.CreateModel("Board", [], options={"proxy": True}, bases=("jobs.job",)),
    ]
