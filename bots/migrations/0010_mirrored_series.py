from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bots", "0009_mend_pauses_and_archives")]

    operations = [
        migrations.AddField(
            model_name="series",
            name="mirrors",
            field=models.OneToOneField(
                null=True, on_delete=models.SET_NULL, related_name="+", to="bots.series"
            ),
        ),
    ]
