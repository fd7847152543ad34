"""Who a name in an entry stands for: one of the club's people, a new person, or a bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.access import may_see
from core.languages import listed
from core.refusals import Refusal
from core.text import clean_name, searchable, spellings, tidy
from games.players import find_bot, names_a_bot
from tournaments import limits
from tournaments.models import Entry, Person, PersonClaim, Player, Tournament
from tournaments.services.names import ClubPeople, is_spelled, save_new

# What stands for a partner whom nobody has named.
NOBODY_YET = "?"


@dataclass
class Awaited:
    """A partner's place that is kept for an invited account, or for whoever gets the entry's link."""

    invited: User | None = None
    # What was typed for them, unless it is their username online.
    # Their account's name would tell a stranger whose account a person has.
    name: str = ""


# A name as it was typed, an account, or a person. An unsaved person is someone new, whoever has their name.
Who = str | User | Person | Awaited


@dataclass
class Slip:
    """Something about a typed name that is allowed, but looks like a mistake."""

    code: str
    detail: str
    # The place in the entry, from 0, and the people who may have been meant.
    position: int = 0
    people: list[Person] = field(default_factory=list)

    @property
    def warning(self) -> dict[str, str]:
        """As the API gives it."""
        return {"code": self.code, "detail": self.detail}


def account_called(name: str) -> User | None:
    """The account with this username."""
    found = (User.objects.filter(username__iexact=spelling).first() for spelling in spellings(name))
    return next(filter(None, found), None)


class Directory:
    """Turns what is given for an event into unsaved players, and lets no person or account in twice."""

    def __init__(self, tournament: Tournament, without: Sequence[Player] = ()) -> None:
        """`without` are players who are about to leave the event."""
        self.tournament = tournament
        self.people = ClubPeople(tournament.club_id)
        # What looked wrong with the last entry's names.
        self.slips: list[Slip] = []
        self._accounts: set[int | None] = set()
        self._people: set[int | None] = set()
        # The entry in which each `searchable` name plays.
        self._entry_of: dict[str, str] = {}
        playing = Player.objects.filter(entry__tournament=tournament, replaced=False, is_awaited=False)
        playing = playing.exclude(entry__status=Entry.Status.WITHDRAWN).exclude(
            pk__in=[p.pk for p in without]
        )
        for user, person, name, entry in playing.filter(bot="").values_list(
            "user", "person", "person__name", "entry__name"
        ):
            self._accounts.add(user)
            self._people.add(person)
            self._entry_of[searchable(name or "")] = entry

    def players(self, names: Sequence[Who]) -> list[Player]:
        """The players of one entry. Its `slips` can then be read."""
        comes_alone = len(names) == 1 and self.tournament.format_class.drop_in
        if len(names) != self.tournament.players_per_entry and not comes_alone:
            raise Refusal(
                _("An entry in this event is one player.")
                if self.tournament.players_per_entry == 1
                else _("An entry is two players.")
            )
        self.slips = []
        players = [self.player(who, position) for position, who in enumerate(names)]
        for player in players:
            if player.person and not self._entry_of.get(searchable(player.person.name)):
                self._entry_of[searchable(player.person.name)] = " & ".join(one.name for one in players)
        return players

    def player(self, who: Who, position: int = 0) -> Player:
        """One player. In person, a name needs no account."""
        if isinstance(who, User):
            player = self._with_account(who, position)
        elif isinstance(who, Person):
            player = self._as_person(who)
        elif isinstance(who, Awaited):
            player = self._awaited(who)
        else:
            player = self._by_name(who, position)
        player.position = position
        if player.person:
            self._accounts.add(player.user_id)
            self._people.add(player.person.pk)
            self._entry_of.setdefault(searchable(player.person.name), "")
        return player

    def account_meant_by(self, name: str) -> User | None:
        """The account that entering this name would bring into the event."""
        if names_a_bot(name):
            return None
        if not self.tournament.is_in_person:
            return self._online_account(name)
        return self._in_person(name).user

    def is_in(self, person: Person) -> bool:
        """Whether this person, or their account, is in the event."""
        return bool(person.pk and person.pk in self._people) or self._is_entered(person.user)

    def has_free(self, name: str) -> bool:
        """Whether the club has someone of this name who is not in the event."""
        return bool(self.free_called(name))

    def free_called(self, name: str) -> list[Person]:
        """The club's people of this name who are not in the event."""
        return [person for person in self.people.called(name) if not self.is_in(person)]

    def require_free(self, user: User, name: str = "") -> None:
        """Refuses an account that is in the event, or could not open it. The refusal calls it `name`, if given."""
        name = name or user.name
        if not self.tournament.is_in_person and not may_see(user, self.tournament.club):
            message = _(
                "%(name)s is not a member of this private club, so could not find their table. Invite them first."
            )
            raise Refusal(message % {"name": name})
        own = self.people.by_account.get(user.pk)
        if self._is_entered(user) or (own and self.is_in(own)):
            raise Refusal(_("%(name)s is in this event already.") % {"name": name})

    def _is_entered(self, user: User | None) -> bool:
        return user is not None and user.pk in self._accounts

    @cached_property
    def _members(self) -> dict[str, User]:
        members = User.objects.filter(memberships__club=self.tournament.club_id)
        by_name = {member.name.casefold(): member for member in members}
        return by_name | {member.username.casefold(): member for member in members}

    @cached_property
    def _claims(self) -> list[PersonClaim]:
        return list(PersonClaim.objects.filter(person__club=self.tournament.club_id))

    def _member_called(self, name: str) -> User | None:
        written = [spelling.casefold() for spelling in spellings(name)]
        return next((self._members[one] for one in written if one in self._members), None)

    def _awaited(self, place: Awaited) -> Player:
        if place.invited is None:
            return Player(name=NOBODY_YET, is_awaited=True)
        self.require_free(place.invited, place.name)
        name = place.name or place.invited.name[: limits.PLAYER_NAME]
        return Player(name=name, is_awaited=True, invited=place.invited)

    def _by_name(self, typed: str, position: int) -> Player:
        name = clean_name(typed, limits.PLAYER_NAME)
        if names_a_bot(name):
            if self.tournament.is_in_person:
                raise Refusal(_("A bot cannot hold real cards. Bots play in online events."))
            bot = find_bot(tidy(typed) if names_a_bot(tidy(typed)) else name)
            if bot.uploaded and self.tournament.venue_rules.takes_bots:
                raise Refusal(
                    _(
                        "In a competition, an uploaded bot is sent by its author. Only built-in bots are added."
                    )
                )
            return Player(name=bot.name, bot=bot.ref)
        if not self.tournament.is_in_person:
            return self._with_account(self._online_account(typed), position)
        player = self._in_person(typed)
        self._look_for_slip(name, player, position)
        return player

    def _online_account(self, name: str) -> User:
        user = account_called(name) or self._member_called(name)
        user = user or next((person.user for person in self.people.called(name) if person.user), None)
        if user is None:
            message = _(
                "Online, each player needs an account, and none is called “%(name)s”. For a bot, write bot:greedy."
            )
            raise Refusal(message % {"name": clean_name(name, limits.PLAYER_NAME)})
        return user

    def _in_person(self, typed: str) -> Player:
        """A member of this name finds their table by their account, even before it is linked to the person."""
        name = clean_name(typed, limits.PLAYER_NAME)
        member = self._member_called(typed)
        own = self.people.by_account.get(member.pk) if member else None
        candidates = self.people.called(name) or ([own] if own else [])
        person = next((one for one in candidates if not self.is_in(one)), None)
        if own or self._is_entered(member):
            member = None
        if person is None:
            person = Person(club_id=self.tournament.club_id, name=name, user=member)
        elif member and not self._may_be(member, person):
            member = None
        return Player(name=person.label if person.note else name, person=person, user=person.user or member)

    def _as_person(self, person: Person) -> Player:
        if self.is_in(person):
            raise Refusal(_("%(name)s is in this event already.") % {"name": person.label}, code="duplicate")
        if not self.tournament.is_in_person:
            if person.user is None:
                message = _("Online, each player needs an account, and %(name)s is not linked to one.")
                raise Refusal(message % {"name": person.label})
            self.require_free(person.user)
        return Player(name=person.label, person=person, user=person.user)

    def _with_account(self, user: User, position: int) -> Player:
        """Someone who played here before they had an account goes on as the same person."""
        self.require_free(user)
        name = user.name[: limits.PLAYER_NAME]
        person = self.people.by_account.get(user.pk)
        if person is None:
            claimed = {claim.person_id for claim in self._claims if claim.user_id == user.pk}
            candidates = [one for one in self.people.everyone if one.pk in claimed] + self.people.called(name)
            free = (one for one in candidates if not self.is_in(one) and self._may_be(user, one))
            person = next(free, None) or Person(club_id=self.tournament.club_id, name=name, user=user)
        if not person.pk and self.tournament.is_in_person and searchable(name) in self._entry_of:
            self.slips.append(self._already_in(name, position))
        return Player(name=person.label if person.note else name, person=person, user=user)

    def _may_be(self, user: User, person: Person) -> bool:
        """A guest's account lasts as long as a browser's cookie, so next week's guest may be the same person."""
        if person.user and not person.user.is_guest:
            return False
        claims = [claim for claim in self._claims if claim.person_id == person.pk]
        own = next((claim for claim in claims if claim.user_id == user.pk), None)
        return not own.declined if own else all(claim.declined for claim in claims)

    def _look_for_slip(self, name: str, player: Player, position: int) -> None:
        assert player.person
        namesakes = self.people.called(name)
        free = self.free_called(name)
        if not free and (namesakes or searchable(name) in self._entry_of):
            self.slips.append(self._already_in(name, position))
        elif len(namesakes) > 1:
            detail = _("More than one person in this club is called %(name)s.") % {"name": name}
            self.slips.append(Slip("shared_name", detail, position, free))
        elif free and searchable(name) == searchable(free[0].name) and not is_spelled(free[0], name):
            self.slips.append(_near_slip(name, position, free))
        elif not player.person.pk:
            near = [person for person in self.people.near(name) if not self.is_in(person)]
            if near:
                self.slips.append(_near_slip(name, position, near))

    def _already_in(self, name: str, position: int) -> Slip:
        entry = self._entry_of.get(searchable(name))
        if entry and self.tournament.players_per_entry > 1:
            detail = _("%(name)s is in this event already, in “%(entry)s”.") % {"name": name, "entry": entry}
        else:
            detail = _("%(name)s is in this event already.") % {"name": name}
        return Slip("already_entered", detail, position)


def _near_slip(name: str, position: int, people: list[Person]) -> Slip:
    others = listed(person.label for person in people)
    detail = _("Is %(name)s the same person as %(others)s?") % {"name": name, "others": others}
    return Slip("near_match", detail, position, people)


def save_people(players: Sequence[Player]) -> None:
    """Stores the new people among these players. An account taken for a person's awaits a director's word."""
    save_new(player.person for player in players if player.person)
    PersonClaim.objects.bulk_create(
        [
            PersonClaim(person=player.person, user=player.user)
            for player in players
            if player.person
            and player.user
            and not player.user.is_guest
            and player.person.user != player.user
        ],
        ignore_conflicts=True,
    )


def people_with_ids(tournament: Tournament, ids: Sequence[int]) -> list[Person]:
    """These people of an event's club, in this order."""
    found = Person.objects.named().filter(club=tournament.club_id).select_related("user").in_bulk(ids)
    for wanted in ids:
        if wanted not in found:
            message = _("This club has no person %(id)d. They may have been merged or made anonymous.")
            raise Refusal(message % {"id": wanted}, code="unknown_person")
    return [found[wanted] for wanted in ids]
