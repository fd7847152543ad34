import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.CharField(max_length=120, unique=True)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("rules", models.JSONField(default=dict)),
                ("players", models.JSONField(default=list)),
                ("packed_record", models.BinaryField(null=True)),
                ("private", models.BooleanField(default=False)),
                ("key", models.CharField(blank=True, max_length=32)),
                ("stopped", models.JSONField(null=True)),
                ("deals", models.JSONField(default=list)),
                ("totals", models.JSONField(null=True)),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("review", models.JSONField(null=True)),
                ("finished_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("scored_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("name", models.CharField(max_length=60, primary_key=True, serialize=False)),
                ("due_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("changed_at", models.DateTimeField()),
            ],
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
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("queues", models.CharField(max_length=60)),
                ("seen_at", models.DateTimeField()),
            ],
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
                "indexes": [models.Index(fields=["status", "due_at"], name="games_job_status_e79242_idx")],
                "constraints": [models.UniqueConstraint(fields=("kind", "key"), name="one_job_a_key")],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("playing", "Playing"), ("finished", "Finished")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("seq", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("rules", models.JSONField(default=dict)),
                ("pace", models.FloatField(default=1)),
                ("clock_turn", models.PositiveIntegerField(null=True)),
                ("clock_bank", models.PositiveIntegerField(default=0)),
                ("private", models.BooleanField(default=False)),
                ("key", models.CharField(blank=True, max_length=32)),
                ("tournament", models.BooleanField(default=False)),
                ("event_url", models.CharField(blank=True, max_length=200)),
                ("lesson", models.BooleanField(default=False)),
                ("tie_break", models.BooleanField(default=False)),
                ("open_hands", models.BooleanField(default=False)),
                ("fixed_deals", models.JSONField(default=list)),
                ("deal", models.PositiveSmallIntegerField(default=0)),
                ("sheet", models.JSONField(default=list)),
                ("summary", models.JSONField(null=True)),
                ("result", models.JSONField(null=True)),
                ("next_secret", models.CharField(max_length=64)),
                ("watchers", models.PositiveIntegerField(default=0)),
                ("waiting_since", models.DateTimeField(null=True)),
                ("turn_started_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("seen_at", models.DateTimeField()),
                (
                    "maker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="table",
                        to="games.match",
                    ),
                ),
                (
                    "next_table",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=150)),
                ("bot", models.CharField(blank=True, max_length=100)),
                ("uploaded", models.BooleanField(default=False)),
                ("joined", models.BooleanField(default=False)),
                ("present", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField(null=True)),
                ("in_browser", models.BooleanField(default=False)),
                (
                    "stand_in",
                    models.CharField(
                        blank=True,
                        choices=[("timeout", "Timeout"), ("absent", "Absent"), ("left", "Left")],
                        max_length=10,
                    ),
                ),
                ("bank", models.FloatField(default=0)),
                ("ready", models.BooleanField(default=False)),
                ("shuffle_value", models.CharField(blank=True, max_length=64)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="table_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("deal", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("deal", "Deal"), ("move", "Move"), ("stop", "Stop"), ("score", "Score")],
                        max_length=10,
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("move_id", models.CharField(blank=True, max_length=64)),
                ("data", models.JSONField(default=dict)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Crowd",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("process", models.CharField(max_length=32)),
                ("watchers", models.PositiveIntegerField()),
                ("seen_at", models.DateTimeField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crowds",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("text", models.CharField(blank=True, max_length=300)),
                ("preset", models.CharField(blank=True, max_length=20)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="games.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MatchSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("private", models.BooleanField(default=False)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("drawn", "Drawn"),
                            ("abandoned", "Abandoned"),
                        ],
                        max_length=10,
                    ),
                ),
                ("points", models.PositiveIntegerField(default=0)),
                ("points_against", models.PositiveIntegerField(default=0)),
                ("deals", models.PositiveSmallIntegerField(default=0)),
                ("outs", models.PositiveSmallIntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="match_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["user", "-match"], name="games_match_user_id_218b2c_idx")],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "seat"), name="one_account_a_match_seat")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "-id"], name="games_table_status_288144_idx"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="tables_due"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("present", True)), fields=["seen_at"], name="seats_present"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_seat_a_number"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("table", "seq"), name="one_entry_a_seq"),
        ),
        migrations.AddConstraint(
            model_name="crowd",
            constraint=models.UniqueConstraint(fields=("table", "process"), name="one_crowd_a_process"),
        ),
    ]
