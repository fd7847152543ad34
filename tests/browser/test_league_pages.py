"""A league on a phone: its grid follows the results that come in by a link."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.events import WIN


def test_a_director_hands_out_links_and_the_grid_follows_the_results(site, new_page):
    api = site.client(site.add_user("fixtures"))
    club = api.post("clubs/", json={"name": "Valley"}).json()["id"]
    event = api.post("tournaments/", json={"club": club, "name": "Winter", "format": "league"}).json()["id"]
    for number in range(6):
        api.post(f"tournaments/{event}/entries/", json={"players": [f"Ann {number}", f"Bo {number}"]})
    api.post(f"tournaments/{event}/rounds/", json={"number": 1})
    phone = new_page(phone=True)
    sign_in(phone, site, "fixtures")
    phone.goto(f"{site.url}/tournaments/{event}/fixtures/")
    phone.locator("th").get_by_role("link", name="Ann 0 & Bo 0").click()
    phone.get_by_text("Hand out their links").click()
    assert phone.input_value("#links").count(f"{site.url}/sheets/") == 5
    first = api.get(f"tournaments/{event}/matches/").json()["results"][0]
    api.put(f"matches/{first['id']}/result/", json={"deals": WIN})
    expect(phone.locator("#fixtures h2")).to_have_text("1 of 15 played")
    expect(phone.locator("#own-fixtures")).to_contain_text("Won 60–250")
    assert_accessible(phone)
