from functools import cache
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts.site_names import shown_name
from core.languages import in_english, listed
from core.stored_text import Phrases, retold
from tournaments.formats.state import MatchOutcome
from tournaments.models.pairing import Pairing
from tournaments.models.tournament import Tournament

# Lines are stored as an action and its details, so that each reader gets them in their own language.
SENTENCES = {
    "created": _("Created the tournament."),
    "imported": _("Imported it from a spreadsheet of past results."),
    "changed": _("Changed %(setting)s from %(before)s to %(after)s."),
    "ended_early": _("Ended the tournament early."),
    "finished": _("The tournament finished."),
    "resumed": _("The tournament is under way again."),
    "stalled": _("The event could not go on by itself. %(reason)s"),
    "entered": _("Entered %(entry)s."),
    "registered": _("Registered %(entry)s."),
    "wait_listed": _("Put %(entry)s on the waiting list."),
    "admitted": _("Gave %(entry)s a place from the waiting list."),
    "checked_in": _("Checked in %(entry)s."),
    "checked_out": _("Undid the check-in of %(entry)s."),
    "renamed": _("Renamed %(before)s to %(entry)s."),
    "removed": _("Removed %(entry)s."),
    "withdrew": _("Withdrew %(entry)s."),
    "disqualified": _("Disqualified %(entry)s."),
    "requalified": _("Undid the disqualification of %(entry)s."),
    "table_fixed": _("Changed the fixed table of %(entry)s from %(before)s to %(after)s."),
    "kept_apart": _("Changed the label that keeps %(entry)s apart from %(before)s to %(after)s."),
    "offered": _("%(match)s: %(entry)s offered to play now."),
    "table_opened": _("%(match)s: opened the table."),
    "reinstated": _("Reinstated %(entry)s."),
    "replaced": _("Replaced %(before)s with %(after)s in %(entry)s."),
    "respelled": _("Corrected the name %(before)s to %(after)s in %(entry)s."),
    "partnered": _("%(after)s took the partner's place in %(entry)s."),
    "declined": _("%(before)s will not be the partner in %(entry)s."),
    "bot_sent": _("Sent a bot for %(entry)s."),
    "bot_passed": _("The bot of %(entry)s passed its check."),
    "bot_rejected": _("The bot of %(entry)s did not pass its check."),
    "bot_deleted": _("The bot of %(entry)s was deleted by its author."),
    "sources_read": _("Began to read the entrants' sources."),
    "series": _("%(match)s: the series ended %(card)s."),
    "seeded": _("Changed the seeding."),
    "drafted": _("Drafted round %(round)s."),
    "published": _("Published round %(round)s."),
    "discarded": _("Took back round %(round)s."),
    "swapped": _("Swapped %(entry)s and %(other)s in round %(round)s."),
    "table_added": _("%(match)s: added the table."),
    "card_saved": _("%(match)s: wrote %(card)s on the sheet."),
    "reported": _("%(match)s: %(entry)s reported %(card)s."),
    "confirmed": _("%(match)s: %(entry)s confirmed %(card)s."),
    "disputed": _("%(match)s: %(entry)s disputed %(card)s. %(reason)s"),
    "result": _("%(match)s: entered %(card)s."),
    "corrected": _("%(match)s: corrected %(before)s to %(card)s."),
    "scored": _("%(match)s: scored as %(card)s."),
    "forfeit": _("%(match)s: %(entry)s forfeited."),
    "no_show": _("%(match)s: %(entry)s did not come in time."),
    "double_forfeit": _("%(match)s: both sides forfeited."),
    "abandoned": _("%(match)s: the match was abandoned."),
    "cleared": _("%(match)s: cleared the result %(before)s."),
    "kept": _("%(match)s: kept the later matches as they stood."),
    "replay": _("%(match)s: redrawn, setting aside %(before)s."),
    "announced": _("Announced “%(text)s”."),
    "unannounced": _("Took down the announcement “%(text)s”."),
    "stood_in": _("%(match)s: a stand-in started for %(player)s, who had not sat down."),
    "table_paused": _("%(match)s: paused play."),
    "table_unpaused": _("%(match)s: let play go on."),
    "tables_paused": _("Paused all the tables."),
    "tables_unpaused": _("Let all the tables go on."),
    "table_time": _("%(match)s: added %(seconds)s seconds."),
    "seat_time": _("%(match)s: added %(seconds)s seconds for %(player)s."),
    "tables_time": _("Added %(seconds)s seconds at all the tables."),
    "table_told": _("%(match)s: said “%(message)s”"),
    "tables_told": _("Said to all the tables: “%(message)s”"),
    "substituted": _("%(match)s: put %(after)s in the seat of %(player)s."),
    "awarded": _("%(match)s: awarded the match to %(entry)s. %(reason)s"),
    "self_started": _("The event started by itself."),
    "not_started": _("The event could not start by itself. %(reason)s"),
    "took_break": _("%(entry)s took a break."),
    "went_away": _("%(entry)s had gone from their table, and is on a break."),
    "called_off": _("%(match)s: called off before it began."),
    "featured": _("%(match)s: featured in the broadcast."),
    "unfeatured": _("Let the broadcast follow the closest match."),
    "timer_started": _("Started the timer."),
    "timer_paused": _("Paused the timer."),
    "timer_moved": _("Moved the timer by %(minutes)s minutes."),
    "timer_cleared": _("Cleared the timer."),
}
TOTALS_ONLY = gettext_noop("%(totals)s (totals only)")
# The lines whose `before` is a result, and those whose `reason` is the site's and not a person's.
RESULT_CHANGES = ("result", "corrected", "cleared", "replay")
FAILURES = ("stalled", "not_started")
# The settings whose values are a director's own words.
FREE_SETTINGS = ("name", "place", "description")


@cache
def _results() -> Phrases:
    with in_english():
        return Phrases(TOTALS_ONLY, *map(str, MatchOutcome.labels))


def shown_result(text: str) -> str:
    """A card or an outcome as the log stores it, in the reader's language."""
    return _results().translate(text)


def _shown_details(action: str, stored: dict[str, Any]) -> dict[str, Any]:
    """The details that hold the site's own words are stored in English."""
    details = dict(stored)
    if "card" in details:
        details["card"] = shown_result(details["card"])
    if "entry" in details:
        details["entry"] = shown_name(details["entry"])
    if action in RESULT_CHANGES and "before" in details:
        details["before"] = shown_result(details["before"])
    if action in FAILURES:
        details["reason"] = retold(details["reason"])
    if action == "changed":
        details["setting"] = gettext(stored["setting"])
        for key in () if stored["setting"] in FREE_SETTINGS else ("before", "after"):
            details[key] = listed(gettext(label) for label in str(stored[key]).split(", ") if label)
    return details


class AuditLine(models.Model):
    """One thing that happened in an event, and who did it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="audit_lines")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, blank=True, related_name="audit_lines")
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    action = models.CharField(max_length=20)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """The line as a sentence, in the reader's language."""
        details = _shown_details(self.action, self.details)
        if "sides" in details:
            details["match"] = gettext("Round %(round)s, %(first)s against %(second)s") % {
                "round": details["round"],
                "first": shown_name(details["sides"][0]),
                "second": shown_name(details["sides"][1]),
            }
        return (SENTENCES[self.action] % details).strip()

    @property
    def actor_name(self) -> str:
        """Who did it. A score sheet is written on with no account."""
        if self.actor:
            return self.actor.name
        if self.action in ("card_saved", "reported", "confirmed", "disputed"):
            return gettext("Table sheet")
        return "—"
