"""Unrated series that an author asks for."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from bots import limits
from bots.duel.intervals import mean_interval, share_interval
from bots.ladder.matchmaker import queue_series
from bots.models import Bot, Series
from bots.services.authoring import require_owner
from bots.services.versions import runnable_version
from core.ratelimit import spend
from core.refusals import Conflict, NotFound, TooMany


@transaction.atomic
def challenge(user: Viewer, bot: Bot, opponent: str, matches: int) -> Series:
    """Queue an unrated series. `opponent` is a bot's name, or name@3 for a particular version."""
    require_owner(user, bot)
    if bot.barred_because:
        raise Conflict(bot.barred_because, code="hidden")
    if bot.is_unlisted:
        message = _("A challenge and its replays are public. Put this bot on the ladder first.")
        raise Conflict(message, code="unlisted")
    if bot.playing is None:
        raise Conflict(_("This bot has no version that has passed its checking match."))
    second = runnable_version(opponent)
    spend(f"challenge:{user.pk}", limits.CHALLENGES_PER_DAY, 24 * 3600)
    if (
        Series.objects.filter(asked_by=user.pk, status__in=Series.UNFINISHED).count()
        >= limits.CHALLENGES_AT_ONCE
    ):
        raise TooMany(
            _("You have %(most)d challenges under way. Wait for one to end.")
            % {"most": limits.CHALLENGES_AT_ONCE}
        )
    return queue_series(first=bot.playing, second=second, rated=False, asked_by=user, length=matches)


def find_series(series_id: int) -> Series:
    """The series with this id, or NotFound."""
    series = Series.objects.filter(pk=series_id).select_related("first__bot", "second__bot").first()
    if series is None:
        raise NotFound(_("There is no such series."))
    return series


def summary_of(series: Series) -> dict[str, Any]:
    """From the first bot's side. It changes team with each match, so even a bot against itself has two sides."""
    rows = series.matches.order_by("pk").values_list("match__winner", "match__totals", "match__stopped")
    scored: list[Any] = [
        (number % 2, *row) for number, row in enumerate(rows, series.opening_team) if row[1] is not None
    ]
    won = sum(winner == team for team, winner, *_rest in scored)
    drawn = sum(winner is None for _team, winner, *_rest in scored)
    margins = [totals[1 - team] - totals[team] for team, _winner, totals, stopped in scored if not stopped]
    # A forfeit is a loss, so the team that did not win is the one at fault.
    at_fault = [winner == team for team, winner, _totals, stopped in scored if stopped and winner is not None]
    return {
        "id": series.pk,
        "url": series.get_absolute_url(),
        "first": series.first.ref,
        "second": series.second.ref,
        "rated": series.rated,
        "status": Series.Status.PLAYING if len(scored) < series.played else series.status,
        "length": series.length,
        "matches": len(scored),
        "wins": won,
        "draws": drawn,
        "losses": len(scored) - won - drawn,
        "forfeits": [at_fault.count(False), at_fault.count(True)],
        "win_rate_interval": list(share_interval(won + drawn / 2, len(scored))) if scored else None,
        "margin_interval": mean_interval(margins),
    }
