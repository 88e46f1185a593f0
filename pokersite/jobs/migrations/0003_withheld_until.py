from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_input"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="withheld_until",
            field=models.DateTimeField(null=True),
        ),
    ]
