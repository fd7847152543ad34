from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_people_are_public"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="needs_name",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
