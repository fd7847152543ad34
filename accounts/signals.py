"""How the other apps take part in exporting and deleting an account."""

from django.dispatch import Signal

# Sent with `user` and `export`, a dict to which each app adds its own JSON-ready keys.
account_exporting = Signal()
# Sent with `user`, in the transaction that deletes it. Results stay, with no name on them.
account_deleting = Signal()

# What stands in results for the name of a deleted account.
ANONYMOUS = "Former player"
