from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bots", "0010_mirrored_series")]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="former_name",
            field=models.CharField(blank=True, db_default="", max_length=32),
        ),
        migrations.AddField(
            model_name="bot",
            name="rename_is_news",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
