"""Drops what stages, options and side members have replaced."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_fill_stages_and_sides")]

    operations = [
        migrations.RemoveField(model_name="pairing", name="absent"),
        migrations.RemoveField(model_name="pairing", name="lineup"),
        migrations.RemoveField(model_name="pairing", name="sides"),
        migrations.RemoveField(model_name="tournament", name="bracket_seeds"),
        migrations.RemoveField(model_name="tournament", name="cut"),
        migrations.RemoveField(model_name="tournament", name="cut_format"),
        migrations.RemoveField(model_name="tournament", name="rounds"),
        migrations.RemoveField(model_name="tournament", name="third_place"),
        migrations.RemoveField(model_name="tournament", name="usual_rounds"),
        migrations.AlterField(
            model_name="pairing",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="pairings", to="tournaments.stage"
            ),
        ),
    ]
