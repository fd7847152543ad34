from typing import Any

from django.db import transaction

from accounts.models import Club, Membership, User
from deploy.management.base import OperatorCommand
from tournaments.services import entering, events, rounds
from tournaments.services.sample import add_sample_season

ABOUT = (
    "We meet on Tuesdays, and change partners every round. This is a sample club, and its people are made up."
)
TEAMS = {
    "Owls": ("expert", "expert"),
    "Foxes": ("expert", "greedy"),
    "Magpies": ("greedy", "greedy"),
    "Badgers": ("greedy", "expert"),
    "Otters": ("greedy", "greedy"),
    "Herons": ("expert", "random"),
    "Hares": ("greedy", "random"),
    "Moles": ("random", "random"),
}


class Command(OperatorCommand):
    help = "Adds a sample club, with a season and a bot cup. Running it again adds only a cup, if the last has ended."

    def handle(self, *args: Any, **options: Any) -> None:
        self.migrate()
        with transaction.atomic():
            # Nobody can sign in as it, and no account that someone makes can have a space in its name.
            director = User.objects.get_or_create(
                username="sample director", defaults={"is_active": False, "password": "!"}
            )[0]
            club = Club.objects.get_or_create(
                is_sample=True, defaults={"name": "Sample Club", "about": ABOUT}
            )[0]
            Membership.objects.get_or_create(
                club=club, user=director, defaults={"role": Membership.Role.DIRECTOR}
            )
            if not club.seasons.exists():
                club.about = ABOUT
                # It has no members, so nobody could see its people otherwise.
                club.people_are_public = True
                club.save()
                add_sample_season(director, club)
            if not club.tournaments.filter(venue="online").exclude(status="finished").exists():
                settings = {"format": "double_elimination", "venue": "online", "bot_pace": 0.7}
                cup = events.create_tournament(director, club, name="Sample bot cup", **settings)
                entering.add_entries(
                    director, cup, [(name, [f"bot:{bot}" for bot in bots]) for name, bots in TEAMS.items()]
                )
                rounds.draw_round(director, cup, 1)
        self.say(
            "The sample club has a season of weekly nights, and a bot cup under way. You will find it under Clubs."
        )
