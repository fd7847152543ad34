from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_luck")]

    operations = [
        migrations.AddField("table", "hosted", models.BooleanField(db_default=False, default=False)),
    ]
