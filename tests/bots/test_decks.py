"""The ladder's duplicate decks."""

import pytest

from bots.ladder.decks import series_to_mirror
from bots.ladder.matchmaker import queue_series
from bots.models import LadderSeason
from bots.services.challenges import summary_of
from bots.services.versions import landmarks
from tests.support.ladder_rows import add_version


@pytest.fixture
def play(run_jobs, settings):
    """Plays a rated series of two matches between built-in bots, as the matchmaker would queue it."""
    settings.LADDER = False
    season, versions = LadderSeason.current(), landmarks()

    def play(*names):
        first, second = (versions[name] for name in names)
        mirrors = series_to_mirror(season, first.pk, second.pk)
        series = queue_series(first=first, second=second, rated=True, length=2, mirrors=mirrors)
        assert series_to_mirror(season, first.pk, second.pk) is None  # not while it is under way
        run_jobs()
        series.refresh_from_db()
        return series

    return play


def dealt(series):
    matches = [row.match for row in series.matches.order_by("pk")]
    return [[(deal["dealer"], deal["deck"]) for deal in match.record["deals"]] for match in matches]


def seated(series):
    return [row.teams for row in series.matches.order_by("pk")]


@pytest.mark.parametrize("asking", [("greedy", "random"), ("random", "greedy")])
def test_decks_are_played_twice_with_the_seats_swapped_and_no_more(play, asking):
    original, mirror, third = play("greedy", "random"), play(*asking), play(*asking)
    assert dealt(mirror) == dealt(original) and dealt(original)[0] != dealt(original)[1]
    assert seated(mirror) == [teams[::-1] for teams in seated(original)]
    assert not any(decks in dealt(original) for decks in dealt(third))
    won = sum(
        row.teams[row.match.winner] == mirror.first_id for row in mirror.matches.exclude(match__winner=None)
    )
    assert summary_of(mirror)["wins"] == won


def test_decks_that_a_later_upload_could_know_are_not_played_again(play, make_user):
    original = play("greedy", "random")
    add_version(make_user("accomplice"))
    assert dealt(play("greedy", "random"))[0] != dealt(original)[0]
