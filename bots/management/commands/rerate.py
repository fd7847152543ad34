"""Counts the ladder's ratings again."""

from typing import Any

from django.core.management.base import BaseCommand

from bots.ladder.standings import recount
from bots.models import LadderSeason


class Command(BaseCommand):
    """`pushtable rerate`."""

    help = "Rebuilds every season's ladder ratings from the stored results."

    def handle(self, *args: str, **options: Any) -> None:
        seasons = LadderSeason.objects.order_by("number")
        if not seasons:
            self.stdout.write("The ladder has not started, so there is nothing to rate.")
        for season in seasons:
            recount(season)
            self.stdout.write(f"{season}: {season.matches.count():,} matches")
