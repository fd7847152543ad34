"""Making entries: by a director or from a roster, and the steps that registering shares."""

from collections.abc import Sequence

from django.db.models import Exists, Max, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from core.refusals import Conflict, Refusal
from core.text import clean_name, visible
from tournaments import limits
from tournaments.models import Entry, Player, SideMember, Tournament
from tournaments.services import amending, audit, drawing, stages
from tournaments.services.change import directing_after
from tournaments.services.players import Directory, Who, save_people

Status = Entry.Status
# Those who hold a place.
IN = (Status.REGISTERED, Status.CHECKED_IN)
# An entry's name, which may be empty, and its players.
Wanted = tuple[str, Sequence[Who]]
Unsaved = list[tuple[Entry, list[Player]]]


def places_left(tournament: Tournament, most: int) -> int:
    """How many more may hold a place, if `most` may in all."""
    return most - tournament.entries.filter(status__in=IN).count()


def names_taken(tournament: Tournament) -> set[str]:
    """A pair that withdrew before it was drawn may come back under the same name."""
    drawn = SideMember.objects.filter(entry=OuterRef("pk"), pairing__round__published_at__isnull=False)
    entries = tournament.entries.filter(~Q(status=Status.WITHDRAWN) | Exists(drawn))
    return {name.casefold() for name in entries.values_list("name", flat=True)}


def require_not_over(tournament: Tournament) -> None:
    """Nobody new joins a finished event."""
    if tournament.status == Tournament.Status.FINISHED:
        raise Conflict(_("This tournament is over."))


def is_late(tournament: Tournament) -> bool:
    """True once one more entry would upset the draw, so that only a director may let one in."""
    begun = tournament.status != Tournament.Status.REGISTRATION
    return begun and not tournament.format_class.welcomes_latecomers


def join_play(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Entries that have checked in are in the next draw, or in a bracket take the place of byes."""
    if entries:
        drawing.drop_draft(tournament)
        stages.admit(tournament, [entry.pk for entry in entries])


def add_entries(user: Viewer, tournament: Tournament, wanted: Sequence[Wanted]) -> list[Entry]:
    """All or none. Entered by a director, they count as checked in, whatever the capacity."""
    with directing_after(user, tournament, lambda seen: build(seen, wanted, Status.CHECKED_IN)) as (
        locked,
        unsaved,
    ):
        entries = store(locked, user, unsaved, "entered")
        join_play(locked, [entry for entry in entries if entry.status == Status.CHECKED_IN])
    return entries


def build(tournament: Tournament, wanted: Sequence[Wanted], status: str) -> Unsaved:
    """Checks the entries and finds their players, and writes nothing."""
    require_not_over(tournament)
    too_many = tournament.entries.count() + len(wanted) > limits.ENTRIES + limits.WAITING_LIST
    if too_many or (status in IN and len(wanted) > places_left(tournament, limits.ENTRIES)):
        raise Refusal(_("A tournament takes at most %(most)d entries.") % {"most": limits.ENTRIES})
    directory = Directory(tournament)
    taken = names_taken(tournament)
    last_seed = tournament.entries.aggregate(last=Max("seed"))["last"] or 0
    unsaved = []
    for seed, (given, names) in enumerate(wanted, last_seed + 1):
        players = directory.players(names)
        name = clean_name(visible(given) or " & ".join(player.name for player in players), limits.ENTRY_NAME)
        # Namesakes and bots may share a name. The same names typed again are more likely sent twice.
        is_repeat = any(slip.code == "already_entered" for slip in directory.slips)
        has_stranger = any(
            isinstance(who, str) and one.person and not one.person.pk
            for who, one in zip(names, players, strict=True)
        )
        if name.casefold() in taken and not (visible(given) or is_repeat or has_stranger):
            name = f"{name} ({seed})"
        if name.casefold() in taken:
            raise Refusal(
                _("There is already an entry called “%(name)s”.") % {"name": name}, code="duplicate"
            )
        taken.add(name.casefold())
        entry = Entry(tournament=tournament, name=name, status=status, seed=seed)
        if status == Status.CHECKED_IN and tournament.venue_rules.takes_bots and not players[0].bot:
            entry.status = Status.REGISTERED  # until their bot has passed its check
        entry.slips = directory.slips
        unsaved.append((entry, players))
    return unsaved


def store(tournament: Tournament, actor: Viewer, unsaved: Unsaved, action: str) -> list[Entry]:
    """Writes what `build` made, in a locked event."""
    entries = Entry.objects.bulk_create(entry for entry, _players in unsaved)
    for entry, players in unsaved:
        for player in players:
            player.entry = entry
    everyone = [player for _entry, players in unsaved for player in players]
    save_people(everyone)
    Player.objects.bulk_create(everyone)
    audit.note_each(tournament, actor, action, [{"entry": entry.name} for entry in entries])
    amending.release_invitations(tournament, [player.user_id for player in everyone])
    return entries
