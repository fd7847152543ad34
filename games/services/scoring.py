"""Scoring: replays a match through the engine and writes its official scorecard, exactly once."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from engine import Match as EngineMatch
from engine import scoring
from engine.deal import OUT
from engine.records import replay
from games.models import Match, MatchSeat
from games.signals import match_scored, score_taken

SCORE_MATCH = "score_match"
SCORE_SERIES = "score_series"
# Seconds for which the ladder's work on the scoring queue lets events and tables go first.
LADDER_PATIENCE = 5


def score(match_ids: Sequence[int]) -> None:
    """Score those of these matches that have no scorecard, and send `match_scored` in the same transaction."""
    unscored = Match.objects.filter(pk__in=match_ids, scored_at=None).order_by("pk")
    # Replaying comes before the lock, which on SQLite would hold up every table.
    results = {match.pk: _result_of(match) for match in unscored}
    with transaction.atomic():
        # A second delivery of this job waits here, and then finds nothing unscored.
        # With `no_key`, whoever holds the event can still commit a pairing that points to the match.
        matches = list(unscored.defer("packed_record").select_for_update(no_key=True))
        for match in matches:
            card = results[match.pk][0]
            match.deals = card["deals"]
            match.totals = card["totals"]
            match.winner = card["winner"]
            match.scored_at = timezone.now()
            match.save(update_fields=["deals", "totals", "winner", "scored_at"])
        by_id = {match.pk: match for match in matches}
        for seat in MatchSeat.objects.filter(match__in=matches):
            _score_seat(seat, by_id[seat.match_id], results[seat.match_id][1])
        if matches:
            match_scored.send(Match, matches=matches)
            score_taken.send(Match, matches=matches)


def _result_of(match: Match) -> tuple[dict[str, Any], list[int]]:
    """Its scorecard, and the seat that went out of each deal that had one."""
    record = match.record
    if record is None and match.totals and not match.deals:
        return {**scoring.scorecard([match.totals]), "deals": []}, []
    if record is None:
        scoring.check_scores(match.deals)
        return scoring.scorecard(match.deals), []
    outs: list[int] = []
    played: EngineMatch = replay(record, lambda deal, *_: outs.append(deal.turn) if deal.end == OUT else None)
    return {**scoring.scorecard(played.sheet), "winner": played.winner}, outs


def _score_seat(seat: MatchSeat, match: Match, outs: list[int]) -> None:
    team = seat.seat % 2
    totals = match.totals or [0, 0]
    if match.winner is None and match.stopped:
        seat.outcome = MatchSeat.Outcome.ABANDONED
    elif any(share["seat"] == seat.seat and share["left"] for share in match.stand_ins):
        seat.outcome = MatchSeat.Outcome.LEFT
    elif match.winner is None:
        seat.outcome = MatchSeat.Outcome.DRAWN
    else:
        seat.outcome = MatchSeat.Outcome.WON if match.winner == team else MatchSeat.Outcome.LOST
    seat.points = totals[team]
    seat.points_against = totals[1 - team]
    seat.deals = len(match.deals)
    seat.outs = outs.count(seat.seat)
    seat.save()
