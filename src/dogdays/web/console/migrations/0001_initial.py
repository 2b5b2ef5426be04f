from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Mailing",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("claimed_at", models.DateTimeField()),
                ("done", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SetAside",
            fields=[
                ("item", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("mark", models.CharField(max_length=16)),
            ],
        ),
    ]
