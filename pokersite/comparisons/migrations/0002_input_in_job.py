from django.db import migrations

from pokersite.jobs.migrations._inputs import gather_inputs

_FIELDS = ("user1", "user2", "rules", "dead")


class Migration(migrations.Migration):
    dependencies = [("comparisons", "0001_initial"), ("jobs", "0002_input")]

    operations = [
        gather_inputs("comparisons", "Comparison", _FIELDS),
        migrations.DeleteModel("Comparison"),
        migrations.CreateModel("Comparison", [], options={"proxy": True}, bases=("jobs.job",)),
    ]
