"""A made-up season for the sample club: weekly mixers, of which each person's best count."""

import random
from datetime import date, datetime, time, timedelta

from accounts.models import Club, User
from tournaments.models import Person, Repeat, Season
from tournaments.past.sheet import PastResult
from tournaments.services import repeats, seasons
from tournaments.services.past_nights import PastNight, store_nights

NAMES = (
    *(
        "Maureen Ellis",
        "Tom Okafor",
        "Priya Nair",
        "Walter Brandt",
        "Inés Ortega",
        "Dennis O'Neil",
        "Grace Lin",
    ),
    *(
        "Harold Finch",
        "Zoë Lambert",
        "Yusuf Demir",
        "Beryl Watts",
        "Colin Reid",
        "Nora Lindqvist",
        "Sam Adeyemi",
    ),
)
NIGHTS = 10
BEST = 8
ROUNDS = 3
TABLES = 3
TUESDAY = 1
START = time(19, 30)


def add_sample_season(director: User, club: Club) -> None:
    """Adds the nights played so far, the season that counts them, and the next night."""
    chance = random.Random(12)
    people = [Person(club=club, name=name) for name in NAMES]
    yesterday = seasons.today_at(club) - timedelta(days=1)
    last = yesterday - timedelta(days=(yesterday.weekday() - TUESDAY) % 7)
    days = [last - timedelta(weeks=back) for back in reversed(range(NIGHTS))]
    events = store_nights(director, club, [_night(day, people, chance) for day in days], low_wins=True)
    for day, event in zip(days, events, strict=True):
        event.starts_at = datetime.combine(day, START, club.zone)
        event.place = "The Village Hall, Church Lane"
        event.is_imported = False
        event.save()
    repeats.start_repeat(director, events[-1], Repeat.Every.WEEK)
    seasons.create_season(
        director,
        club,
        name="Tuesday nights",
        start=days[0],
        end=last + timedelta(weeks=NIGHTS),
        scoring=Season.Scoring.PLACING,
        placing_points=seasons.USUAL_PLACING_POINTS,
        best=BEST,
        named="Tuesday",
    )


def _night(day: date, people: list[Person], chance: random.Random) -> PastNight:
    """Half of those who came sit still, and the other half move on by one partner each round."""
    night = PastNight(day, "Tuesday night")
    came = chance.sample(people, 4 * TABLES)
    sitting = came[: 2 * TABLES]
    moving = came[2 * TABLES :]
    for turn in range(ROUNDS):
        pairs = [[one, other] for one, other in zip(sitting, moving[turn:] + moving[:turn], strict=True)]
        chance.shuffle(pairs)
        for sides in map(list, zip(pairs[::2], pairs[1::2], strict=True)):
            names = [[person.name for person in side] for side in sides]
            night.results.append(
                PastResult(0, day, night.name, names, [*chance.sample(range(90, 520, 5), 2)])
            )
            night.lineups.append(sides)
    return night
