"""Registering, and how a partner comes to join whoever did: by an invitation, or by a link."""

import secrets

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.access import directs, visible_clubs
from accounts.viewers import Viewer
from core.ratelimit import spend
from core.refusals import Conflict, Forbidden, NotFound, Refusal
from core.text import clean_name, searchable
from tournaments import limits
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.services import amending, audit, entering
from tournaments.services.access import find_entry
from tournaments.services.change import changing
from tournaments.services.entry_names import following_players
from tournaments.services.names import drop_unused
from tournaments.services.players import Awaited, Directory, Who, account_called

Status = Entry.Status


def register(
    user: User,
    tournament: Tournament,
    name: str,
    partner: str | None,
    address: str,
    sure: bool = True,
    by_link: bool = False,
) -> Entry:
    """Enters a person, or puts them on the waiting list if the event is full or has begun.

    A partner with an account is invited. With no partner named, the place is kept for whoever gets the link.
    Where people drop in, that takes `by_link`, since they may come alone; and a whole entry is checked in at once.
    Unless `sure`, a name that is in the event already is refused, with the code `already_entered`.
    """
    spend(f"register:{address}", limits.REGISTRATIONS_AN_HOUR, 3600)
    with changing(tournament.pk) as locked:
        if not locked.registration_open or locked.in_bracket:
            raise Forbidden(_("This event is not taking registrations. Ask its director."))
        invitation = _invitation_from(locked, user, partner or "")
        if invitation:
            fill_place(locked, invitation, user, user)
            return invitation
        waits = (
            entering.is_late(locked) or entering.places_left(locked, locked.capacity or limits.ENTRIES) <= 0
        )
        who: list[Who] = [user]
        if partner or (by_link if locked.format_class.drop_in else locked.players_per_entry > 1):
            who.append(_partner(locked, user, partner))
        unsaved = entering.build(locked, [(name, who)], Status.WAITING if waits else Status.REGISTERED)
        [(entry, players)] = unsaved
        # Whoever registers need not be a member, so is not told of the club's other people.
        entry.slips = [slip for slip in entry.slips if slip.code == "already_entered"]
        if entry.slips and not sure:
            raise Refusal(" ".join(slip.detail for slip in entry.slips), code="already_entered")
        if not (players[-1].user or players[-1].bot):
            entry.partner_key = secrets.token_urlsafe(12)
        entering.store(locked, user, unsaved, "wait_listed" if waits else "registered")
        _drop_in(locked, entry)
    return entry


def _drop_in(tournament: Tournament, entry: Entry) -> None:
    """Where people drop in, an entry that has all its players waits for nothing but a table."""
    is_whole = not entry.players.filter(replaced=False, is_awaited=True).exists()
    if tournament.format_class.drop_in and entry.status == Status.REGISTERED and is_whole:
        entry.status = Status.CHECKED_IN
        entry.save(update_fields=["status"])
        entering.join_play(tournament, [entry])


def _partner(tournament: Tournament, user: User, name: str | None) -> Who:
    if not name:
        return Awaited()
    account = Directory(tournament).account_meant_by(name)
    if account is None or account == user:
        return name
    is_username = not tournament.is_in_person and account == account_called(name)
    return Awaited(account, "" if is_username else clean_name(name, limits.PLAYER_NAME))


def _invitation_from(tournament: Tournament, user: User, partner: str) -> Entry | None:
    """Two who name each other have agreed."""
    for place in invitations_of(user).filter(entry__tournament=tournament):
        asker = place.entry.current_players[0]
        names = [asker.name, asker.user.username if asker.user else asker.name]
        if searchable(partner) in map(searchable, names):
            return place.entry
    return None


def invitations_of(user: Viewer) -> QuerySet[Player]:
    """The places that this account has been asked to take, and still could."""
    places = Player.objects.filter(invited=user.pk or 0, entry__tournament__club__in=visible_clubs(user))
    places = places.exclude(entry__status__in=Entry.GONE)
    return places.exclude(entry__tournament__status=Tournament.Status.FINISHED).select_related(
        "entry__tournament"
    )


def find_by_link(tournament: Tournament, key: str) -> Entry:
    """The entry whose partner's place this link still offers."""
    entry = tournament.entries.exclude(status__in=Entry.GONE).filter(partner_key=key).first() if key else None
    if entry is None or entry.appearances.exclude(pairing__status=Pairing.Status.DRAFT).exists():
        raise NotFound(_("This link no longer offers a place. It has been taken, or play has begun."))
    return entry


def join_by_link(user: User, tournament: Tournament, key: str, entry_id: int | None = None) -> Entry:
    """Whoever has the link takes the partner's place."""
    with changing(tournament.pk) as locked:
        entry = find_by_link(locked, key)
        if entry_id not in (None, entry.pk):
            raise NotFound(_("That key is another entry's."))
        fill_place(locked, entry, user, user)
    return entry


def accept(user: Viewer, tournament: Tournament, entry_id: int) -> Entry:
    """The invited partner agrees, or a director does for them."""
    with changing(tournament.pk) as locked:
        entry = find_entry(locked, entry_id)
        has_accepted = user.pk and not entry.awaited and entry.players.filter(user=user.pk).exists()
        if not has_accepted:
            place = _invited_place(user, locked, entry)
            assert place.invited
            fill_place(locked, entry, place.invited, user)
    return entry


def decline(user: Viewer, tournament: Tournament, entry_id: int) -> Entry:
    """The invited partner says no, or a director does for them. The place is then open to the entry's link."""
    with changing(tournament.pk) as locked:
        entry = find_entry(locked, entry_id)
        place = _invited_place(user, locked, entry)
        audit.note(locked, user, "declined", before=place.name, entry=entry.name)
        amending.reopen(place)
    return entry


def _invited_place(user: Viewer, tournament: Tournament, entry: Entry) -> Player:
    place = entry.awaited
    is_invited = place is not None and bool(user.pk) and place.invited_id == user.pk
    if not (is_invited or directs(user, tournament.club)):
        raise Forbidden(_("You have no invitation to this entry. It may have been taken back."))
    if place is None or place.invited is None or entry.status in Entry.GONE:
        raise Conflict(_("Nobody is invited to this entry."), code="not_invited")
    return place


def fill_place(tournament: Tournament, entry: Entry, partner: User, actor: Viewer) -> None:
    """Puts an account in the partner's place of an entry, in a locked event."""
    entering.require_not_over(tournament)
    old = entry.current_players[-1]
    before = entry.name
    new = Directory(tournament, [old]).player(partner)
    audit.note(tournament, actor, "partnered", before=old.name, after=new.name, entry=entry.name)
    with following_players(entry):
        amending.replace(tournament, entry, old, new)
    if entry.name != before:
        audit.note(tournament, actor, "renamed", before=before, entry=entry.name)
    drop_unused([old.person_id])
    _drop_in(tournament, entry)
    entry.slips = []
