"""How bots tell the apps above them what has happened."""

from django.dispatch import Signal

# Sent with `bot`, and `refs`, which maps each of its versions' old `ref` to the new, when it is renamed or deleted.
bot_renamed = Signal()
