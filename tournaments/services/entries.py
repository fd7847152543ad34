"""Checking in, seeding and withdrawing. None of it rewrites an earlier round."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.services.access import directs, require_director
from accounts.viewers import Viewer
from core.refusals import Conflict, Forbidden, Refusal
from tournaments import limits
from tournaments.models import BotSubmission, Entry, Pairing, Tournament
from tournaments.services import amending, audit, deadline, drawing, outcomes, partners, queueing
from tournaments.services.access import find_entry
from tournaments.services.change import changing, directing
from tournaments.services.entering import IN, is_late, join_play, places_left, require_not_over
from tournaments.services.names import drop_unused
from tournaments.services.players import Directory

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
        place = entry.awaited
        if place and place.invited and place.invited == user and status == Status.CHECKED_IN:
            partners.fill_place(locked, entry, place.invited, user)
        own = bool(user.pk) and entry.players.filter(user=user.pk, replaced=False).exists()
        own = own and entry.status != Status.DISQUALIFIED
        if not (own and _is_for_players(locked, entry, status)):
            require_director(user, locked.club)
        was = entry.status
        if was == status:
            return entry
        if status == Status.CHECKED_IN:
            _check_arrival(locked, entry, user)
        _check_status(locked, entry, status)
        entry.status = status
        entry.status_before = was if status == Status.DISQUALIFIED else ""
        entry.save()
        audit.note(locked, user, _action(locked, was, status), entry=entry.name)
        if was == Status.CHECKED_IN:
            drawing.drop_draft(locked)
        if status == Status.CHECKED_IN:
            join_play(locked, [entry])
        elif locked.format_class.drop_in and status != Status.DISQUALIFIED:
            queueing.step_out(locked, entry, user)
            admit_from_waiting_list(locked)
        elif status in Entry.GONE:
            forfeit_open_matches(locked, entry, user)
            admit_from_waiting_list(locked)
    return entry


def _check_arrival(tournament: Tournament, entry: Entry, user: Viewer) -> None:
    """Only a director lets in a latecomer, and in checking in an invited partner says that they agree."""
    is_director = directs(user, tournament.club)
    if is_late(tournament) and not is_director:
        raise Forbidden(_("Play has begun, so ask the director to admit you."), code="late")
    if deadline.without_bots(tournament).filter(pk=entry.pk).exists():
        raise Conflict(
            _("This entry has no bot that has passed its check, so it cannot check in."), code="no_bot"
        )
    place = entry.awaited
    if place and not (place.invited and is_director):
        raise Conflict(_("This entry has no partner yet, so it cannot check in."), code="no_partner")
    if place and place.invited:
        partners.fill_place(tournament, entry, place.invited, user)


def _is_for_players(tournament: Tournament, entry: Entry, status: str) -> bool:
    """Whether an entry's own players may give it this status. Where people drop in, they come and go."""
    if status == Status.WITHDRAWN or (entry.status in IN and status == Status.CHECKED_IN):
        return True
    if not tournament.format_class.drop_in or status not in IN:
        return False
    has_room = places_left(tournament, tournament.capacity or limits.ENTRIES) > 0
    return entry.status in IN or (tournament.registration_open and has_room)


def _action(tournament: Tournament, was: str, status: str) -> str:
    if tournament.format_class.drop_in and (was, status) == (Status.CHECKED_IN, Status.REGISTERED):
        return "took_break"
    if was == Status.DISQUALIFIED:
        return "requalified"
    return "reinstated" if was == Status.WITHDRAWN and status != Status.DISQUALIFIED else ACTIONS[status]


def _check_status(tournament: Tournament, entry: Entry, status: str) -> None:
    if Status.FILLER in (entry.status, status):
        raise Conflict(_("The bots that fill in are the site's own, and cannot be changed or added to."))
    drawn = _has_been_drawn(entry)
    is_break = status == Status.REGISTERED and tournament.format_class.drop_in
    if status in IN and entry.status not in IN and places_left(tournament, limits.ENTRIES) <= 0:
        raise Refusal(_("A tournament takes at most %(most)d entries.") % {"most": limits.ENTRIES})
    if status in (Status.REGISTERED, Status.WAITING) and drawn and not is_break:
        raise Conflict(_("This entry has been drawn, so it can only be withdrawn."))
    if status == Status.CHECKED_IN and not drawn:
        require_not_over(tournament)
    if Status.WITHDRAWN in (entry.status, entry.status_before) and status not in Entry.GONE:
        _require_not_entered_again(tournament, entry)
        directory = Directory(tournament, entry.current_players)
        for player in entry.current_players:
            if player.user:
                directory.require_free(player.user)
            elif player.bot:
                directory.player(player.written)


def _require_not_entered_again(tournament: Tournament, entry: Entry) -> None:
    """Refuses to reinstate an entry whose name, or any of whose people, another now has."""
    others = tournament.entries.exclude(status=Status.WITHDRAWN).exclude(pk=entry.pk)
    people = {player.person_id for player in entry.current_players} - {None}
    for other in others.prefetch_related("players"):
        shares_people = any(player.person_id in people for player in other.current_players)
        if shares_people or other.name.casefold() == entry.name.casefold():
            message = _("They have been entered again, as “%(name)s”. Remove or withdraw that entry first.")
            raise Refusal(message % {"name": other.name}, code="duplicate")


def check_in_all(user: Viewer, tournament: Tournament) -> None:
    """Everyone who has a place and a partner. The waiting list stays as it is."""
    with directing(user, tournament) as locked:
        registered = locked.entries.filter(status=Status.REGISTERED).exclude(players__is_awaited=True)
        registered = registered.exclude(pk__in=deadline.without_bots(locked))
        arrived = list(registered)
        if arrived:
            require_not_over(locked)
        registered.update(status=Status.CHECKED_IN)
        audit.note_each(locked, user, "checked_in", [{"entry": entry.name} for entry in arrived])
        join_play(locked, arrived)


def _has_been_drawn(entry: Entry) -> bool:
    return entry.appearances.exclude(pairing__status=Pairing.Status.DRAFT).exists()


def forfeit_open_matches(tournament: Tournament, entry: Entry, actor: Viewer | None) -> None:
    """For an entry that has withdrawn or been disqualified."""
    for pairing in amending.open_matches(tournament, entry):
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
        rows = tournament.entries.filter(pk__in=[entry.pk for entry in admitted])
        rows.update(status=Status.REGISTERED)
        # A bot that has passed is all the arriving that its entry has to do.
        if rows.filter(submissions__status=BotSubmission.Status.ACCEPTED).update(status=Status.CHECKED_IN):
            drawing.drop_draft(tournament)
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
        people = [player.person_id for player in entry.players.all()]
        entry.delete()
        drop_unused(people)
        admit_from_waiting_list(locked)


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
