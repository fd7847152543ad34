"""Seasons and standings are the ladder's, since clubs have their own. The tables keep their names."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("bots", "0001_initial")]

    operations = [
        migrations.AlterModelTable("season", "bots_season"),
        migrations.AlterModelTable("standing", "bots_standing"),
        migrations.RenameModel("Season", "LadderSeason"),
        migrations.RenameModel("Standing", "LadderStanding"),
    ]
