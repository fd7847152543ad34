"""Online events that start by themselves."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tournaments.services import starting
from tournaments.tasks import start_events


def in_minutes(minutes):
    return (timezone.now() + timedelta(minutes=minutes)).isoformat()


def tick(night):
    start_events()
    start_events()
    night.run_jobs("start_event")


def log_of(night):
    return " ".join(line["text"] for line in night.do("get", "audit/")["results"])


@pytest.fixture
def cup(night, make_user):
    night.open("swiss", 0, venue="online", auto_start=True, starts_at=in_minutes(5))
    for name in "ab":
        night.enter(make_user(name).username, "bot:greedy")
    return night


@pytest.mark.parametrize("drafted", [False, True])
def test_it_starts_at_its_time_and_once_only(cup, drafted):
    tick(cup)
    assert cup.status == "registration"
    cup.do("patch", "", {"starts_at": in_minutes(0)})
    if drafted:
        cup.draw(1, publish=False)
    tick(cup)
    assert (cup.status, len(cup.matches(status="ready"))) == ("running", 1)
    cup.do("delete", "rounds/1/")
    tick(cup)
    starting.start(cup.id)
    assert (cup.status, log_of(cup).count("started by itself")) == ("registration", 1)


def test_it_tells_the_director_why_it_could_not_and_tries_again_at_a_new_time(night, client, director):
    night.open("swiss", 0, venue="online", auto_start=True, starts_at=in_minutes(0))
    tick(night)
    client.force_login(director)
    assert "needs at least 2 entries" in client.get(f"/tournaments/{night.id}/desk/").text
    for bot in ("bot:greedy", "bot:easy"):
        night.enter(bot, bot)
    tick(night)
    assert "needs at least 2 entries" in night.do("get", "")["start_failure"]
    assert log_of(night).count("could not start") == 1
    assert night.do("patch", "", {"starts_at": in_minutes(-1)})["start_failure"] == ""
    tick(night)
    assert night.status == "running"


def test_it_does_not_start_long_after_its_time_or_in_person(cup):
    cup.do("patch", "", {"starts_at": in_minutes(-31)})
    tick(cup)
    assert (cup.status, "half an hour" in cup.do("get", "")["start_failure"]) == ("registration", True)
    cup.send(
        "post", "tournaments/", {"club": cup.club, "name": "N", "format": "swiss", "auto_start": True}, 400
    )


def test_a_director_with_an_address_is_told_by_mail_too(night, director, settings, mailoutbox):
    settings.SENDS_EMAIL = True
    director.email = "director@example.com"
    director.save()
    night.open("swiss", 0, venue="online", auto_start=True, starts_at=in_minutes(0))
    for _twice in range(2):
        tick(night)
        night.run_jobs()
    [mail] = mailoutbox
    assert (mail.to, "needs at least 2 entries" in mail.body) == (["director@example.com"], True)
