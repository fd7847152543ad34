"""What a match's card or sheet says when the match changes while it is open."""

from typing import Any

from django.utils.translation import gettext as _

from core.direction import apart, names_apart
from tournaments.models import Entry, Pairing
from tournaments.models.audit import shown_result
from tournaments.services import audit

Status = Pairing.Status


def news_of(pairing: Pairing) -> dict[str, Any]:
    """How the match stands, in words. The page shows `text` whenever `gist` changes."""
    names = [apart(name or _("Not yet known")) for name in pairing.names]
    is_upset = pairing.status in (Status.DISPUTED, Status.SKIPPED)
    return {
        "sides": _("%(first)s against %(second)s") % {"first": names[0], "second": names[1]},
        # A card that is confirmed or scored as it stood is no news.
        "gist": [pairing.card, pairing.absent, pairing.status == Status.READY, is_upset],
        "text": names_apart(_how_it_stands(pairing), pairing.names),
    }


def _how_it_stands(pairing: Pairing) -> str:
    absent = [entry for side in pairing.entries for entry in side if entry.pk in pairing.absent]
    words = {"card": shown_result(audit.result_text(pairing))}
    if absent:
        return " ".join(map(_forfeit_of, absent))
    if pairing.status == Status.REPORTED and pairing.reported_by is not None:
        return _("%(side)s have sent in %(card)s.") % {**words, "side": pairing.names[pairing.reported_by]}
    if pairing.status == Status.DISPUTED:
        return _("The card %(card)s is disputed.") % words
    if pairing.status in (Status.SCORING, Status.FINISHED):
        return _("The result is now %(card)s.") % words
    if pairing.status == Status.SKIPPED:
        return _("This match will not be played.")
    if pairing.card:
        return _("The sheet now reads %(card)s.") % words
    return _("This match has no result now, and is to be played.")


def _forfeit_of(entry: Entry) -> str:
    if entry.status in Entry.GONE:
        text = _("%(entry)s is out of the event, and has forfeited this match.")
    else:
        text = _("%(entry)s has forfeited this match.")
    return text % {"entry": entry.name}
