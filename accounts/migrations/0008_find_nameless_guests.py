from typing import Any

from django.db import migrations


def find_nameless(apps: Any, schema_editor: Any) -> None:
    """Release 1.0 called someone Guest if it had not asked."""
    apps.get_model("accounts", "User").objects.filter(display_name="Guest").update(needs_name=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_ask_for_a_name")]

    operations = [migrations.RunPython(find_nameless)]
