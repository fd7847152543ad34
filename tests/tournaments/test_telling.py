"""Announcements, the calendar, link previews, embedded standings and text for a chat."""

import html
import re
from datetime import UTC, datetime

import icalendar
import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from accounts.models import Club, Membership
from tests.support.tables import Player
from tournaments import limits
from tournaments.models import Tournament

EVENING = {
    "starts_at": "2027-07-01T18:30:00Z",
    "place": "St Anne's, 4 High St",
    "description": "Bring £2;\ntea",
}


def make_private(night):
    Club.objects.filter(pk=night.club).update(is_public=False)


def events_at(address):
    answer = Client().get(address)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = icalendar.Calendar.from_ical(answer.content)
    assert calendar.get_missing_tzids() == set()
    return calendar.events


def test_an_announcement_is_on_every_page_until_it_is_taken_down(night, client, api, make_user):
    night.open("swiss", 4).draw(1)
    posted = night.do("post", "announcements/", {"text": "Tea <now>"})
    assert night.do("post", "announcements/", {"text": "Tea <now>"}) == posted
    for page in ("", "standings/", "entries/", "projector/"):
        text = client.get(f"/tournaments/{night.id}/{page}").text
        assert "Tea &lt;now&gt;" in text
        assert "Take down" not in text
    route = f"/api/v1/tournaments/{night.id}/announcements/"
    stranger = api(make_user("stranger"))
    assert stranger.get(route).json()["results"] == [posted]
    assert stranger.post(route, {"text": "Go home"}).status_code == 403
    assert stranger.delete(f"{route}{posted['id']}/").status_code == 403
    night.do("delete", f"announcements/{posted['id']}/")
    assert "Tea" not in client.get(f"/tournaments/{night.id}/projector/").text.replace("Team", "")


def test_an_announcement_reaches_the_tables_of_an_online_event(night, make_user):
    night.open("swiss", 0, venue="online").do("post", "announcements/", {"text": "Soon"})
    for name in ("ann", "bo"):
        night.enter(make_user(name).username, "bot:greedy")
    night.draw(1)
    night.do("post", "announcements/", {"text": "Tea"})
    state = Player(night.client, night.matches()[0]["table"]).state
    assert [notice["text"] for notice in state["notices"]] == ["The director says: Tea"]


def test_a_hidden_event_is_in_no_calendar_and_no_frame(night, client):
    night.open("swiss", 0, **EVENING)
    Tournament.objects.update(is_hidden=True)
    assert events_at(f"/clubs/{night.club}/calendar.ics") == []
    assert client.get(f"/tournaments/{night.id}/embed/").status_code == 404


def test_announcements_have_limits(night):
    night.open("swiss", 0)
    for text in ("\u200b", "x" * (limits.ANNOUNCEMENT_LENGTH + 1)):
        night.do("post", "announcements/", {"text": text}, 400)
    for number in range(limits.ANNOUNCEMENTS):
        night.do("post", "announcements/", {"text": f"Notice {number}"})
    night.do("post", "announcements/", {"text": "One more"}, 409)


def test_a_description_has_working_links_and_no_markup(night, client):
    night.open(
        "swiss",
        0,
        description='See https://example.org/a?b=1&c=2. <b>x</b> javascript:alert(1) www.a.org/"on=1',
    )
    about = re.search(r'id="about-event".*?</details>', client.get(f"/tournaments/{night.id}/").text, re.S)[0]
    assert re.findall(r'href="([^"]*)"', about) == ["https://example.org/a?b=1&amp;c=2", "http://www.a.org/"]
    assert "&lt;b&gt;" in about


def test_a_new_place_keeps_a_drafted_round(night):
    draft = night.open("swiss", 4).draw(1, publish=False)
    assert night.do("patch", "", {"place": "Upstairs"})["place"] == "Upstairs"
    night.draw(1, draft=draft["id"])


