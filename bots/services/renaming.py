"""Carrying a bot's new name, or its having none, to everything that stored the old one."""

from django.db.models import Q

from bots.ladder.names import LADDER_TOPIC
from bots.models import Bot, SeriesMatch, Version
from bots.signals import bot_renamed
from core.live import publish
from games.models import Match, Seat
from games.services.redacting import rename_seats
from games.tables.machine.seating import bot_name


def spread_name(bot: Bot, before: str) -> None:
    """The bot, which was called `before`, has been saved with another name."""
    numbers = bot.versions.values_list("number", flat=True)
    refs = {f"{before}@{number}": f"{bot.name}@{number}" for number in numbers}
    _rename_in_series(bot)

    def changes_for(seat: Seat) -> dict[str, str]:
        # A seat may be called after its entry instead.
        is_named_after_it = seat.name.casefold().startswith(before.casefold())
        return {
            "bot": refs[seat.bot],
            "name": bot_name(refs[seat.bot], seat.number) if is_named_after_it else seat.name,
        }

    rename_seats(Seat.objects.filter(uploaded=True, bot__in=refs), changes_for)
    bot_renamed.send(Bot, bot=bot, refs=refs)
    publish(LADDER_TOPIC)


def _rename_in_series(bot: Bot) -> None:
    """One statement for each pair of versions, however many matches they have played."""
    own = bot.versions.values("pk")
    meetings = SeriesMatch.objects.filter(Q(team0__in=own) | Q(team1__in=own))
    pairs = list(meetings.values_list("team0", "team1").distinct().order_by("team0", "team1"))
    versions = Version.objects.select_related("bot").in_bulk({one for pair in pairs for one in pair})
    for team0, team1 in pairs:
        matches = Match.objects.filter(in_series__team0=team0, in_series__team1=team1)
        matches.update(players=[versions[team0].ref, versions[team1].ref] * 2)
