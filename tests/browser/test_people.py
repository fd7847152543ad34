"""A second club night on a phone: ticks, a swap, the type-ahead and its question, and a person's page."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.events import WIN


def test_a_second_night_is_ticked_and_typed_ahead(site, new_page):
    director = site.client(site.add_user("secretary"))
    club = director.post("clubs/", json={"name": "Regulars"}).json()["id"]
    settings = {"club": club, "name": "Night", "format": "swiss", "rounds": 1}
    first, second = (director.post("tournaments/", json=settings).json() for _ in range(2))
    for pair in (["Ann", "Bo"], ["Cy", "Di"]):
        director.post(f"tournaments/{first['id']}/entries/", json={"players": pair})
    director.post(f"tournaments/{first['id']}/rounds/", json={"number": 1})
    [match] = director.get(f"tournaments/{first['id']}/matches/").json()["results"]
    director.put(f"matches/{match['id']}/result/", json={"deals": WIN})
    for name in ("Zoë O'Neil", "John Smith"):
        director.post(f"clubs/{club}/people/", json={"name": name})

    page = new_page(phone=True)
    sign_in(page, site, "secretary")
    page.goto(f"{site.url}{second['url']}entries/")
    page.get_by_role("link", name="Tick who has come").click()
    page.get_by_role("button", name="Tick all").click()
    expect(page.get_by_text("4 ticked")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="On to the pairs").click()
    page.get_by_label("Pair 1, player 2").select_option(label="Cy")
    page.get_by_role("button", name="Enter them").click()
    expect(page.locator("#entries")).to_contain_text("Bo & Di")

    page.locator("[name=player1]").press_sequentially("zoe o’n")
    page.get_by_role("option", name="Zoë O'Neil").tap()
    page.fill("[name=player2]", "Jon Smith")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_label("Yes, this is John Smith").check()
    assert_accessible(page)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#entries")).to_contain_text("Zoë O'Neil & John Smith")

    page.goto(site.url + second["url"])
    page.get_by_label("Where do I sit?").press_sequentially("o’neil")
    page.get_by_role("option", name="Zoë O'Neil").tap()
    expect(page.locator(".my-seat")).to_contain_text("Zoë O'Neil & John Smith")
    page.goto(f"{site.url}/clubs/{club}/people/")
    page.get_by_role("link", name="Ann").click()
    expect(page.get_by_role("heading", name="Partners")).to_be_visible()
    assert_accessible(page)
