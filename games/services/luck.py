"""The luck of finished matches: the job that works it out, and the words and sums that show it.

It is kept beside the result, and never changes it.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, FloatField, QuerySet, Sum
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from core.jobs import Run, enqueue, retry
from core.live import publish
from engine.evaluation import luck_by_deal
from engine.evaluation.forecast import POINT_STEP
from games.models import Match, MatchSeat
from games.services.review import topic_of
from games.teams import names_in_team, team_name

WEIGH_LUCK = "weigh_luck"
WEIGH_HISTORY = "weigh_history"
# How many of a player's latest matches get their luck when someone looks at the player.
MATCHES_BACK = 200
# The spread of a deal's margin with luck taken out, between bots. A few matches cannot show a player's own,
# so this counts for as much as so many more of them.
USUAL_SPREAD = 100
USUAL_SPREAD_MATCHES = 4
# Standard errors either way, for an interval that is right about 19 times in 20.
ERRORS = 2


def luck_status(match: Match) -> str:
    """`done`; `working` if it is still to come; or `none` if the match was cut short or has no record."""
    if match.luck is not None:
        return "done"
    return "none" if match.stopped or match.packed_record is None else "working"


def request_luck(match: Match) -> None:
    """Someone is looking at the match. Queue its luck if it has none, as old matches and bots' do not."""
    if match.pk and luck_status(match) == "working":
        retry(enqueue(WEIGH_LUCK, match.pk, account=f"source:{match.source}"))


def request_luck_of_people(match_ids: list[int]) -> None:
    """Queue the luck of those of these matches in which an account had a seat."""
    seats = _unweighed(MatchSeat.objects.filter(match__in=match_ids))
    for match_id in seats.values_list("match", flat=True).distinct():
        enqueue(WEIGH_LUCK, match_id)


def weigh(match_id: int) -> None:
    """Work out and store a match's luck, unless it has it."""
    match = Match.objects.filter(pk=match_id, luck__isnull=True).first()
    record = match.record if match and not match.stopped else None
    if record is None:
        return
    deals = luck_by_deal(record)
    with transaction.atomic():
        Match.objects.filter(pk=match_id).update(luck=deals)
        for team in (0, 1):
            seats = MatchSeat.objects.filter(match=match_id, seat__in=[team, team + 2])
            seats.update(luck=_for_team(math.fsum(deals), team))
        publish(topic_of(match_id))


def weigh_in_turns(run: Run) -> None:
    """Weigh the job's `matches`, and let other jobs have their turns between them."""
    waiting = list(run.payload["matches"])
    while waiting:
        run.pulse()
        weigh(waiting.pop(0))
        if waiting and run.turn_is_over():
            run.give_way(matches=waiting)


def _unweighed(seats: QuerySet[MatchSeat]) -> QuerySet[MatchSeat]:
    return seats.filter(luck=None, match__stopped__isnull=True, match__packed_record__isnull=False)


def _for_team(points: float, team: int) -> float:
    return -points if team else points


class DealLuck(NamedTuple):
    """A deal from one team's side, in points."""

    margin: int
    luck: int

    @property
    def adjusted_margin(self) -> int:
        """The margin with luck taken out."""
        return self.margin - self.luck


@dataclass(frozen=True)
class MatchLuck:
    """A match from one team's side, in points. Luck is an estimate, so it is rounded to fives, as scores are."""

    margin: int
    luck: int
    deals: list[DealLuck]
    result: str
    cards: str
    without_luck: str

    @property
    def sentence(self) -> str:
        """The result, and what the cards were worth."""
        return f"{self.result} {self.cards}"


def luck_for(match: Match, team: int | None) -> MatchLuck | None:
    """Speaks to a player of `team`, or with None to an onlooker, from team 0's side. None until it is stored."""
    if match.luck is None or match.totals is None:
        return None
    side = team or 0
    margins = [points[1 - side] - points[side] for points in match.deals]
    # Rounding the running total makes the deals add up to the match.
    running = [in_fives(_for_team(math.fsum(match.luck[:count]), side)) for count in range(len(margins) + 1)]
    deals = [DealLuck(margin, running[deal + 1] - running[deal]) for deal, margin in enumerate(margins)]
    margin = sum(margins)
    luck = running[-1]
    words = _to_onlooker(margin, luck, match.players) if team is None else _to_player(margin, luck)
    return MatchLuck(margin, luck, deals, *words)


