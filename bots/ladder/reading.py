"""What the ladder's pages and routes show."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from bots.models import Bot, LadderSeason, LadderStanding, Tally, Version
from bots.services.authoring import owns
from bots.services.versions import landmarks
from core.refusals import NotFound
from core.stored_text import retold
from engine import CONTRACTS
from engine.words import contract_name

Json = dict[str, Any]


def find_season(number: int | None) -> LadderSeason:
    """The season with this number, or the current one."""
    season = LadderSeason.current() if number is None else LadderSeason.objects.filter(number=number).first()
    if season is None:
        raise NotFound(_("There is no such season."))
    return season


def standing_of(version: Version | None, season: LadderSeason) -> LadderStanding:
    """A version's standing, which is blank before its first match."""
    return season.standings.filter(version=version).first() or LadderStanding()


def heading_version(bot: Bot, season: LadderSeason) -> Version:
    """The version that stands for a bot: the one that plays, or in an ended season the one that played."""
    if season.ended_at:
        played = bot.versions.filter(standings__season=season).order_by("-number")
        if version := season.finishers.filter(bot=bot).first() or played.first():
            return version
    version = bot.playing or bot.latest
    assert version, "a bot is made with its first version"
    return version


def _figures(standing: LadderStanding) -> Json:
    names = ("rating", "low", "high", "provisional", "matches", "wins", "draws", "losses", "forfeits")
    return {name: getattr(standing, name) for name in names}


def leaderboard(season: LadderSeason) -> list[Json]:
    """The season's versions, best first. Those with no rated match come last, and have no rank."""
    landmarks()
    versions = season.finishers.all() if season.ended_at else Version.objects.on_ladder()
    standings = {one.version_id: one for one in season.standings.filter(version__in=versions)}
    paused = set(season.paused_finishers.values_list("pk", flat=True)) if season.ended_at else set()
    rows = [
        {
            "name": version.bot.name,
            "bot": version.bot_id,
            "version": version.number,
            "version_id": version.pk,
            "url": season.link_to(version),
            "owner": version.bot.owner.name if version.bot.owner else None,
            "built_in": version.bot.built_in,
            "paused": version.pk in paused,
            **_figures(standings.get(version.pk) or LadderStanding()),
        }
        for version in versions.select_related("bot__owner")
    ]
    rows.sort(key=lambda row: (not row["matches"], -row["rating"], -row["matches"], row["bot"]))
    return [{"rank": rank if row["matches"] else None, **row} for rank, row in enumerate(rows, 1)]


def head_to_head(season: LadderSeason, rows: Sequence[Json]) -> list[tuple[Json, list[Tally | None]]]:
    """Each of these rows, with its tally against each of them."""
    ids = [row["version_id"] for row in rows]
    tallies = {
        (one.version_id, one.opponent_id): one
        for one in season.tallies.filter(version__in=ids, opponent__in=ids)
    }
    return [(row, [tallies.get((row["version_id"], other)) for other in ids]) for row in rows]


def by_contract(tallies: Sequence[Tally]) -> list[Json]:
    """How a version fares in each contract that it has played."""
    rows = []
    for number, contract in CONTRACTS.items():
        counts = [tally.contracts.get(str(number), [0] * 4) for tally in tallies]
        deals, won, own, against = (sum(count[place] for count in counts) for place in range(4))
        if deals:
            averages = {"won": 100 * won / deals, "own": own / deals, "against": against / deals}
            rows.append({"name": contract_name(contract), "deals": deals, **averages})
    return rows


def reason_for(version: Version, user: Viewer) -> str:
    """A rejection may quote the bot's source, so only its author gets all of it."""
    return retold(version.report if owns(user, version.bot) else version.reason)


def bot_json(bot: Bot, user: Viewer, season: LadderSeason) -> Json:
    """A bot as the API gives it."""
    reason = ""
    if bot.latest and bot.status == Bot.Status.REJECTED:
        reason = reason_for(bot.latest, user)
    elif bot.status != Bot.Status.CHECKING:
        reason = bot.barred_because or retold(bot.pause_reason or bot.fallback_reason)
    # A script that has just uploaded, and waits for matches, must not be given the last version's.
    is_new = bot.status == Bot.Status.CHECKING and not season.ended_at
    rated = bot.latest if is_new else heading_version(bot, season)
    return {
        "id": bot.pk,
        "listed": not bot.is_unlisted,
        "name": bot.name,
        "former_name": bot.former_name if owns(user, bot) else "",
        "url": bot.get_absolute_url(),
        "owner": bot.owner.name if bot.owner else None,
        "built_in": bot.built_in,
        "status": bot.status,
        "reason": reason,
        "version": bot.latest.number if bot.latest else None,
        "playing": bot.playing.number if bot.playing else None,
        "open_to_play": bot.open_to_play,
        "rated_version": rated.number if rated else None,
        **_figures(standing_of(rated, season)),
    }


def version_json(version: Version, user: Viewer, season: LadderSeason) -> Json:
    """A version as the API gives it."""
    return {
        "number": version.number,
        "status": version.status,
        "faulty": version.is_faulty,
        "reason": reason_for(version, user),
        "created_at": version.created_at,
        **_figures(standing_of(version, season)),
    }
