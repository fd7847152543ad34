"""These models move here from other apps. Their tables stay as they are."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("accounts", "0001_initial"), ("games", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Allowance",
                    fields=[
                        ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                        ("used", models.PositiveIntegerField(default=0)),
                        ("resets_at", models.DateTimeField(db_index=True)),
                    ],
                    options={
                        "db_table": "accounts_allowance",
                    },
                ),
                migrations.CreateModel(
                    name="Schedule",
                    fields=[
                        ("name", models.CharField(max_length=60, primary_key=True, serialize=False)),
                        ("due_at", models.DateTimeField()),
                    ],
                    options={
                        "db_table": "games_schedule",
                    },
                ),
                migrations.CreateModel(
                    name="Topic",
                    fields=[
                        ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                        ("changed_at", models.DateTimeField()),
                    ],
                    options={
                        "db_table": "games_topic",
                    },
                ),
                migrations.CreateModel(
                    name="Uptime",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("beat_at", models.DateTimeField()),
                        ("seconds_down", models.FloatField(default=0)),
                    ],
                    options={
                        "db_table": "games_uptime",
                    },
                ),
                migrations.CreateModel(
                    name="Worker",
                    fields=[
                        ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                        ("queues", models.CharField(max_length=60)),
                        ("seen_at", models.DateTimeField()),
                    ],
                    options={
                        "db_table": "games_worker",
                    },
                ),
                migrations.CreateModel(
                    name="Job",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("kind", models.CharField(max_length=60)),
                        ("key", models.CharField(max_length=200)),
                        ("queue", models.CharField(max_length=20)),
                        ("payload", models.JSONField(default=dict)),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("queued", "Queued"),
                                    ("running", "Running"),
                                    ("done", "Done"),
                                    ("failed", "Failed"),
                                ],
                                default="queued",
                                max_length=10,
                            ),
                        ),
                        ("attempts", models.PositiveIntegerField(default=0)),
                        ("due_at", models.DateTimeField()),
                        ("worker", models.CharField(blank=True, max_length=100)),
                        ("error", models.TextField(blank=True)),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("finished_at", models.DateTimeField(null=True)),
                    ],
                    options={
                        "db_table": "games_job",
                        "indexes": [
                            models.Index(fields=["status", "due_at"], name="games_job_status_e79242_idx")
                        ],
                        "constraints": [
                            models.UniqueConstraint(fields=("kind", "key"), name="one_job_a_key")
                        ],
                    },
                ),
            ]
        )
    ]
