"""How the other apps take part in what happens to an account."""

from django.dispatch import Signal

# Sent with `user` and `export`, a dict to which each app adds its own JSON-ready keys.
account_exporting = Signal()
# Sent with `user`, in the transaction that deletes it. Results stay, with no name on them.
account_deleting = Signal()
# Sent with `user` and `before`, the ways in which their old name was written, as a moderator changes it.
account_renamed = Signal()
# Sent with `user`, in the transaction that suspends the account or lifts that. `user.is_active` says which.
suspension_changed = Signal()
# Sent with `blocker` and `blocked`, in the transaction that stores a new block.
person_blocked = Signal()
# Sent with `user` and `facts`, a list to which each app adds what a moderator should know of the account.
account_described = Signal()
# Sent with `club`, in the transaction in which a moderator renames it, hides it or undoes either.
club_changed = Signal()
