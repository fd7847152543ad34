"""An online knockout with a no-show, a lost connection, a pause and a substitute, while its broadcast follows."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accounts import make_tokens
from tests.support.browser import assert_accessible
from tests.support.phones import make_sessions
from tests.support.table_page import TablePage

END_THE_WAITS = """
from core import uptime
from tournaments.models import Pairing
Pairing.objects.filter(tournament={event}, no_show_at__isnull=False).update(no_show_at=uptime.now())
"""
HURRY_THE_BOTS = "from games.models import Table; Table.objects.filter(pk={table}).update(pace=0.001)"


@pytest.mark.slow
def test_an_evening_with_every_mishap_ends_with_the_right_winner(site, new_page):
    director = site.client(make_tokens(site, ["host"])[0])
    *sessions, _never_used = make_sessions(site, ["host", "early", "tardy", "absentee"])
    desk = new_page(reduced_motion="reduce")
    early = new_page(reduced_motion="reduce")
    tardy = new_page(phone=True, reduced_motion="reduce")
    fan = new_page(phone=True, reduced_motion="reduce")
    for page, session in zip((desk, early, tardy), sessions, strict=True):
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    club = director.post("clubs/", json={"name": "Online club"}).json()["id"]
    settings = {
        "format": "single_elimination",
        "venue": "online",
        "rules": {"deals": [3]},
        "turn_seconds": 600,
    }
    event = director.post(
        "tournaments/", json={"club": club, "name": "Cup", "registration_open": True, **settings}
    )
    route = f"tournaments/{event.json()['id']}/"
    address = site.url + event.json()["url"]

    early.goto(address)
    early.get_by_role("link", name="Register to play").click()
    early.fill("[name=partner]", "bot:expert")
    early.get_by_role("button", name="Register").click()
    early.get_by_role("button", name="Check in").click()
    expect(early.get_by_text("it will take you to your table")).to_be_visible()
    for name, first in [("Late", "tardy"), ("Tin", "bot:random"), ("Away", "absentee")]:
        director.post(
            f"{route}entries/", json={"name": name, "players": [first, "bot:random"]}
        ).raise_for_status()
    tardy.goto(f"{site.url}/rules/")
    fan.goto(f"{address}broadcast/")
    director.post(f"{route}rounds/", json={"number": 1}).raise_for_status()

    # From the event's page she is taken to her table. On any other, he is called to his.
    early.wait_for_url("**/tables/*/")
    expect(tardy.locator(".call")).to_contain_text("Your table is ready")
    expect(tardy).to_have_title(re.compile("^Your table is ready"))
    assert_accessible(tardy)
    site.python(END_THE_WAITS.format(event=event.json()["id"]))
    expect(early.get_by_role("heading", name="You have won!")).to_be_visible()
    expect(tardy.locator(".call")).to_contain_text("A stand-in is playing for you")
    desk.goto(f"{address}desk/")
    expect(desk.locator(".live-card li", has_text="tardy")).to_contain_text("Stand-in")
    tardy.get_by_role("link", name="Take your seat").click()
    expect(desk.locator(".live-card .badge")).to_have_count(0)
    expect(fan.locator("#featured-table")).to_contain_text("tardy")

    desk.get_by_role("link", name="Direct").click()
    desk.get_by_role("radio", name="tardy").check()
    assert_accessible(desk)
    desk.once("dialog", lambda dialog: dialog.accept())
    desk.get_by_role("button", name="Award the match").click()
    expect(tardy.locator("#table-interlude")).to_contain_text("You have won!")
    expect(early.locator(".call")).to_contain_text("Your table is ready")
    early.get_by_role("link", name="Go to table").click()
    semi_final = tardy.url
    tardy.wait_for_url(lambda url: url != semi_final)  # with no tap
    table = TablePage(early)
    TablePage(tardy)
    expect(table.control("hint")).to_be_hidden()

    desk.get_by_role("button", name="Pause all").click()
    desk.get_by_label("Message to all tables").fill("Back in <two> minutes")
    desk.get_by_role("button", name="Send").click()
    expect(tardy.locator("#table-director")).to_contain_text("Paused by the director")
    expect(early.locator("#table-director")).to_contain_text("Back in <two> minutes")
    assert_accessible(early)
    tardy.context.set_offline(True)
    expect(desk.locator(".live-card li", has_text="tardy")).to_contain_text("Disconnected")
    expect(desk.locator(".live-card .badge.error")).to_have_count(1)
    assert_accessible(desk)
    desk.get_by_role("link", name="Direct").click()
    desk.get_by_label("In place of").select_option(label="tardy")
    desk.get_by_label("Substitute").fill("bot:greedy")
    desk.get_by_role("button", name="Give them the seat").click()
    tardy.context.set_offline(False)
    expect(tardy.get_by_role("heading", name="Spectators' chat")).to_be_attached()
    expect(tardy.locator(".hand-card")).to_have_count(0)
    expect(fan.locator("#featured-table")).to_have_attribute("data-table", str(table.state["id"]))

    site.python(HURRY_THE_BOTS.format(table=table.state["id"]))
    desk.get_by_role("button", name="Go on").click()
    expect(early.locator(".pause-sign")).to_have_count(0)
    while table.step()["status"] != "finished":
        pass
    expect(early.locator("#table-interlude")).to_contain_text("Greedy 2 came in as a substitute")
    totals = table.state["scorecard"]["totals"]
    winner = "early" if totals[0] < totals[1] else "Late"
    expect(fan.locator(".broadcast-winner")).to_contain_text(winner)
    assert director.get(f"{route}standings/").json()["results"][0]["name"].startswith(winner)

    tardy.click("[data-scored]")
    expect(tardy.locator(".seat-hand")).to_have_count(4)
    assert_accessible(tardy)
    fan.goto(f"{address}bracket/")
    assert_accessible(fan)
    fan.locator(".tie", has_text="Replay").last.click()
    expect(fan).to_have_url(tardy.url)
    fan.get_by_role("link", name="Back to the event").click()
    expect(fan.locator(".podium")).to_be_visible()
