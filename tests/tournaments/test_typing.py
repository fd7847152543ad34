"""Live pages stay live while they are typed in, and a card says at once what has changed under it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.events import LOSS, WIN
from tests.support.server import wait_for
from tests.support.swiss import Swiss, send

PAIRS = [["Ann", "Bo"], ["Cy", "Di"], ["Ed", "Flo"], ["Gus", "Hal"]]


@pytest.fixture(scope="module")
def director(site):
    return site.client(site.add_user("typist"))


@pytest.fixture
def event(director):
    return Swiss(director, send(director, "POST", "clubs/", {"name": "Typists"})["id"], PAIRS, rounds=3)


@pytest.fixture
def page(site, director, new_page):
    page = new_page()
    sign_in(page, site, "typist")
    return page


def put_result(event, match, **body):
    send(event.director, "PUT", f"matches/{match['id']}/result/", body)
    wait_for(lambda: all(match["status"] != "scoring" for match in event.matches()))


def test_the_desk_and_the_seeds_stay_live_and_keep_what_is_typed(site, event, page):
    page.goto(f"{site.url}{event.url}entries/")
    seed = page.get_by_label("Seed of Gus & Hal")
    seed.fill("1")
    page.click("h1")
    late = event.do("POST", "entries/", {"players": ["Ivy", "Jo"]})
    expect(page.locator("#entries")).to_contain_text("Ivy & Jo")
    expect(seed).to_have_value("1")
    event.do("PATCH", f"entries/{late['id']}/", {"status": "withdrawn"})

    event.next_round()
    for pair in (["Kim", "Lee"], ["Max", "Ned"]):
        event.do("POST", "entries/", {"players": pair})
    page.goto(f"{site.url}{event.url}desk/")
    page.get_by_label("Kim & Lee").uncheck()
    minutes = page.locator("[name=minutes]")
    minutes.fill("3")
    field = minutes.element_handle()
    event.enter_result()
    expect(page.locator("#desk")).to_contain_text("1 table outstanding")
    # The very same element, or a phone would have put its keyboard away.
    assert field.evaluate("field => field === document.activeElement")
    expect(page.get_by_label("Kim & Lee")).not_to_be_checked()
    expect(page.get_by_label("Max & Ned")).to_be_checked()
    page.keyboard.type("5")
    page.click("h1")
    event.enter_result()
    expect(page.locator("#desk")).to_contain_text("Next: round 2")
    expect(minutes).to_have_value("35")


def test_an_open_card_and_sheet_say_what_has_changed(site, event, page, new_page):
    event.next_round()
    match = event.matches()[0]
    key = site.python(f"from tournaments.models import *; print(Pairing.objects.get(pk={match['id']}).key)")
    phone = new_page(phone=True)
    phone.goto(f"{site.url}/sheets/{key.strip()}/")
    page.goto(f"{site.url}{event.url}matches/{match['id']}/")
    for one in (page, phone):
        one.fill("[name=d0t1]", "85")
    event.do("PATCH", f"entries/{match['sides'][0][0]}/", {"players": ["Zed", "Bo"]})
    for one in (page, phone):
        expect(one.locator("#card-news")).to_contain_text(
            re.compile("was Ann & Bo.*now Zed & Bo.*typed 0–85")
        )
        expect(one.locator("[name=d0t1]")).to_have_value("")
    assert_accessible(phone)

    page.fill("[name=d0t1]", "15")
    phone.fill("[name=total0]", "210")
    phone.fill("[name=total1]", "345")
    phone.check("[name=side][value='0']")
    phone.click("[value=report]")
    expect(page.locator("#card-news")).to_contain_text("Zed & Bo have sent in 210–345 (totals only)")
    expect(page.locator("[name=d0t1]")).to_have_value("15")
    put_result(event, match, deals=WIN, version=event.matches()[0]["version"])
    expect(phone.locator("#card-news")).to_contain_text("The result is now 0–45, 60–0")
    expect(page.locator("#card-news")).to_contain_text("The result is now 0–45, 60–0")
    expect(page.locator("[name=d1t0]")).to_have_value("")

    other = event.matches()[1]
    page.goto(f"{site.url}{event.url}matches/{other['id']}/")
    event.do("PATCH", f"entries/{other['sides'][1][0]}/", {"status": "withdrawn"})
    expect(page.locator("#card-news")).to_contain_text("is out of the event, and has forfeited")

    event.open = []
    event.next_round()
    page.goto(f"{site.url}{event.url}matches/{event.open[0]}/")
    page.fill("[name=d0t0]", "30")
    put_result(event, match, deals=LOSS, later="replay")
    expect(page.locator("#card-news")).to_contain_text(re.compile("no longer in use.*typed 30–0"))
    expect(page.locator("[data-score-card]")).to_have_count(0)
