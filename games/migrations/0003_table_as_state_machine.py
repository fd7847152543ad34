from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_move_jobs_to_core")]

    operations = [
        migrations.AddField("table", "bot_job", models.CharField(blank=True, max_length=30)),
        migrations.AddField("table", "last_chat", models.PositiveBigIntegerField(default=0)),
        migrations.AddField(
            "table",
            "due_for",
            models.CharField(
                choices=[("tick", "Tick"), ("bot", "Bot"), ("unattended", "Unattended Bot")],
                default="tick",
                max_length=10,
            ),
        ),
    ]
