"""How events hear of tables, scores and accounts."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Club, User
from accounts.signals import account_deleting, account_exporting, account_renamed, club_changed
from accounts.site_names import ANONYMOUS
from accounts.viewers import Viewer
from bots.models import Bot
from bots.services.entered import EventEntry
from bots.signals import bot_renamed, entries_sought
from core.live import publish
from games.models import Match, Table
from games.signals import match_scored, table_started
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.services import (
    anonymity,
    days,
    event_scores,
    hiding,
    outcomes,
    records,
    renaming,
    results,
    submissions,
)
from tournaments.services.access import visible_tournaments


@receiver(match_scored)
def take_scores(matches: list[Match], **kwargs: Any) -> None:
    """Makes each score the result of the pairing that awaits it."""
    by_origin = {match.origin: match for match in matches if match.source in ("table", "card")}
    awaiting = Pairing.objects.filter(origin__in=by_origin).order_by("tournament", "pk")
    for origin, tournament_id in awaiting.values_list("origin", "tournament"):
        results.take_score(tournament_id, by_origin[origin])


@receiver(table_started)
def mark_playing(table: Table, **kwargs: Any) -> None:
    """Ends the wait for a match's players once they have all sat down."""

    def mark() -> None:
        waiting = Pairing.objects.filter(origin=table.origin, status=Pairing.Status.READY)
        pairing = waiting.select_related("tournament").first()
        if pairing and waiting.update(status=Pairing.Status.PLAYING, no_show_at=None):
            publish(pairing.tournament.topic)

    # Afterwards, because everything else takes a pairing before its table. If this is lost, the no-show check mends it.
    if table.tournament:
        transaction.on_commit(mark, robust=True)


@receiver(pre_delete, sender=Tournament)
def close_tables(instance: Tournament, **kwargs: Any) -> None:
    """Nobody plays on in an event that is gone."""
    outcomes.close_tables(instance.pairings.filter(status__in=Pairing.OPEN))


@receiver(post_delete, sender=Tournament)
def leave_seasons(instance: Tournament, **kwargs: Any) -> None:
    """A deleted event's scores go with it."""
    event_scores.outdate_tables(instance.club_id)


@receiver(post_save, sender=Club)
def follow_time_zone(instance: Club, created: bool, **kwargs: Any) -> None:
    """An event counts on its club's local date, which another time zone may change."""
    if not created:
        days.redate_events(instance)


@receiver(account_exporting)
def export_entries(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    """Adds a person's entries to the copy of their data."""
    players = Player.objects.filter(user=user).select_related("entry__tournament")
    export["tournaments"] = [
        {"id": own.entry.tournament_id, "name": own.entry.tournament.name, "entry": own.entry.name}
        for own in players
    ]


@receiver(account_exporting)
def export_people(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    """Adds who the account is in each club, with all that their pages show."""
    export["people"] = [records.exported(person) for person in user.people.select_related("club")]
    export["claims"] = [
        {"club": claim.person.club.name, "person": claim.person.label, "declined": claim.declined}
        for claim in user.person_claims.select_related("person__club")
    ]


@receiver(account_deleting)
def anonymise_people(user: User, **kwargs: Any) -> None:
    """Takes a person's name out of their clubs, entries and those events' logs. The results stay."""
    anonymity.forget_account(user)


@receiver(account_deleting)
def anonymise_substitutes(user: User, **kwargs: Any) -> None:
    """A substitute has no entry, so the log's lines about seats name their account."""
    renaming.rename_substitute(user, ANONYMOUS)


@receiver(account_renamed)
def show_new_name(user: User, before: set[str], **kwargs: Any) -> None:
    """A moderator's name for someone goes on their entries, and in those events' logs."""
    renaming.rename_account(user, before)


@receiver(bot_renamed)
def show_bots_new_name(bot: Bot, refs: dict[str, str], **kwargs: Any) -> None:
    """A bot that is renamed plays on in its events. One that is deleted leaves no name in them."""
    renaming.rename_bot(bot.name, refs)


@receiver(bot_renamed)
def leave_competitions(bot: Bot, **kwargs: Any) -> None:
    """A deleted bot plays in no competition."""
    if bot.deleted:
        submissions.forget_bot(bot)


@receiver(entries_sought)
def find_bots_entries(user: Viewer, refs: list[str], entries: list[EventEntry], **kwargs: Any) -> None:
    """Lets a bot's page say which events keep another of its versions."""
    events = visible_tournaments(user).exclude(status=Tournament.Status.FINISHED)
    players = Player.objects.filter(bot__in=refs, replaced=False, entry__tournament__in=events)
    players = players.exclude(entry__status__in=Entry.GONE).select_related("entry__tournament").order_by("pk")
    held = [(player.entry.tournament, player.bot) for player in players]
    held += [(sent.entry.tournament, sent.version.ref) for sent in submissions.playing_in(events, refs, user)]
    for event, ref in dict.fromkeys(held):
        entries.append(EventEntry(event.name, event.url, ref))


@receiver(club_changed)
def redraw_events(club: Club, **kwargs: Any) -> None:
    """The open pages, tables and replays of a club that has been hidden close to outsiders at once."""
    for tournament in club.tournaments.only("pk", "club", "venue"):
        publish(tournament.topic)
        hiding.follow(tournament)
