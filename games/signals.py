"""How tables and matches tell the apps above them what has happened."""

from django.dispatch import Signal

# Sent with `matches`, a list, once for each match, in the transaction that writes their scorecards.
# If a receiver raises, nothing is written and the scoring is tried again.
match_scored = Signal()
# Sent likewise, once every receiver of `match_scored` has run. It is for tables, which are locked after events.
score_taken = Signal()
# Sent with `table`, in the transaction that starts play at it.
table_started = Signal()
# Sent with `request` and `match`, as a stored match's replay is drawn. A receiver may answer with a panel, as
# HTML, to stand beside it.
replay_drawing = Signal()
# Sent with `user` and `match`, when an account asks for a private match that it has no seat in and no key to.
# A receiver answers True to let it in.
private_match_asked = Signal()
