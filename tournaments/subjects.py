"""Events and clubs' people, as subjects of reports."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.moderation.kinds import Fact, Fields, SubjectKind, missing, page_of, register
from accounts.services.access import may_see
from accounts.subjects import directors_of
from core.languages import listed
from core.text import clean_name, searchable
from games.models import Match, Table
from games.services.redacting import retitle
from tournaments import limits
from tournaments.models import Person, Tournament
from tournaments.services import hiding, locking
from tournaments.services.access import visible_tournaments
from tournaments.services.anonymity import rename_everywhere
from tournaments.services.people import may_see_people

LINES_SHOWN = 5
ENTRIES_SHOWN = 50


@register
class TournamentKind(SubjectKind[Tournament]):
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
            Fact(_("Entries"), listed(entries) or "—"),
        ]

    def renamed(self, subject: Tournament, name: str) -> Fields:
        """A new name."""
        return {"name": clean_name(name, limits.TOURNAMENT_NAME)}

    def hidden(self, subject: Tournament) -> Fields:
        """Its results stay, and play goes on for the club's members."""
        return {"name": f"Hidden event {subject.pk}", "place": "", "description": "", "is_hidden": True}

    def change(self, subject: Tournament, fields: Fields) -> None:
        """Tell its pages, and retitle its tables and matches, which are private while it is hidden."""
        before = subject.name
        super().change(subject, fields)
        locking.save(subject, advances=False)
        hiding.follow(subject)
        retitle(Table.objects.filter(pk__in=subject.pairings.values("table")), before, subject.name)
        cards = Match.objects.filter(pk__in=subject.pairings.values("match"), title=before)
        transaction.on_commit(lambda: cards.update(title=subject.name))


@register
class PersonKind(SubjectKind[Person]):
    """One of a club's people, whose name a director may have typed."""

    name = "person"
    title = gettext_lazy("Club player")
    model = Person
    hiding = gettext_lazy("Their name becomes “Hidden player” and a number, in all the club's events.")

    def find(self, subject_id: int, lock: bool = False) -> Person:
        """Someone who has been merged or made anonymous has no name of their own."""
        person = super().find(subject_id, lock)
        if person.is_anonymous or person.merged_into_id:
            raise missing()
        return person

    def is_visible(self, request: HttpRequest, subject: Person) -> bool:
        """To whoever can open their page, or an event of theirs."""
        if may_see(request.user, subject.club) and may_see_people(request.user, subject.club):
            return True
        return visible_tournaments(request.user).filter(entries__players__person=subject).exists()

    def bearer(self, subject: Person) -> User | None:
        """Their account, which does not answer for a name that a director typed."""
        return subject.user

    def context(self, subject: Person) -> list[Fact]:
        """Their club, who runs it, and their account if they have one."""
        facts = [
            Fact(_("Club"), subject.club.name, page_of("club", subject.club_id)),
            *directors_of(subject.club),
        ]
        if subject.user:
            facts.append(Fact(_("Account"), subject.user.name, page_of("user", subject.user.pk)))
        return facts

    def renamed(self, subject: Person, name: str) -> Fields:
        """A new name, without the note that told them from a namesake."""
        return {"name": clean_name(name, limits.PLAYER_NAME), "note": ""}

    def hidden(self, subject: Person) -> Fields:
        """A numbered name."""
        return {"name": f"Hidden player {subject.pk}", "note": ""}

    def change(self, subject: Person, fields: Fields) -> None:
        """Rewrite their entries, their seats and the events' logs."""
        wanted = {"name": subject.name, "note": subject.note, **fields}
        rename_everywhere(subject, Person(**wanted).label)
        super().change(subject, {**wanted, "search_key": searchable(Person(**wanted).label)})
