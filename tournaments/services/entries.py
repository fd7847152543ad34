"""Entering, checking in, seeding, replacing and withdrawing. None of it rewrites an earlier round."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.access import require_director
from core.ratelimit import spend
from core.refusals import Conflict, Forbidden, Refusal
from core.text import clean_name, tidy
from tournaments import limits
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.services import audit, drawing, knockout, outcomes
from tournaments.services.access import find_entry
from tournaments.services.change import changing, directing
from tournaments.services.field import Field
from tournaments.services.players import Directory

Status = Entry.Status
IN = (Status.REGISTERED, Status.CHECKED_IN)
Wanted = tuple[str, Sequence[str | User]]


def _places_left(tournament: Tournament, most: int) -> int:
    return most - tournament.entries.filter(status__in=IN).count()


def names_taken(tournament: Tournament) -> set[str]:
    """Before play, a pair that has withdrawn may come back under the same name."""
    entries = tournament.entries.all()
    if tournament.status == Tournament.Status.REGISTRATION:
        entries = entries.exclude(status=Status.WITHDRAWN)
    return {name.casefold() for name in entries.values_list("name", flat=True)}


def _make(
    tournament: Tournament, actor: Any, wanted: Sequence[Wanted], status: str, action: str
) -> list[Entry]:
    if tournament.status == Tournament.Status.FINISHED:
        raise Conflict(_("This tournament is over."))
    if tournament.entries.count() + len(wanted) > limits.ENTRIES + limits.WAITING_LIST or (
        status in IN and len(wanted) > _places_left(tournament, limits.ENTRIES)
    ):
        raise Refusal(_("A tournament takes at most %(most)d entries.") % {"most": limits.ENTRIES})
    directory, made = Directory(tournament), []
    taken = names_taken(tournament)
    seed = tournament.entries.aggregate(last=Max("seed"))["last"] or 0
    for given, names in wanted:
        players = directory.players(names)
        name = clean_name(tidy(given) or " & ".join(player.name for player in players), limits.ENTRY_NAME)
        seed += 1
        if name.casefold() in taken and not tidy(given) and all(player.bot for player in players):
            name = f"{name} ({seed})"
        if name.casefold() in taken:
            raise Refusal(
                _("There is already an entry called “%(name)s”.") % {"name": name}, code="duplicate"
            )
        taken.add(name.casefold())
        made.append(entry := tournament.entries.create(name=name, status=status, seed=seed))
        for position, player in enumerate(players):
            player.entry, player.position = entry, position
        Player.objects.bulk_create(players)
        audit.note(tournament, actor, action, entry=name)
        if status == Status.CHECKED_IN:
            _join_play(tournament, entry)
    return made


def _join_play(tournament: Tournament, entry: Entry) -> None:
    """A late entry is in the next draw. In a knockout it takes the lowest seed's bye that unseats nobody."""
    drawing.drop_draft(tournament)
    leaves = tournament.bracket_seeds
    if not leaves or entry.pk in leaves:
        return
    seeds = dict(tournament.entries.values_list("pk", "seed"))
    byes = (
        tournament.pairings.filter(slot__startswith="W1.", status=Pairing.Status.BYE)
        if tournament.is_knockout
        else ()
    )
    for bye in sorted(byes, key=lambda bye: -seeds[bye.entry_ids[0]]):
        place = leaves.index(bye.entry_ids[0]) ^ 1
        if leaves[place] is None and not knockout.depending_on(bye):
            leaves[place] = entry.pk
            return
    raise Conflict(
        _("The bracket has no unused bye for a late entry. While it has no results, you can take it back.")
    )


def add_entries(user: Any, tournament: Tournament, wanted: Sequence[Wanted]) -> list[Entry]:
    """All or none. Entered by a director, they count as checked in, whatever the capacity."""
    with directing(user, tournament) as locked:
        return _make(locked, user, wanted, Status.CHECKED_IN, "entered")


def register(user: User, tournament: Tournament, name: str, partner: str | None, address: str) -> Entry:
    spend(f"register:{address}", limits.REGISTRATIONS_AN_HOUR, 3600)
    with changing(tournament.pk) as locked:
        if not locked.registration_open or locked.bracket_seeds:
            raise Forbidden(_("This event is not taking registrations. Ask its director."))
        full = _places_left(locked, locked.capacity or limits.ENTRIES) <= 0
        wanted: Wanted = (name, [user] if partner is None else [user, partner])
        return _make(
            locked,
            user,
            [wanted],
            *((Status.WAITING, "wait_listed") if full else (Status.REGISTERED, "registered")),
        )[0]


