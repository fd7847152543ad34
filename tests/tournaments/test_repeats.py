"""Running an event again, once or by the club's calendar."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.support.forms import form_in
from tournaments.models import Repeat, Tournament
from tournaments.services import repeats


@pytest.fixture
def at(monkeypatch):
    """Moves the clock on, and runs the chore twice."""

    def move(moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(moment).replace(tzinfo=UTC))
        repeats.make_due_nights()
        repeats.make_due_nights()

    return move


def starts():
    return [f"{event.starts_at:%Y-%m-%d %H:%M}" for event in Tournament.objects.order_by("pk")]


def test_a_copy_has_every_setting_and_nothing_else(night):
    night.open("swiss", 4, rounds=2, cut=2, rules={"deals": [1]}, place="Hall", first_table=5).draw(1)
    old = night.do("get", "")
    new = night.do("post", "copy/", {"starts_at": "2090-01-03T19:00:00Z"}, 201)
    own = {"id", "url", "seed", "status", "created_at", "starts_at", "played_on"}
    assert {key for key in old if old[key] != new[key]} == own
    assert night.send("get", f"tournaments/{new['id']}/entries/")["count"] == 0


def test_every_setting_that_the_form_offers_is_copied():
    from tournaments.forms import SettingsForm

    assert set(SettingsForm.Meta.fields) - set(repeats.COPIED) == {"starts_at"}


@pytest.mark.parametrize(
    ("every", "expected"),
    [
        # London's clocks go forward on 26 March 2090, so half past seven is an hour earlier in UTC.
        ("week", ["2090-03-21 19:30", "2090-03-28 18:30", "2090-04-04 18:30"]),
        ("fortnight", ["2090-03-21 19:30", "2090-04-04 18:30", "2090-04-18 18:30"]),
        ("month", ["2090-03-14 19:30", "2090-04-11 18:30", "2090-05-09 18:30"]),
        ("month", ["2090-01-31 19:30", "2090-02-28 19:30", "2090-03-28 18:30"]),
        ("month_end", ["2090-04-25 18:30", "2090-05-30 18:30", "2090-06-27 18:30"]),
    ],
)
def test_nights_keep_the_clubs_weekday_and_hour(night, at, every, expected):
    night.send("patch", f"clubs/{night.club}/", {"time_zone": "Europe/London"})
    night.open("mixer", 0, starts_at=f"{expected[0]}Z").do("put", "repeat/", {"every": every})
    assert starts() == expected[:1]
    at(expected[0])
    at(expected[1])
    assert starts() == expected


def test_a_deleted_night_is_not_made_again_and_a_repeat_can_be_stopped(night, at):
    night.open("mixer", 0, starts_at="2090-01-03T19:00Z").do("put", "repeat/", {"every": "week"})
    at("2090-01-04")
    Tournament.objects.first().delete()
    at("2090-01-04")
    assert starts() == ["2090-01-03 19:00", "2090-01-17 19:00"]
    night.do("delete", "repeat/")
    at("2090-02-01")
    assert len(starts()) == 2


def test_missed_weeks_are_not_made_up_and_a_club_that_has_stopped_gets_no_more(night, at):
    night.open("mixer", 0, starts_at="2090-01-03T19:00Z").do("put", "repeat/", {"every": "week"})
    for month in range(2, 13):
        at(f"2090-{month:02}-01")
    assert starts()[1] == "2090-02-07 19:00"
    assert (len(starts()), Repeat.objects.count()) == (repeats.MOST_UNPLAYED, 0)


def test_the_page_sent_twice_makes_one_night_and_one_repeat(night, client, director):
    night.open("mixer", 0, starts_at="2090-01-03T19:00Z")
    client.force_login(director)
    address = f"/tournaments/{night.id}/again/"
    form = {**form_in(client.get(address).text, "every"), "every": "month"}
    assert client.post(address, form).url == client.post(address, form).url
    assert (starts(), Repeat.objects.count()) == (["2090-01-03 19:00", "2090-01-10 19:00"], 1)
    assert "The second Tuesday of each month" in client.get(f"/tournaments/{night.id + 1}/again/").text


def test_a_repeat_needs_a_start_that_suits_it(night):
    night.open("mixer", 0).do("put", "repeat/", {"every": "week"}, 400)
    night.open("mixer", 0, starts_at="2090-01-03T19:00Z").do("put", "repeat/", {"every": "month_end"}, 400)
