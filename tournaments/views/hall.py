"""What an event's live pages start from: the event as all its readers see it, and who they are to it."""

from datetime import tzinfo
from functools import cached_property
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Membership
from accounts.services.access import SCORING_ROLES
from core.live import LiveView, Personal, Region, Shared, Subject
from core.refusals import NotFound
from tournaments.models import Pairing, Tournament
from tournaments.reading import Event
from tournaments.services.access import find_tournament
from tournaments.services.online import tables_awaiting
from tournaments.views.whereabouts import Whereabouts


class Hall(Subject):
    """One event. Each part is read once, for all the readers of all its pages."""

    @classmethod
    def topic_of(cls, id: int) -> str:
        """The event's own."""
        return Tournament(pk=id).topic

    @cached_property
    def tournament(self) -> Tournament:
        """The event, whoever may see it."""
        tournament = Tournament.objects.filter(pk=self.id).select_related("club").first()
        if tournament is None:
            raise NotFound(_("There is no such tournament."))
        return tournament

    @property
    def zone(self) -> tzinfo:
        """The club's."""
        return self.tournament.club.zone

    @cached_property
    def event(self) -> Event:
        """Its entries, rounds and pairings."""
        return Event(self.tournament)

    @cached_property
    def current(self) -> list[Pairing]:
        """What is being played."""
        return self.event.current()

    @cached_property
    def fixtures(self) -> dict[int, list[tuple[Pairing, int]]]:
        """Each entry's matches that are played in any order, and its side in each."""
        stages = [stage for stage in self.event.snapshot.stages if stage.format_class.any_order]
        by_entry: dict[int, list[tuple[Pairing, int]]] = {}
        for fixture in sorted(self.event.pairings(stage__in=stages), key=lambda fixture: fixture.pk):
            for team, [entry] in enumerate(fixture.sides):
                by_entry.setdefault(entry, []).append((fixture, team))
        return by_entry

    @cached_property
    def standings(self) -> list[dict[str, Any]]:
        """The rows of the standings."""
        return self.event.standings()

    @cached_property
    def podium(self) -> list[dict[str, Any]]:
        """The first places, once it is over."""
        return self.event.podium()

    @cached_property
    def whereabouts(self) -> Whereabouts:
        """Where each entry sits."""
        return Whereabouts(self.event, self.current)

    @cached_property
    def roles(self) -> dict[int | None, str]:
        """The role of each reader who is in the club."""
        members = Membership.objects.filter(club=self.tournament.club_id, user__in=self.user_ids)
        return dict(members.values_list("user", "role"))

    @cached_property
    def awaiting(self) -> dict[int | None, str]:
        """The address of the table that is waiting for each reader who has one."""
        return tables_awaiting(self.user_ids, self.tournament)

    @cached_property
    def _followed(self) -> dict[int, Pairing]:
        ids = {getattr(reader, "pairing_id", None) for reader in self.readers} - {None}
        return {pairing.pk: pairing for pairing in self.event.pairings(pk__in=ids)}

    def fingerprint_of(self, pairing_id: int) -> object:
        """What changes when the page or sheet of a match does. Its reader has a `pairing_id`."""
        pairing = self._followed.get(pairing_id)
        if pairing is None:
            return None
        links = (pairing.table_number, pairing.table_id, pairing.replay_url)
        return pairing.version, pairing.status, pairing.names, pairing.series, links, self.tournament.status


def _heading(hall: Hall, **variant: str) -> dict[str, Any]:
    return {"tournament": hall.tournament}


def announcements_region(tab: str = "") -> Shared:
    """The event's announcements. On the desk's tab, each can be taken down."""
    return Shared("tournaments/regions/announcements.html", _heading, tab="desk" if tab == "desk" else "")


def about_region() -> Shared:
    """The event's time, place and description."""
    return Shared("tournaments/regions/about.html", _heading)


class EventView(LiveView[Hall]):
    """A live page of an event, for whoever may see its club."""

    subject_class = Hall
    tab = "overview"
    # On a page for watching, even a director is taken to their own table when it is waiting.
    for_watching = True

    def subject_id(self) -> int:
        """The event in the route."""
        return find_tournament(self.request.user, self.kwargs["tournament_id"]).pk

    def check(self) -> None:
        """A club may have become private since the page was opened, or its reader have been removed."""
        tournament = self.subject.tournament
        is_open = tournament.club.is_public and not tournament.is_hidden
        if not (is_open or self.request.user.pk in self.subject.roles):
            raise NotFound(_("There is no such tournament, or its club is private."))

    @property
    def directs(self) -> bool:
        """Whether this reader is a director of the club."""
        return self.subject.roles.get(self.request.user.pk) == Membership.Role.DIRECTOR

    @property
    def scores(self) -> bool:
        """Whether this reader may enter results."""
        return self.subject.roles.get(self.request.user.pk) in SCORING_ROLES

    @property
    def awaiting(self) -> str:
        """The address of the table that is waiting for this reader, if there is one."""
        return self.subject.awaiting.get(self.request.user.pk, "")

    @property
    def is_called_away(self) -> bool:
        """True if this reader is to be taken to their table. One who may be directing is only told."""
        return bool(self.awaiting) and (self.for_watching or not self.directs)

    def regions(self) -> list[Region]:
        """The event's name, status and announcements, and what takes this reader to their table."""
        return [
            Shared("tournaments/regions/name.html", _heading),
            announcements_region(self.tab),
            Personal("tournaments/regions/awaiting.html", go=self.awaiting if self.is_called_away else ""),
        ]

    def get_context_data(self) -> dict[str, Any]:
        """What tournaments/base.html needs."""
        return {
            "tournament": self.subject.tournament,
            "tab": self.tab,
            "directs": self.directs,
            "scores": self.scores,
        }

    def show(self, **context: Any) -> HttpResponse:
        """The page, in the club's time zone, unless its reader is wanted at a table."""
        if self.is_called_away:
            return redirect(self.awaiting)
        self.template_name = self.subject.tournament.venue_rules.page(self.template_name)
        with timezone.override(self.subject.zone):
            return super().show(**context)
