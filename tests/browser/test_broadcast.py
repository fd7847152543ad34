"""A broadcast with a commentator, and long names on a phone and on the wall."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in

NAMES = ["Margaret Featherstonehaugh", "Bartholomew Okonkwo-Smith", "Wolfeschlegelsteinhausen", "Greedy 3"]
# Renames the seats of both tables, and plays their first deal at once.
PLAY_A_DEAL = f"""
from datetime import timedelta
from django.db.models import F
from games.models import Seat, Table
from tests.support.tables import move_bots
tables = Table.objects.filter(event_url=EVENT)
for number, name in enumerate({NAMES!r}):
    Seat.objects.filter(table__in=tables, number=number).update(name=name)
tables.update(open_hands=False, pace=600)
while tables.filter(sheet=[]).update(waiting_since=F("waiting_since") - timedelta(seconds=600)):
    move_bots()
"""
UNREADABLE = """() => [...document.querySelectorAll(".seat-name, .team-name")]
    .filter(name => name.scrollWidth > name.clientWidth + 1 || parseFloat(getComputedStyle(name).fontSize) < 12.5)
    .map(name => name.textContent)"""


def test_a_commentator_steps_through_the_last_deal_and_every_name_can_be_read(site, new_page):
    director = site.client(site.add_user("caster"))
    club = director.post("clubs/", json={"name": "Stream club"}).json()["id"]
    settings = {"format": "swiss", "venue": "online", "bot_pace": 10}
    event = director.post("tournaments/", json={"club": club, "name": "Winter Cup", **settings}).json()
    route = f"tournaments/{event['id']}/"
    for name in ("Oak", "Ash", "Elm", "The Yew Tree Irregulars"):
        director.post(f"{route}entries/", json={"name": name, "players": ["bot:greedy"] * 2})
    director.post(f"{route}rounds/", json={"number": 1}).raise_for_status()
    site.python(PLAY_A_DEAL.replace("EVENT", repr(event["url"])))
    page = new_page(reduced_motion="reduce")
    sign_in(page, site, "caster")
    page.goto(f"{site.url}{event['url']}broadcast/")

    when = page.locator("#screen-when")
    place = page.locator("#screen-scrub")
    expect(page.locator("#screen-earlier")).to_be_enabled()
    expect(when).not_to_be_empty()
    # A deal may be as short as four positions, and may have been played out by now.
    page.keyboard.press("Space")
    page.keyboard.press("PageUp")
    expect(when).to_have_text("Deal 1, open hands: paused")
    expect(page.locator(".seat-hand")).to_have_count(4)
    expect(place).to_have_value("0")
    for key, expected in [("ArrowRight", "1"), ("ArrowRight", "2"), ("ArrowLeft", "1")]:
        page.keyboard.press(key)
        expect(place).to_have_value(expected)
    # The graph of chances is drawn as far as the screen has played, and moves the screen.
    graph = page.get_by_role("slider", name="Chance of winning")
    expect(graph).to_have_attribute("aria-valuenow", "1")
    graph.press("Home")
    expect(place).to_have_value("0")
    graph.click(position={"x": graph.bounding_box()["width"] - 5, "y": 5})
    expect(place).to_have_value(graph.get_attribute("aria-valuemax"))
    assert_accessible(page)
    page.keyboard.press("l")
    expect(when).to_have_text("Live")
    expect(page.locator(".seat-hand")).to_have_count(0)
    expect(page.locator(".chances-caption")).not_to_be_empty()
    page.get_by_text("Choose the table").click()
    for table in (1, 2, 1):
        page.locator("#feature-choice").evaluate("choice => { choice.open = true }")
        page.locator("#feature-choice [name=match]").nth(table - 1).click()
        expect(page.locator("#featured-title")).to_contain_text(f"Table {table}")
    featured = page.locator("#featured-table").get_attribute("data-table")

    phone = new_page(phone=True, reduced_motion="reduce")
    for address in (f"{event['url']}wall/", f"{event['url']}broadcast/", f"/tables/{featured}/?projector"):
        phone.goto(site.url + address)
        expect(phone.locator(".seat-name").first).to_contain_text("Margaret")
        assert phone.evaluate(UNREADABLE) == []
    phone.get_by_role("link", name="Leave projector view").click()
    expect(phone.locator(".table-back")).to_be_visible()
    expect(phone.locator("#table-chances .chances-key")).to_contain_text("%")
    director.post(f"{route}end/").raise_for_status()
