from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("core", "0001_take_over_shared_tables")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Allowance")])]
