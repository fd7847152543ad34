"""An online knockout of people and bots, and a spectator who follows it from bracket to table to replay."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.table_page import TablePage

NEXT_TABLE = """
from games.services.tables import create_table, place_named
create_table([place_named(name) for name in ["entrant", *["bot:greedy"] * 3]], tournament=True, title="Next round")
"""


def test_a_player_is_taken_to_their_table_and_a_spectator_follows(site, new_page):
    director = site.client(site.add_user("host"))
    site.add_user("entrant")
    club = director.post("clubs/", json={"name": "Online club"}).json()["id"]
    settings = {
        "format": "single_elimination",
        "venue": "online",
        "rules": {"deals": [3]},
        "registration_open": True,
    }
    event = director.post("tournaments/", json={"club": club, "name": "Cup", **settings}).json()
    player, fan = new_page(reduced_motion="reduce"), new_page(phone=True, reduced_motion="reduce")
    sign_in(player, site, "entrant")
    player.goto(site.url + event["url"])
    player.get_by_role("link", name="Register to play").click()
    player.fill("[name=partner]", "bot:expert")
    player.get_by_role("button", name="Register").click()
    player.get_by_role("button", name="Check in").click()
    expect(player.get_by_text("it will take you to your table")).to_be_visible()
    fan.goto(f"{site.url}{event['url']}bracket/")
    for name in ("Tin", "Lead"):
        director.post(
            f"tournaments/{event['id']}/entries/", json={"name": name, "players": ["bot:random"] * 2}
        )
    director.post(f"tournaments/{event['id']}/rounds/", json={"number": 1}).raise_for_status()

    player.wait_for_url("**/tables/*/")
    table = TablePage(player)
    expect(table.control("hint")).to_be_hidden()
    expect(fan.locator(".tie[data-status=playing]")).to_contain_text("entrant")
    assert_accessible(fan)
    fan.get_by_role("link", name="Live tables").click()
    expect(fan.locator(".wall .seat-name", has_text="entrant")).to_be_visible()
    fan.locator(".wall h2 a").click()
    site.python(
        f"from games.models import Table; Table.objects.filter(pk={table.state['id']}).update(pace=0.001)"
    )
    while table.step()["status"] != "finished":
        pass
    finished_table = player.url
    player.get_by_role("link", name="Back to the event").click()
    expect(player.locator(".podium")).to_be_visible()
    fan.get_by_role("link", name="Replay and review").click()
    expect(fan.locator(".seat-hand")).to_have_count(4)
    assert_accessible(fan)
    replay = fan.url
    fan.goto(f"{site.url}{event['url']}bracket/")
    fan.locator(".tie", has_text="Replay").last.click()
    expect(fan).to_have_url(replay)
    fan.get_by_role("link", name="Back to the event").click()
    expect(fan.locator(".podium")).to_be_visible()

    # Whoever lingers over the last match is called to the next, and goes there in time.
    player.goto(finished_table)
    site.python(NEXT_TABLE)
    expect(player.locator(".summons")).to_contain_text("Your next table is ready")
    assert_accessible(player)
    player.clock.install()
    player.goto(replay)
    expect(player.locator(".summons")).to_be_visible()
    player.clock.fast_forward(31_000)
    expect(player.get_by_role("heading", name="Next round")).to_be_visible()
