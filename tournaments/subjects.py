"""Events, as subjects of reports."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.moderation.kinds import Fact, Fields, Kind, page_of, register
from accounts.subjects import directors_of
from core.text import clean_name
from games.models import Match, Table
from games.services.redacting import retitle
from tournaments import limits
from tournaments.models import Tournament
from tournaments.services import locking
from tournaments.services.access import visible_tournaments

LINES_SHOWN = 5
ENTRIES_SHOWN = 50


@register
class TournamentKind(Kind[Tournament]):
    """An event."""

    name = "tournament"
    title = gettext_lazy("Event")
    model = Tournament
    hiding = gettext_lazy(
        "It loses its name, place and description, and only its club's members can open it."
    )

    def is_visible(self, request: HttpRequest, subject: Tournament) -> bool:
        """As its pages are."""
        return visible_tournaments(request.user).filter(pk=subject.pk).exists()

    def context(self, subject: Tournament) -> list[Fact]:
        """What its directors have written, and who they are."""
        entries = subject.entries.values_list("name", flat=True)[:ENTRIES_SHOWN]
        return [
            Fact(_("Club"), subject.club.name, page_of("club", subject.club_id)),
            *directors_of(subject.club),
            Fact(_("Place"), subject.place or "—"),
            Fact(_("Description"), subject.description or "—"),
            *(Fact(_("Announced"), one.text) for one in subject.announcements.order_by("-pk")[:LINES_SHOWN]),
            Fact(_("Entries"), ", ".join(entries) or "—"),
        ]

    def renamed(self, subject: Tournament, name: str) -> Fields:
        """A new name."""
        return {"name": clean_name(name, limits.TOURNAMENT_NAME)}

    def hidden(self, subject: Tournament) -> Fields:
        """Its results stay, and play goes on for the club's members."""
        return {"name": f"Hidden event {subject.pk}", "place": "", "description": "", "is_hidden": True}

    def change(self, subject: Tournament, fields: Fields) -> None:
        """Tell its pages, and retitle its tables and matches."""
        before = subject.name
        super().change(subject, fields)
        locking.save(subject, advances=False)
        retitle(Table.objects.filter(pk__in=subject.pairings.values("table")), before, subject.name)
        cards = Match.objects.filter(pk__in=subject.pairings.values("match"), title=before)
        transaction.on_commit(lambda: cards.update(title=subject.name))