def set_status(user: Any, tournament: Tournament, entry_id: int, status: str) -> Entry:
    """A player may check in their own registered entry, or withdraw it. The rest is for directors."""
    with changing(tournament.pk) as locked:
        entry = find_entry(locked, entry_id)
        own = bool(user.pk) and entry.players.filter(user=user.pk, replaced=False).exists()
        if not (own and (status == Status.WITHDRAWN or (entry.status in IN and status == Status.CHECKED_IN))):
            require_director(user, locked.club)
        if entry.status == status:
            return entry
        if status in IN and entry.status not in IN and _places_left(locked, limits.ENTRIES) <= 0:
            raise Refusal(_("A tournament takes at most %(most)d entries.") % {"most": limits.ENTRIES})
        if status in (Status.REGISTERED, Status.WAITING) and _has_been_drawn(locked, entry):
            raise Conflict(_("This entry has been drawn, so it can only be withdrawn."))
        if entry.status == Status.WITHDRAWN:
            Directory(locked).players([one.user or one.written for one in entry.current_players])
        was, entry.status = entry.status, status
        entry.save()
        actions = {
            Status.WITHDRAWN: "withdrew",
            Status.WAITING: "wait_listed",
            Status.CHECKED_IN: "checked_in",
        }
        action = "reinstated" if was == Status.WITHDRAWN else actions.get(Status(status), "checked_out")
        audit.note(locked, user, action, entry=entry.name)
        if was == Status.CHECKED_IN:
            drawing.drop_draft(locked)
        if status == Status.CHECKED_IN:
            _join_play(locked, entry)
        elif status == Status.WITHDRAWN:
            _forfeit_open_matches(locked, entry, user)
            admit_from_waiting_list(locked)
    return entry


def check_in_all(user: Any, tournament: Tournament) -> None:
    """Everyone who has a place. The waiting list stays as it is."""
    with directing(user, tournament) as locked:
        for entry in locked.entries.filter(status=Status.REGISTERED):
            entry.status = Status.CHECKED_IN
            entry.save()
            audit.note(locked, user, "checked_in", entry=entry.name)
            _join_play(locked, entry)


def _has_been_drawn(tournament: Tournament, entry: Entry) -> bool:
    published = tournament.pairings.exclude(status=Pairing.Status.DRAFT).values_list("sides", flat=True)
    return any(entry.pk in side for sides in published for side in sides)


def _open_matches(tournament: Tournament, entry: Entry) -> list[Pairing]:
    pairings = tournament.pairings.filter(status__in=[*Pairing.OPEN, Pairing.Status.WAITING]).select_related(
        "round"
    )
    return [pairing for pairing in pairings if entry.pk in pairing.entry_ids]


def _forfeit_open_matches(tournament: Tournament, entry: Entry, actor: Any) -> None:
    for pairing in _open_matches(tournament, entry):
        # A result that has been reported was played, and is left for the director to accept.
        if pairing.status in (Pairing.Status.READY, Pairing.Status.PLAYING):
            audit.note_on(pairing, actor, "forfeit", int(entry.pk in pairing.sides[1]))
            outcomes.forfeit(pairing, [entry.pk])
            outcomes.save(pairing)


def admit_from_waiting_list(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.REGISTRATION:
        places = max(_places_left(tournament, tournament.capacity or limits.ENTRIES), 0)
        for entry in tournament.entries.filter(status=Status.WAITING).order_by("pk")[:places]:
            entry.status = Status.REGISTERED
            entry.save()
            audit.note(tournament, None, "admitted", entry=entry.name)


def remove(user: Any, tournament: Tournament, entry_id: int) -> None:
    with directing(user, tournament) as locked:
        entry = find_entry(locked, entry_id)
        if _has_been_drawn(locked, entry):
            raise Conflict(_("This entry has been drawn, so it can only be withdrawn."))
        if entry.status == Status.CHECKED_IN:
            drawing.drop_draft(locked)
        audit.note(locked, user, "removed", entry=entry.name)
        entry.delete()
        admit_from_waiting_list(locked)


def amend(
    user: Any,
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
        before, current, had_own_name = entry.name, entry.current_players, entry.has_own_name
        if respell and locked.is_online:
            raise Refusal(_("Online, a player's name comes from their account."))
        if players is not None and len(players) != len(current):
            raise Refusal(_("Give each player of the entry."))
        for old, wanted in zip(current, players or (), strict=False):
            if tidy(wanted) not in (old.name, old.written):
                change = _respell if respell else _replace
                change(locked, entry, old, Directory(locked).player(wanted), user)
        if name and tidy(name) != before:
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


def _respell(tournament: Tournament, entry: Entry, old: Player, new: Player, actor: Any) -> None:
    audit.note(tournament, actor, "respelled", before=old.name, after=new.name, entry=entry.name)
    old.name, old.user = new.name, old.user or new.user
    old.save()


def _replace(tournament: Tournament, entry: Entry, old: Player, new: Player, actor: Any) -> None:
    old.replaced, new.entry, new.position = True, entry, old.position
    old.save()
    new.save()
    audit.note(tournament, actor, "replaced", before=old.name, after=new.name, entry=entry.name)
    drawing.drop_draft(tournament)
    for pairing in _open_matches(tournament, entry):
        if not pairing.has_begun:
            outcomes.wipe(pairing)
            pairing.lineup = Field(tournament).lineup(pairing.sides)
            outcomes.save(pairing)


def set_seeding(user: Any, tournament: Tournament, order: Sequence[int]) -> None:
    """Those in `order` come first, and any others keep their order after them."""
    with directing(user, tournament) as locked:
        if locked.status != Tournament.Status.REGISTRATION:
            raise Conflict(_("The seeding is fixed once round 1 is published."))
        entries, place = list(locked.entries.all()), {entry: index for index, entry in enumerate(order)}
        if not set(order) <= {entry.pk for entry in entries}:
            raise Refusal(_("The seeding names an entry that is not in this tournament."))
        for seed, entry in enumerate(sorted(entries, key=lambda entry: place.get(entry.pk, len(order))), 1):
            entry.seed = seed
        Entry.objects.bulk_update(entries, ["seed"])
        drawing.drop_draft(locked)
        audit.note(locked, user, "seeded")
