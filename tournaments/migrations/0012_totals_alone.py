from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0011_seating_and_disqualifying"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="totals_only",
            field=models.BooleanField(default=False),
        ),
    ]
