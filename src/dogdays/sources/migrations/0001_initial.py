import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ClearedClause",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("sentence", models.TextField()),
                ("cleared_by", models.CharField(blank=True, max_length=150)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("at", models.DateTimeField()),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("consent", "Consent"),
                            ("withdrawal", "Withdrawal"),
                            ("personal-withdrawal", "Personal Withdrawal"),
                            ("objection", "Objection"),
                            ("purge", "Purge"),
                            ("lift", "Lift"),
                        ],
                        max_length=24,
                    ),
                ),
                ("site", models.CharField(db_index=True, max_length=255)),
                ("address", models.TextField()),
                ("lifts", models.UUIDField(null=True)),
                ("only", models.BooleanField(default=False)),
                ("personal", models.BooleanField(default=False)),
                ("given_by", models.CharField(blank=True, max_length=300)),
                ("given_on", models.DateField(null=True)),
                ("recorded_by", models.CharField(blank=True, max_length=150)),
                ("evidence", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Preview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField()),
                ("at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="RobotsFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.CharField(max_length=300, unique=True)),
                ("status", models.PositiveSmallIntegerField()),
                ("text", models.TextField(blank=True)),
                ("fetched_at", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(db_index=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("sites", models.PositiveIntegerField(default=0)),
                ("requests", models.PositiveIntegerField(default=0)),
                ("new", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                ("gone", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255, unique=True)),
                ("zone", models.CharField(default="UTC", max_length=64)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("free_at", models.FloatField(default=0)),
                ("retry_at", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "channel",
                    models.CharField(
                        choices=[("pages", "Pages"), ("feed", "Feed"), ("upload", "Upload")],
                        default="pages",
                        max_length=8,
                    ),
                ),
                ("url", models.TextField(null=True, unique=True)),
                ("name", models.CharField(max_length=200)),
                ("link", models.TextField()),
                ("link_site", models.CharField(db_index=True, max_length=255)),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Handed Over"), (1, "Club"), (2, "Portal")], default=1
                    ),
                ),
                ("named", models.BooleanField(default=False)),
                ("ranked", models.BooleanField(default=False)),
                ("operator_email", models.CharField(blank=True, db_index=True, max_length=254)),
                ("added_at", models.DateTimeField()),
                ("country", models.CharField(blank=True, max_length=2)),
                ("default_kind", models.CharField(blank=True, max_length=16)),
                ("default_club", models.CharField(blank=True, max_length=200)),
                ("default_town", models.CharField(blank=True, max_length=200)),
                ("recipe", models.TextField(blank=True)),
                ("render", models.BooleanField(default=False)),
                ("health", models.CharField(default="new", max_length=16)),
                ("reason", models.TextField(blank=True)),
                ("problems", models.JSONField(default=list)),
                ("found", models.PositiveIntegerField(default=0)),
                ("doubted", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("tried_at", models.DateTimeField(null=True)),
                ("confirmed_at", models.DateTimeField(null=True)),
                ("resting_until", models.DateTimeField(null=True)),
                ("settled", models.CharField(blank=True, max_length=32)),
                ("memory", models.TextField(blank=True)),
                ("terms_checked_at", models.DateTimeField(null=True)),
                ("hold_cause", models.CharField(blank=True, max_length=16)),
                ("hold_url", models.TextField(blank=True)),
                ("hold_sentence", models.TextField(blank=True)),
                ("hold_key", models.CharField(blank=True, db_index=True, max_length=64)),
                ("approved_layouts", models.JSONField(default=list)),
                ("doubtful_layouts", models.JSONField(default=list)),
                ("doubtful_listings", models.TextField(blank=True)),
                (
                    "site",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sources",
                        to="sources.site",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.FloatField(db_index=True)),
                ("site", models.CharField(db_index=True, max_length=255)),
                ("url", models.TextField()),
                ("status", models.PositiveSmallIntegerField(null=True)),
                ("row", models.PositiveSmallIntegerField()),
                ("evidence", models.TextField()),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sources.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reach",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("site", models.CharField(max_length=255)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reaches",
                        to="sources.source",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("site", "source"), name="one_reach_a_source")
                ],
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("summary", models.TextField()),
                ("listings", models.TextField()),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="sources.source",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("source", "key"), name="one_page_a_source")],
            },
        ),
    ]
