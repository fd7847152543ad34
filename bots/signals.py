"""How bots tell the apps above them what has happened."""

from django.dispatch import Signal

# Sent with `bot`, and `refs`, which maps each of its versions' old `ref` to the new, when it is renamed or deleted.
bot_renamed = Signal()
# Sent with `user`, `refs` and `entries`, a list to which is added an `EventEntry` for each unfinished event that
# the user may see and that holds one of those versions.
entries_sought = Signal()
