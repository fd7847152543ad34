"""Reads what a format that people drop in to is told of its entries."""

from collections import Counter

from django.db.models import Max

from games.models import Seat
from tournaments.formats.state import Queue
from tournaments.models import Entry, Pairing, Player, SideMember, Tournament


def read_queue(tournament: Tournament) -> Queue:
    """In the same few queries, however many have played."""
    entries = list(tournament.entries.values_list("pk", "status", "queued_at"))
    current = Player.objects.filter(entry__tournament=tournament, replaced=False)
    players = list(current.values_list("entry", "bot"))
    sizes = Counter(entry for entry, _bot in players)
    members = SideMember.objects.filter(pairing__tournament=tournament, pairing__finished_at__isnull=False)
    last_ends = members.order_by().values_list("entry").annotate(Max("pairing__finished_at"))
    with_stand_ins = members.filter(pairing__match__stand_ins__0__isnull=False)
    open_tables = tournament.pairings.filter(status__in=Pairing.OPEN).values("table")
    at_tables = Seat.objects.filter(table__in=open_tables).values("user")
    return Queue(
        alone={entry for entry, size in sizes.items() if size == 1},
        bots=set(sizes) - {entry for entry, bot in players if not bot},
        fillers=[entry for entry, status, _at in entries if status == Entry.Status.FILLER],
        joined_at={entry: at for entry, _status, at in entries if at},
        finished_at=dict(last_ends),
        seated=set(current.filter(user__in=at_tables).values_list("entry", flat=True)),
        left={
            (pairing, entry)
            for pairing, entry, seat, shares in with_stand_ins.values_list(
                "pairing", "entry", "seat", "pairing__match__stand_ins"
            )
            if any(share["seat"] == seat and share["left"] for share in shares)
        },
    )
