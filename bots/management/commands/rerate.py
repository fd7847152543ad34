from typing import Any

from django.core.management.base import BaseCommand

from bots.ladder.rating import recount
from bots.models import Season


class Command(BaseCommand):
    help = "Rebuilds every season's ladder ratings from the stored results."

    def handle(self, *args: str, **options: Any) -> None:
        for season in Season.objects.order_by("number"):
            recount(season)
            self.stdout.write(f"{season}: {season.matches.count():,} matches")