def in_fives(points: float) -> int:
    """The nearest number that a score could be."""
    return POINT_STEP * round(points / POINT_STEP)


def _by_sign(points: int, above: str, below: str, level: str, names: list[str] | None = None) -> str:
    words: dict[str, object] = {"points": abs(points)}
    if names:
        words["team"] = team_name(names, int(points < 0))
    return (above if points > 0 else below if points < 0 else level) % words


def _to_player(margin: int, luck: int) -> tuple[str, str, str]:
    return (
        _by_sign(
            margin, _("You won by %(points)d."), _("You lost by %(points)d."), _("The match was drawn.")
        ),
        _by_sign(
            luck,
            _("The cards were worth %(points)d to you."),
            _("The cards were worth %(points)d to them."),
            _("The cards favoured neither side."),
        ),
        _by_sign(
            margin - luck,
            _("With luck taken out, you were about %(points)d ahead."),
            _("With luck taken out, you were about %(points)d behind."),
            _("With luck taken out, it was about level."),
        ),
    )


def _to_onlooker(margin: int, luck: int, names: list[str]) -> tuple[str, str, str]:
    won = ngettext(
        "%(team)s won by %(points)d.", "%(team)s won by %(points)d.", names_in_team(names, int(margin < 0))
    )
    favoured = _("The cards were worth %(points)d to %(team)s.")
    ahead = ngettext(
        "With luck taken out, %(team)s was about %(points)d ahead.",
        "With luck taken out, %(team)s were about %(points)d ahead.",
        names_in_team(names, int(margin < luck)),
    )
    return (
        _by_sign(margin, won, won, _("The match was drawn."), names),
        _by_sign(luck, favoured, favoured, _("The cards favoured neither side."), names),
        _by_sign(margin - luck, ahead, ahead, _("With luck taken out, it was about level."), names),
    )


@dataclass(frozen=True)
class PlayerLuck:
    """A player's matches that have their luck. Points are by the deal, and above zero in the player's favour."""

    matches: int
    deals: int
    margin: float
    luck: float
    adjusted_margin: float
    give_or_take: float

    @property
    def verdict(self) -> str:
        """What the figures allow one to say."""
        if self.adjusted_margin > self.give_or_take:
            return _("Ahead of the opposition by more than chance explains.")
        if self.adjusted_margin < -self.give_or_take:
            return _("Behind the opposition by more than chance explains.")
        return _("Too close to call so far. More matches will narrow it.")


def luck_of_history(history: QuerySet[MatchSeat]) -> PlayerLuck | None:
    """Sums up `matches.history_of`, less the matches that were left to a stand-in. None if none has its luck."""
    margin = Cast("points_against", FloatField()) - Cast("points", FloatField())
    adjusted = margin - F("luck")
    weighed = history.filter(luck__isnull=False, deals__gt=0).exclude(outcome=MatchSeat.Outcome.LEFT)
    sums = weighed.aggregate(
        count=Count("pk"),
        dealt=Sum("deals"),
        margins=Sum(margin),
        lucks=Sum("luck"),
        squares=Sum(adjusted * adjusted / Cast("deals", FloatField())),
    )
    if not sums["count"]:
        return None
    deals = sums["dealt"]
    mean = (sums["margins"] - sums["lucks"]) / deals
    scatter = sums["squares"] - deals * mean**2 + USUAL_SPREAD_MATCHES * USUAL_SPREAD**2
    variance = scatter / (sums["count"] - 1 + USUAL_SPREAD_MATCHES)
    error = ERRORS * math.sqrt(variance / deals)
    return PlayerLuck(sums["count"], deals, sums["margins"] / deals, sums["lucks"] / deals, mean, error)


def request_luck_of_history(player: User, history: QuerySet[MatchSeat]) -> int:
    """Someone is looking at the player's `history`. Queue the luck that its latest matches lack, and count those."""
    latest = history.values("pk")[:MATCHES_BACK]
    lacking = list(_unweighed(history.filter(pk__in=latest)).values_list("match", flat=True))
    if lacking:
        # The oldest is weighed last, so the key holds for as long as the job runs.
        enqueue(WEIGH_HISTORY, f"{player.pk}-{lacking[-1]}", {"matches": lacking}, f"user:{player.pk}")
    return len(lacking)
