from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("key_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("content_hash", models.CharField(max_length=64)),
                ("record_id", models.CharField(max_length=16)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
