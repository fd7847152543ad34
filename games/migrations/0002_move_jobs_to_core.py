from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("core", "0001_take_over_shared_tables")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *(migrations.DeleteModel(name) for name in ("Job", "Schedule", "Topic", "Uptime", "Worker")),
                migrations.RenameModel("Entry", "LogEntry"),
                migrations.AlterModelTable("LogEntry", "games_entry"),
                migrations.AlterModelOptions("LogEntry", {"verbose_name_plural": "log entries"}),
            ]
        )
    ]
