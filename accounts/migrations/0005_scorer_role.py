from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_fill_likenesses"),
    ]

    operations = [
        migrations.AlterField(
            model_name="invitation",
            name="role",
            field=models.CharField(
                choices=[("director", "Director"), ("scorer", "Scorer"), ("member", "Member")],
                default="member",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="membership",
            name="role",
            field=models.CharField(
                choices=[("director", "Director"), ("scorer", "Scorer"), ("member", "Member")],
                default="member",
                max_length=10,
            ),
        ),
    ]
