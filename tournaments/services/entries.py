"""Checking in, seeding, replacing and withdrawing. None of it rewrites an earlier round."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.refusals import Conflict, Refusal
from core.text import clean_name, spellings
from tournaments import limits
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.services import audit, drawing, outcomes, sides
from tournaments.services.access import find_entry
from tournaments.services.change import changing, directing
from tournaments.services.entering import IN, join_play, places_left, require_not_over
from tournaments.services.players import Directory, save_people
from tournaments.services.snapshot import Snapshot

Status = Entry.Status
# What the log calls a change to each status.
ACTIONS: dict[str, str] = {
    Status.WITHDRAWN: "withdrew",
    Status.DISQUALIFIED: "disqualified",
    Status.WAITING: "wait_listed",
    Status.CHECKED_IN: "checked_in",
    Status.REGISTERED: "checked_out",
}


def set_status(user: Viewer, tournament: Tournament, entry_id: int, status: str) -> Entry:
    """A player may check in their own registered entry, or withdraw it. The rest is for directors."""
    with changing(tournament.pk) as locked:
        entry = find_entry(locked, entry_id)
        own = bool(user.pk) and entry.players.filter(user=user.pk, replaced=False).exists()
        own = own and entry.status != Status.DISQUALIFIED
        if not (own and (status == Status.WITHDRAWN or (entry.status in IN and status == Status.CHECKED_IN))):
            require_director(user, locked.club)
        was = entry.status
        if was == status:
            return entry
        _check_status(locked, entry, status)
        entry.status = status
        entry.status_before = was if status == Status.DISQUALIFIED else ""
        entry.save()
        audit.note(locked, user, _action(was, status), entry=entry.name)
        if was == Status.CHECKED_IN:
            drawing.drop_draft(locked)
        if status == Status.CHECKED_IN:
            join_play(locked, [entry])
        elif status in Entry.GONE:
            _forfeit_open_matches(locked, entry, user)
            admit_from_waiting_list(locked)
    return entry


def _action(was: str, status: str) -> str:
    if was == Status.DISQUALIFIED:
        return "requalified"
    return "reinstated" if was == Status.WITHDRAWN and status != Status.DISQUALIFIED else ACTIONS[status]


def _check_status(tournament: Tournament, entry: Entry, status: str) -> None:
    drawn = _has_been_drawn(entry)
    if status in IN and entry.status not in IN and places_left(tournament, limits.ENTRIES) <= 0:
        raise Refusal(_("A tournament takes at most %(most)d entries.") % {"most": limits.ENTRIES})
    if status in (Status.REGISTERED, Status.WAITING) and drawn:
        raise Conflict(_("This entry has been drawn, so it can only be withdrawn."))
    if status == Status.CHECKED_IN and not drawn:
        require_not_over(tournament)
    if Status.WITHDRAWN in (entry.status, entry.status_before) and status not in Entry.GONE:
        Directory(tournament).players([one.user or one.written for one in entry.current_players])
        if not drawn:
            _require_not_entered_again(tournament, entry)


def _require_not_entered_again(tournament: Tournament, entry: Entry) -> None:
    """Refuses to reinstate an entry whose name, or whose players in any order, another now has."""
    others = tournament.entries.exclude(status=Status.WITHDRAWN).prefetch_related("players")
    people = _people_in(entry)
    for other in others:
        if other.name.casefold() == entry.name.casefold() or (people and _people_in(other) == people):
            message = _("They have been entered again, as “%(name)s”. Remove or withdraw that entry first.")
            raise Refusal(message % {"name": other.name}, code="duplicate")


def _people_in(entry: Entry) -> list[str]:
    """Without its bots, since a bot may play in many entries."""
    return sorted(player.name.casefold() for player in entry.current_players if not player.bot)


def check_in_all(user: Viewer, tournament: Tournament) -> None:
    """Everyone who has a place. The waiting list stays as it is."""
    with directing(user, tournament) as locked:
        registered = locked.entries.filter(status=Status.REGISTERED)
        arrived = list(registered)
        if arrived:
            require_not_over(locked)
        registered.update(status=Status.CHECKED_IN)
        audit.note_each(locked, user, "checked_in", [{"entry": entry.name} for entry in arrived])
        join_play(locked, arrived)


def _has_been_drawn(entry: Entry) -> bool:
    return entry.appearances.exclude(pairing__status=Pairing.Status.DRAFT).exists()


def _open_matches(tournament: Tournament, entry: Entry) -> list[Pairing]:
    to_come = tournament.pairings.filter(status__in=[*Pairing.OPEN, Pairing.Status.WAITING])
    return list(to_come.filter(pk__in=entry.appearances.values("pairing")).select_related("round"))


def _forfeit_open_matches(tournament: Tournament, entry: Entry, actor: Viewer | None) -> None:
    for pairing in _open_matches(tournament, entry):
        # A result that has been reported was played, and is left for the director to accept.
        if pairing.status in (Pairing.Status.READY, Pairing.Status.PLAYING):
            audit.note_on(pairing, actor, "forfeit", int(entry.pk in pairing.sides[1]))
            outcomes.forfeit(pairing, [entry.pk])
            outcomes.save(pairing)


def admit_from_waiting_list(tournament: Tournament) -> None:
    """Before play, gives any free places to those who have waited longest."""
    if tournament.status == Tournament.Status.REGISTRATION:
        places = max(places_left(tournament, tournament.capacity or limits.ENTRIES), 0)
        admitted = list(tournament.entries.filter(status=Status.WAITING).order_by("pk")[:places])
        tournament.entries.filter(pk__in=[entry.pk for entry in admitted]).update(status=Status.REGISTERED)
        audit.note_each(tournament, None, "admitted", [{"entry": entry.name} for entry in admitted])


def remove(user: Viewer, tournament: Tournament, entry_id: int) -> None:
    """Deletes an entry that has not been drawn."""
    with directing(user, tournament) as locked:
        entry = find_entry(locked, entry_id)
        if _has_been_drawn(entry):
            raise Conflict(_("This entry has been drawn, so it can only be withdrawn."))
        if entry.status == Status.CHECKED_IN:
            drawing.drop_draft(locked)
        audit.note(locked, user, "removed", entry=entry.name)
        entry.delete()
        admit_from_waiting_list(locked)


def amend(
    user: Viewer,
    tournament: Tournament,
    entry_id: int,
    name: str | None,
    players: Sequence[str] | None,
    respell: bool = False,
) -> Entry:
    """Renames it, or replaces a player from its next unplayed match on.

    With an empty name it is called after its players. `respell` says that they are the same people as before.
    """
    with directing(user, tournament) as locked:
        entry = find_entry(locked, entry_id)
        before = entry.name
        current = entry.current_players
        had_own_name = entry.has_own_name
        if respell and locked.is_online:
            raise Refusal(_("Online, a player's name comes from their account."))
        if players is not None and len(players) != len(current):
            raise Refusal(_("Give each player of the entry."))
        for old, wanted in zip(current, players or (), strict=False):
            if {old.name, old.written}.isdisjoint(spellings(wanted)):
                change = _respell if respell else _replace
                change(locked, entry, old, Directory(locked, [old]).player(wanted), user)
        if name and before not in spellings(name):
            entry.name = clean_name(name, limits.ENTRY_NAME)
        elif name == "" or not had_own_name:
            entry.name = " & ".join(player.name for player in entry.current_players)
        if entry.name != before:
            if locked.entries.exclude(pk=entry.pk).filter(name__iexact=entry.name).exists():
                raise Refusal(
                    _("There is already an entry called “%(name)s”.") % {"name": entry.name}, code="duplicate"
                )
            entry.save()
            audit.note(locked, user, "renamed", before=before, entry=entry.name)
    return entry


def _respell(tournament: Tournament, entry: Entry, old: Player, new: Player, actor: Viewer | None) -> None:
    audit.note(tournament, actor, "respelled", before=old.name, after=new.name, entry=entry.name)
    save_people([new])
    old.name = new.name
    old.person = new.person
    old.user = old.user or new.user
    old.save()


def _replace(tournament: Tournament, entry: Entry, old: Player, new: Player, actor: Viewer | None) -> None:
    old.replaced = True
    old.save()
    new.entry = entry
    new.position = old.position
    save_people([new])
    new.save()
    audit.note(tournament, actor, "replaced", before=old.name, after=new.name, entry=entry.name)
    drawing.drop_draft(tournament)
    for pairing in _open_matches(tournament, entry):
        if not pairing.has_begun:
            outcomes.wipe(pairing)
            sides.line_up(pairing, pairing.sides, Snapshot(tournament))
            sides.rewrite([pairing])
            outcomes.save(pairing)


def set_seeding(user: Viewer, tournament: Tournament, order: Sequence[int]) -> None:
    """Those in `order` come first, and any others keep their order after them."""
    with directing(user, tournament) as locked:
        if locked.status != Tournament.Status.REGISTRATION:
            raise Conflict(_("The seeding is fixed once round 1 is published."))
        entries = list(locked.entries.all())
        place = {entry: index for index, entry in enumerate(order)}
        if not set(order) <= {entry.pk for entry in entries}:
            raise Refusal(_("The seeding names an entry that is not in this tournament."))
        for seed, entry in enumerate(sorted(entries, key=lambda entry: place.get(entry.pk, len(order))), 1):
            entry.seed = seed
        Entry.objects.bulk_update(entries, ["seed"])
        drawing.drop_draft(locked)
        audit.note(locked, user, "seeded")
