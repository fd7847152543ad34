"""People and clubs, as subjects of reports."""

from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import limits
from accounts.models import Block, Club, Membership, Report, User
from accounts.moderation.kinds import Fact, Fields, SubjectKind, page_of, register
from accounts.services import names
from accounts.services.access import may_see
from accounts.signals import account_described, account_renamed, club_changed
from accounts.site_names import HIDDEN_PLAYER
from core.text import clean_name


def directors_of(club: Club) -> list[Fact]:
    """Who answers for a club and its events, each with a link to their page for moderators."""
    directors = club.memberships.filter(role=Membership.Role.DIRECTOR).select_related("user")
    return [Fact(_("Director"), one.user.name, page_of("user", one.user_id)) for one in directors]


@register
class UserKind(SubjectKind[User]):
    """An account or a guest."""

    name = "user"
    title = gettext_lazy("Person")
    model = User
    hiding = gettext_lazy(
        "Their name becomes “Hidden player” and a number, at tables and in all their results."
    )

    def label(self, subject: User) -> str:
        """The name that others see."""
        return subject.name

    def url(self, subject: User) -> str:
        """Their matches."""
        return subject.page_url

    def account(self, subject: User) -> User:
        """Themselves."""
        return subject

    def context(self, subject: User) -> list[Fact]:
        """Who they are, how others have found them, and what the other apps know."""
        facts = [
            Fact(_("Username"), subject.username),
            Fact(_("Joined"), date_format(subject.date_joined)),
            Fact(_("Reports so far"), str(Report.objects.filter(account=subject).count())),
            Fact(_("Blocked by"), str(Block.objects.filter(blocked=subject).count())),
        ]
        account_described.send(User, user=subject, facts=facts)
        return facts

    def renamed(self, subject: User, name: str) -> Fields:
        """A new display name, by the rules that hold for anyone."""
        name = clean_name(name, limits.NAME_LENGTH)
        if name == subject.display_name:
            return {}
        return {"display_name": name, "is_namesake": names.check_name(subject, name)}

    def hidden(self, subject: User) -> Fields:
        """A numbered name. The username goes too, since their page and their seats show it."""
        username = f"hidden-player-{subject.pk}"
        while User.objects.filter(username__iexact=username).exclude(pk=subject.pk).exists():
            username += "-x"
        return {
            "display_name": HIDDEN_PLAYER % {"number": subject.pk},
            "is_namesake": False,
            "username": username,
        }

    def change(self, subject: User, fields: Fields) -> None:
        """Have every app put the new name on what it has stored."""
        if "username" in fields:
            # The one that its owner chose is the one that they know.
            chosen = subject.former_username or subject.username
            if fields["username"] != chosen:
                names.refuse_taken_username(fields["username"], subject)
            fields = {**fields, "former_username": "" if fields["username"] == chosen else chosen}
        before = {subject.name, subject.display_name or subject.username}
        super().change(subject, fields)
        account_renamed.send(User, user=subject, before=before)


@register
class ClubKind(SubjectKind[Club]):
    """A club."""

    name = "club"
    title = gettext_lazy("Club")
    model = Club
    hiding = gettext_lazy(
        "It loses its name and description, and only its members can see it and its events."
    )

    def is_visible(self, request: HttpRequest, subject: Club) -> bool:
        """A private club can be reported by its members."""
        return may_see(request.user, subject)

    def context(self, subject: Club) -> list[Fact]:
        """What it says of itself, and who runs it."""
        return [
            Fact(_("About"), subject.about or "—"),
            Fact(_("Members"), str(subject.memberships.count())),
            *directors_of(subject),
        ]

    def renamed(self, subject: Club, name: str) -> Fields:
        """A new name."""
        return {"name": clean_name(name, limits.CLUB_NAME_LENGTH)}

    def hidden(self, subject: Club) -> Fields:
        """Private, nameless and locked."""
        return {"name": f"Hidden club {subject.pk}", "about": "", "is_public": False, "is_hidden": True}

    def change(self, subject: Club, fields: Fields) -> None:
        """Tell the pages of its events."""
        super().change(subject, fields)
        club_changed.send(Club, club=subject)
