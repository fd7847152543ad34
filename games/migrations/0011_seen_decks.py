import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_language"),
        ("games", "0010_hosted_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeenDecks",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("last_table", models.PositiveBigIntegerField()),
            ],
            options={
                "verbose_name_plural": "seen decks",
            },
        ),
    ]
