import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tournaments.models.pairing
import tournaments.models.tournament


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=210)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "On the waiting list"),
                            ("registered", "Registered"),
                            ("checked_in", "Checked in"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("seed", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["seed", "id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=100)),
                ("bot", models.CharField(blank=True, max_length=100)),
                ("replaced", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournament_players",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("single_elimination", "Single elimination"),
                            ("double_elimination", "Double elimination"),
                            ("mixer", "Mixer"),
                        ],
                        max_length=20,
                        verbose_name="format",
                    ),
                ),
                (
                    "venue",
                    models.CharField(
                        choices=[("in_person", "In person"), ("online", "Online")],
                        default="in_person",
                        max_length=10,
                        verbose_name="venue",
                    ),
                ),
                (
                    "rounds",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="For a Swiss or a mixer. Left empty, it follows from the number of entries.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(512),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                ("rules", models.JSONField(blank=True, default=dict, verbose_name="house rules")),
                ("tiebreaks", models.JSONField(blank=True, default=list, verbose_name="tie-breaks")),
                (
                    "cut",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="How many go on to a knockout after a Swiss or a round robin.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(512),
                        ],
                        verbose_name="cut",
                    ),
                ),
                (
                    "cut_format",
                    models.CharField(
                        choices=[
                            ("single_elimination", "Single elimination"),
                            ("double_elimination", "Double elimination"),
                        ],
                        default="single_elimination",
                        max_length=20,
                        verbose_name="knockout after the cut",
                    ),
                ),
                ("third_place", models.BooleanField(default=False, verbose_name="third-place match")),
                (
                    "capacity",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Those who register once it is full join a waiting list.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(512),
                        ],
                        verbose_name="capacity",
                    ),
                ),
                (
                    "registration_open",
                    models.BooleanField(default=False, verbose_name="players may register themselves"),
                ),
                ("starts_at", models.DateTimeField(blank=True, null=True, verbose_name="starts at")),
                (
                    "round_minutes",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The round timer starts from this when a round is published.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes a round",
                    ),
                ),
                (
                    "no_show_minutes",
                    models.PositiveIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes before a no-show forfeits",
                    ),
                ),
                (
                    "turn_seconds",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The clock at online tables. Left empty, there is none.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="seconds a turn",
                    ),
                ),
                (
                    "bot_pace",
                    models.FloatField(
                        default=0,
                        help_text="In seconds, so that spectators can follow.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="pause between moves when only bots play",
                    ),
                ),
                (
                    "auto_advance",
                    models.BooleanField(
                        default=False,
                        help_text="An event of bots alone always does.",
                        verbose_name="draw each round as soon as the last one ends",
                    ),
                ),
                (
                    "seed",
                    models.PositiveIntegerField(
                        default=tournaments.models.tournament.new_seed,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(2147483647),
                        ],
                        verbose_name="random seed",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("registration", "Taking entries"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                        ],
                        default="registration",
                        max_length=12,
                    ),
                ),
                ("bracket_seeds", models.JSONField(blank=True, default=list)),
                ("usual_rounds", models.PositiveIntegerField(blank=True, null=True)),
                ("ended_early", models.BooleanField(default=False)),
                ("timer_ends_at", models.DateTimeField(blank=True, null=True)),
                ("timer_paused_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="accounts.club",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("knockout", models.BooleanField(default=False)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drawn_rounds",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table_number", models.PositiveIntegerField(blank=True, null=True)),
                ("slot", models.CharField(blank=True, max_length=10)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("waiting", "Waiting for earlier matches"),
                            ("ready", "Ready"),
                            ("playing", "Playing"),
                            ("reported", "Awaiting confirmation"),
                            ("disputed", "Disputed"),
                            ("scoring", "Being scored"),
                            ("finished", "Finished"),
                            ("bye", "Bye"),
                            ("skipped", "Not played"),
                        ],
                        max_length=10,
                    ),
                ),
                ("sides", models.JSONField(default=tournaments.models.pairing.two_sides)),
                ("lineup", models.JSONField(default=tournaments.models.pairing.two_sides)),
                ("flags", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "key",
                    models.CharField(default=tournaments.models.pairing.new_key, max_length=16, unique=True),
                ),
                ("card", models.JSONField(default=list)),
                ("reported_by", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("reported_from", models.CharField(blank=True, max_length=64)),
                ("dispute", models.CharField(blank=True, max_length=300)),
                ("origin", models.CharField(blank=True, db_index=True, max_length=60)),
                ("no_show_at", models.DateTimeField(blank=True, null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "Played"),
                            ("forfeit", "Forfeit"),
                            ("double_forfeit", "Double forfeit"),
                            ("bye", "Bye"),
                        ],
                        max_length=14,
                    ),
                ),
                ("totals", models.JSONField(blank=True, null=True)),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("absent", models.JSONField(default=list)),
                ("advancing", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "entered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.table",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.round",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="AuditLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action", models.CharField(max_length=20)),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="audit_lines",
                        to="tournaments.pairing",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit_lines",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_draw_a_round"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["tournament", "status"], name="tournaments_tournam_36438a_idx"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("no_show_at__isnull", False)),
                fields=["no_show_at"],
                name="pairing_no_show",
            ),
        ),
    ]
