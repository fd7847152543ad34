"""Who a name in an entry stands for: a person with or without an account, or a bot."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.access import may_see
from core.refusals import Refusal
from core.text import clean_name, spellings, tidy
from games.players import find_bot, names_a_bot
from tournaments import limits
from tournaments.models import Entry, Player, Tournament


def _account_called(name: str) -> User | None:
    found = (User.objects.filter(username__iexact=spelling).first() for spelling in spellings(name))
    return next(filter(None, found), None)


class Directory:
    """Turns the names given for an event into players, and lets no account in twice."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        members = User.objects.filter(memberships__club=tournament.club_id)
        self._members = {member.name.casefold(): member for member in members}
        self._members |= {member.username.casefold(): member for member in members}
        self._entered: set[int | None] = set(
            Player.objects.filter(entry__tournament=tournament, replaced=False)
            .exclude(entry__status=Entry.Status.WITHDRAWN)
            .values_list("user", flat=True)
        )

    def player(self, who: str | User) -> Player:
        """An unsaved player. In person, a name needs no account, but a club member's is linked to theirs."""
        if isinstance(who, User):
            return self._with_account(who)
        name = clean_name(who, limits.PLAYER_NAME)
        online = self.tournament.is_online
        if names_a_bot(name):
            if not online:
                raise Refusal(_("A bot cannot hold real cards. Bots play in online events."))
            bot = find_bot(tidy(who) if names_a_bot(tidy(who)) else name)
            return Player(name=bot.name, bot=bot.ref)
        written = [spelling.casefold() for spelling in spellings(who)]
        user = next((self._members[one] for one in written if one in self._members), None)
        if not online:
            linked = user if user and user.pk not in self._entered else None
            self._entered.add(linked.pk if linked else None)
            return Player(name=name, user=linked)
        user = _account_called(who) or user
        if user is None:
            message = _(
                "Online, each player needs an account, and none is called “%(name)s”. For a bot, write bot:greedy."
            )
            raise Refusal(message % {"name": name})
        return self._with_account(user)

    def players(self, names: Sequence[str | User]) -> list[Player]:
        """The unsaved players of one entry."""
        if len(names) != self.tournament.players_per_entry:
            raise Refusal(
                _("An entry in this event is one player.")
                if self.tournament.players_per_entry == 1
                else _("An entry is two players.")
            )
        return [self.player(name) for name in names]

    def _with_account(self, user: User) -> Player:
        if self.tournament.is_online and not may_see(user, self.tournament.club):
            message = _(
                "%(name)s is not a member of this private club, so could not find their table. Invite them first."
            )
            raise Refusal(message % {"name": user.name})
        if user.pk in self._entered:
            raise Refusal(_("%(name)s is in this event already.") % {"name": user.name})
        self._entered.add(user.pk)
        return Player(name=user.name[: limits.PLAYER_NAME], user=user)
