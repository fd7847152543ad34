"""Renaming an entry, and changing who is in it. What has been played is never rewritten."""

from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from core.refusals import Refusal
from core.text import clean_name, searchable, spellings
from tournaments import limits
from tournaments.models import Entry, Pairing, Person, Player, Tournament
from tournaments.services import audit, drawing, outcomes, sides
from tournaments.services.access import find_entry
from tournaments.services.change import directing
from tournaments.services.entry_names import call_after_players, following_players, is_called_after_players
from tournaments.services.names import drop_unused
from tournaments.services.players import NOBODY_YET, Directory, Who, save_people
from tournaments.services.snapshot import Snapshot


def open_matches(tournament: Tournament, entry: Entry) -> list[Pairing]:
    """An entry's matches that have no accepted result."""
    to_come = tournament.pairings.filter(status__in=[*Pairing.OPEN, Pairing.Status.WAITING])
    return list(to_come.filter(pk__in=entry.appearances.values("pairing")).select_related("round"))


def is_unchanged(player: Player, wanted: Who) -> bool:
    """Whether what was given for a place is who has it."""
    if isinstance(wanted, str):
        return not {player.name, player.written}.isdisjoint(spellings(wanted))
    return isinstance(wanted, Person) and bool(wanted.pk) and wanted.pk == player.person_id


def amend(
    user: Viewer,
    tournament: Tournament,
    entry_id: int,
    name: str | None,
    players: Sequence[Who] | None,
    respell: bool = False,
) -> Entry:
    """Renames it, or replaces a player from its next unplayed match on.

    With an empty name it is called after its players. `respell` says that they are the same people as before.
    """
    with directing(user, tournament) as locked:
        entry = find_entry(locked, entry_id)
        entry.slips = []
        before = entry.name
        follows_players = name == "" or is_called_after_players(entry)
        if respell and not locked.is_in_person:
            raise Refusal(_("Online, a player's name comes from their account."))
        if players is not None:
            _change_players(locked, entry, players, respell, user)
        if name and before not in spellings(name):
            entry.name = clean_name(name, limits.ENTRY_NAME)
            if locked.entries.exclude(pk=entry.pk).filter(name__iexact=entry.name).exists():
                message = _("There is already an entry called “%(name)s”.")
                raise Refusal(message % {"name": entry.name}, code="duplicate")
            entry.save()
        elif follows_players:
            call_after_players(entry)
        if entry.name != before:
            audit.note(locked, user, "renamed", before=before, entry=entry.name)
    return entry


def _change_players(
    tournament: Tournament, entry: Entry, wanted: Sequence[Who], respell: bool, actor: Viewer
) -> None:
    current = entry.current_players
    if len(wanted) != len(current):
        raise Refusal(_("Give each player of the entry."))
    changes = [(old, who) for old, who in zip(current, wanted, strict=True) if not is_unchanged(old, who)]
    if changes and tournament.venue_rules.takes_bots:
        raise Refusal(_("In a competition, an entry is its author's. Withdraw it, and add another."))
    leaving = [old.person_id for old, _who in changes]
    directory = Directory(tournament, [old for old, _who in changes])
    for old, who in changes:
        new = directory.player(who, old.position)
        is_respelled = respell and not old.is_awaited
        action = "respelled" if is_respelled else "replaced"
        audit.note(tournament, actor, action, before=old.name, after=new.name, entry=entry.name)
        if is_respelled:
            _respell(old, new)
        else:
            replace(tournament, entry, old, new)
    entry.slips = directory.slips
    drop_unused(leaving)


def _respell(old: Player, new: Player) -> None:
    """A name that is nobody else's corrects the person too, unless they have other events under the old one."""
    person = old.person
    assert person and new.person
    is_same = new.person == person and searchable(new.name) == searchable(person.name)
    is_only_here = not person.players.exclude(pk=old.pk).exists()
    if not person.is_anonymous and (is_same or (not new.person.pk and (is_only_here or person.user))):
        person.name = new.name if is_same else new.person.name
        person.save()
        new.person = person
    save_people([new])
    old.name = new.name
    old.user = new.user or (old.user if new.person == person else None)
    if new.person != person:
        old.merged_from = None
    old.person = new.person
    old.save()


def _has_played(player: Player) -> bool:
    """A bye or a forfeit is not play."""
    under_way = [Pairing.Status.PLAYING, Pairing.Status.SCORING]
    played = (
        Q(outcome=Pairing.Outcome.PLAYED) | Q(status__in=under_way) | ~Q(card=[]) | Q(match__isnull=False)
    )
    return Pairing.objects.filter(played, members__player=player).exists()


def replace(tournament: Tournament, entry: Entry, old: Player, new: Player) -> None:
    """Gives a place in a locked event to someone else. One who never played leaves no trace in its rounds."""
    if _has_played(old):
        old.replaced = True
        old.save()
        drawing.drop_draft(tournament)
    else:
        new.pk = old.pk
    new.entry = entry
    new.position = old.position
    save_people([new])
    new.save()
    entry.partner_key = ""
    entry.save(update_fields=["partner_key"])
    release_invitations(tournament, [new.user_id])
    for pairing in open_matches(tournament, entry):
        if not pairing.has_begun:
            outcomes.wipe(pairing)
            sides.line_up(pairing, pairing.sides, Snapshot(tournament))
            sides.rewrite([pairing])
            outcomes.save(pairing)


def release_invitations(tournament: Tournament, user_ids: Iterable[int | None]) -> None:
    """These accounts will not be coming as anyone's invited partner, so those places are open again."""
    invited = Player.objects.filter(entry__tournament=tournament, invited__in=set(user_ids) - {None})
    for place in invited.select_related("entry"):
        reopen(place)


def reopen(place: Player) -> None:
    """Makes an invited partner's place free for whoever has the entry's link."""
    entry = place.entry
    before = entry.name
    with following_players(entry):
        place.name = NOBODY_YET
        place.invited = None
        place.save()
    if entry.name != before:
        audit.note(entry.tournament, None, "renamed", before=before, entry=entry.name)
