"""Handing in finished matches to be scored, and finding them again."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.viewers import Viewer
from core.jobs import enqueue
from core.refusals import NotFound
from games import keys
from games.models import Match, MatchSeat
from games.models.match import MatchQuerySet
from games.packing import pack_record
from games.services.scoring import SCORE_MATCH, SCORE_SERIES
from games.signals import private_match_asked

__all__ = [
    "Submission",
    "find_for",
    "history_of",
    "prune_records",
    "submit_card",
    "submit_record",
    "submit_records",
]

Json = dict[str, Any]


@dataclass(frozen=True)
class Submission:
    """A record to hand in. `users` holds each seat's account id, or None. `key` opens a private match."""

    record: Json
    origin: str
    title: str = ""
    users: Sequence[int | None] = ()
    private: bool = False
    key: str = ""
    stand_ins: Sequence[Json] = ()


def submit_record(record: Json, *, origin: str, account: str | None = None, **details: Any) -> Match:
    """Store a record and queue its scoring. An origin that is already known changes nothing.

    `account` is whose share of the scoring workers it uses: one for all of an event's matches.
    """
    return submit_records([Submission(record, origin, **details)], account, kind=SCORE_MATCH)[0]


@transaction.atomic
def submit_records(
    submissions: Sequence[Submission], account: str | None = None, kind: str = SCORE_SERIES
) -> list[Match]:
    """Hand in a series' records, with one job and a fixed number of queries. The matches come in order."""
    matches = _store([_match_of(submission) for submission in submissions], kind, account)
    seats = [
        MatchSeat(match=match, seat=seat, user_id=user, private=match.private)
        for match, submission in zip(matches, submissions, strict=True)
        for seat, user in enumerate(submission.users)
        if user is not None and match.scored_at is None
    ]
    MatchSeat.objects.bulk_create(seats, ignore_conflicts=True)
    return matches


@transaction.atomic
def submit_card(
    deals: Sequence[Sequence[int]],
    rules: Json,
    *,
    origin: str,
    title: str = "",
    players: Sequence[str] = (),
    account: str | None = None,
    totals: Sequence[int] | None = None,
) -> Match:
    """Queue the scoring of a card from real cards. To correct one, submit it under a new origin.

    With no `deals`, `totals` are all that is known of it.
    """
    points = [list(deal) for deal in deals]
    match = Match(origin=origin, title=title, rules=rules, players=list(players), deals=points, private=True)
    match.totals = None if totals is None else list(totals)
    return _store([match], SCORE_MATCH, account)[0]


def find_for(request: HttpRequest, match_id: int) -> Match:
    """The match, if it is public, or the caller played in it, made its table or holds its key."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None or (match.private and not _may_see_private(request, match)):
        raise NotFound(_("There is no such match."))
    return match


def history_of(user: User, viewer: Viewer) -> QuerySet[MatchSeat]:
    """A player's part in each scored match, newest first. Only they see their private ones."""
    seats = MatchSeat.objects.filter(user=user).exclude(outcome="")
    if viewer.pk != user.pk:
        seats = seats.filter(private=False)
    return seats.select_related("match").defer("match__packed_record").order_by("-match_id")


def prune_records(matches: MatchQuerySet) -> int:
    """Drop the records of these matches, if they are scored, and keep their results."""
    return matches.filter(scored_at__isnull=False, packed_record__isnull=False).update(packed_record=None)


def _may_see_private(request: HttpRequest, match: Match) -> bool:
    if keys.holds(request, match.key):
        return True
    user = request.user.pk
    if user is None:
        return False
    if Match.objects.filter(Q(seats__user=user) | Q(table__maker=user), pk=match.pk).exists():
        return True
    return any(
        answer for _receiver, answer in private_match_asked.send(Match, user=request.user, match=match)
    )


def _match_of(submission: Submission) -> Match:
    record = submission.record
    return Match(
        origin=submission.origin,
        title=submission.title,
        rules=record["rules"],
        players=record["players"],
        packed_record=pack_record(record),
        stopped=record.get("stopped"),
        private=submission.private,
        key=submission.key,
        stand_ins=list(submission.stand_ins),
    )


def _store(drafts: list[Match], kind: str, account: str | None) -> list[Match]:
    origins = [draft.origin for draft in drafts]
    Match.objects.bulk_create(drafts, ignore_conflicts=True)
    stored = Match.objects.defer("packed_record").in_bulk(origins, field_name="origin")
    unscored = sorted(match.pk for match in stored.values() if match.scored_at is None)
    if unscored:
        digest = hashlib.sha256(repr(unscored).encode()).hexdigest()[:12]
        enqueue(kind, f"{unscored[0]}-{digest}", {"matches": unscored}, account)
    return [stored[origin] for origin in origins]