def test_the_calendar_is_in_the_clubs_zone_and_an_event_keeps_its_uid(night):
    Club.objects.filter(pk=night.club).update(time_zone="Europe/London")
    night.open("swiss", 0).open("swiss", 0, **EVENING)
    [before] = events_at(f"/clubs/{night.club}/calendar.ics")
    assert (before.start.hour, before["DTSTART"].params["TZID"]) == (19, "Europe/London")
    assert before["LOCATION"] == EVENING["place"]
    assert before["DESCRIPTION"] == f"Bring £2;\ntea\n\nhttp://testserver/tournaments/{night.id}/"
    night.do(
        "patch", "", {"name": "Moved", "starts_at": "2027-10-31T01:30:00Z"}
    )  # the clocks have just gone back
    [after] = events_at(f"/clubs/{night.club}/calendar.ics")
    assert (after["UID"], after["SUMMARY"]) == (before["UID"], "Moved")
    assert after.start.astimezone(UTC) == datetime(2027, 10, 31, 1, 30, tzinfo=UTC)
    assert after["SEQUENCE"] > before["SEQUENCE"]


def test_an_event_with_no_start_joins_the_calendar_at_its_first_draw(night):
    night.open("swiss", 2)
    assert events_at(f"/clubs/{night.club}/calendar.ics") == []
    night.draw(1)
    assert len(events_at(f"/clubs/{night.club}/calendar.ics")) == 1


def test_a_private_calendar_opens_only_to_a_present_members_key(night, client, api, make_user):
    make_private(night.open("swiss", 0, **EVENING))
    user = make_user("member")
    route = f"/api/v1/clubs/{night.club}/calendar/"
    assert api(user).get(route).status_code == 404
    membership = Membership.objects.create(club_id=night.club, user=user)
    old = api(user).get(route).json()["url"]
    api(user).delete(route)
    link = api(user).get(route).json()["url"]
    assert len(events_at(link)) == 1
    other = Club.objects.create(name="Other", is_public=False)
    for address in (
        old,
        link.partition("?")[0],
        link + "x",
        link.replace(f"/{night.club}/", f"/{other.pk}/"),
    ):
        assert client.get(address).status_code == 404
    membership.delete()
    assert client.get(link).status_code == 404


def test_a_link_has_a_preview_with_a_picture(night, client):
    night.open("swiss", 0, name='The "Cup"', **EVENING)
    for address, title in ((f"/tournaments/{night.id}/", 'The "Cup"'), (f"/clubs/{night.club}/", "Club")):
        tags = re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', client.get(address).text)
        preview = {name: html.unescape(content) for name, content in tags}
        assert (preview["title"], preview["url"]) == (title, f"http://testserver{address}")
        assert finders.find(preview["image"].removeprefix("http://testserver/static/"))
        assert title == "Club" or "July 1, 2027, 6:30 p.m. · St Anne's" in preview["description"]


def test_only_a_public_clubs_embedded_standings_may_be_framed(night, client, director):
    night.open("swiss", 2).draw(1)
    client.force_login(director)
    embedded = client.get(f"/tournaments/{night.id}/embed/")
    assert "frame-ancestors *" in embedded["Content-Security-Policy"]
    assert "X-Frame-Options" not in embedded
    assert "A1 &amp; B1" in embedded.text
    assert "<form" not in embedded.text
    assert "director" not in embedded.text
    standings = client.get(f"/tournaments/{night.id}/standings/")
    assert "frame-ancestors 'none'" in standings["Content-Security-Policy"]
    assert f"&lt;iframe src=&quot;http://testserver/tournaments/{night.id}/embed/" in standings.text
    make_private(night)
    assert client.get(f"/tournaments/{night.id}/embed/").status_code == 404


def test_pairings_and_standings_as_text(night, client):
    night.open("swiss", 5).draw(1)
    night.result(night.matches(table_number=1)[0])
    address = f"/tournaments/{night.id}/"
    assert client.get(f"{address}pairings.txt").text.splitlines() == [
        "Night · Round 1",
        "",
        "Table 1: A0 & B0 (60) beat A2 & B2 (250)",
        "Table 2: A1 & B1 against A3 & B3",
        "Bye: A4 & B4",
        "",
        "Low score wins.",
        f"http://testserver{address}",
    ]
    assert "2) A0 & B0, 1 point\n" in client.get(f"{address}standings.txt").text
    make_private(night)
    assert {client.get(address + name).status_code for name in ("pairings.txt", "standings.txt")} == {404}


@pytest.mark.parametrize("page", ["", "standings/", "projector/", "print/pairings/"])
def test_pairings_and_results_say_that_low_wins(night, client, page):
    night.open("swiss", 2).draw(1)
    assert "low score wins" in client.get(f"/tournaments/{night.id}/{page}").text.lower()
