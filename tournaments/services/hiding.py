"""Keeping outsiders from the tables and replays of an event that a moderator has hidden, or whose club they have."""

from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet

from core.live import publish
from games import keys
from games.models import Match, Table
from games.services.redacting import copy_privacy_to_match
from games.tables import store
from games.tables.machine.redacting import SetKey
from tournaments.models import Tournament

# Begins the key of a table that is private only because of a hiding. No other key has a full stop.
HIDDEN_MARK = "h."


def is_hidden(tournament: Tournament) -> bool:
    """Whether a moderator has hidden the event, or its club."""
    return tournament.is_hidden or tournament.club.is_hidden


def new_table_key(tournament: Tournament) -> str:
    """The key that makes one of this event's tables private, or nothing if anyone may watch."""
    if is_hidden(tournament):
        return HIDDEN_MARK + keys.new_key()
    return "" if tournament.club.is_public else keys.new_key()


def follow(tournament: Tournament) -> None:
    """Once the caller commits, closes an event's tables if it is hidden, or opens those that a hiding closed."""
    if tournament.is_online:
        transaction.on_commit(partial(_follow, tournament.pk))
    elif tournament.venue_rules.takes_bots:
        transaction.on_commit(partial(_follow_series, tournament.pk))


def _follow_series(tournament_id: int) -> None:
    # The event's lock waits for any matches that are being stored. It is let go, since theirs comes before it.
    with transaction.atomic():
        tournament = _locked(tournament_id)
    if tournament is None:
        return
    matches = Match.objects.filter(in_pairing__pairing__tournament=tournament)
    closed = Q(key__startswith=HIDDEN_MARK)
    key = new_table_key(tournament)
    if matches.filter(~closed if is_hidden(tournament) else closed).update(private=bool(key), key=key):
        publish(tournament.topic)


def _follow(tournament_id: int) -> None:
    # The event's lock waits for any table that is being opened.
    with transaction.atomic():
        table_ids = list(_out_of_step(_locked(tournament_id)).values_list("pk", flat=True))
    for table_id in table_ids:
        with transaction.atomic():
            tournament = _locked(tournament_id)
            if tournament and _out_of_step(tournament).filter(pk=table_id).exists():
                store.run(table_id, SetKey(new_table_key(tournament)))
        # Apart, because a match's lock comes before an event's.
        copy_privacy_to_match(table_id)
    if table_ids:
        publish(store.LOBBY_TOPIC)
        publish(Tournament(pk=tournament_id).topic)


def _locked(tournament_id: int) -> Tournament | None:
    return Tournament.objects.select_for_update().filter(pk=tournament_id).first()


def _out_of_step(tournament: Tournament | None) -> QuerySet[Table]:
    if tournament is None:
        return Table.objects.none()
    # A table whose match was played again has no pairing.
    tables = Table.objects.filter(Q(event_url=tournament.url) | Q(pk__in=tournament.pairings.values("table")))
    if is_hidden(tournament):
        return tables.filter(private=False)
    return tables.filter(key__startswith=HIDDEN_MARK)
