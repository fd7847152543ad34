"""Works out the likenesses of the names that are stored already. None is refused or changed."""

from typing import Any

from django.db import migrations

from accounts.likeness import likeness

BATCH = 500


def fill(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    everyone = list(users.only("username", "display_name"))
    for user in everyone:
        user.username_likeness = likeness(user.username)
        user.name_likeness = likeness(user.display_name or user.username)
    users.bulk_update(everyone, ["username_likeness", "name_likeness"], batch_size=BATCH)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_moderation")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
