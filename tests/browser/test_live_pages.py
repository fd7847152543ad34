"""What live.js makes of the regions that it is sent."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts import make_tokens
from tests.support.phones import make_sessions
from tests.support.swiss import Swiss, send


@pytest.fixture(scope="module")
def director(site):
    [token] = make_tokens(site, ["live-director"])
    [session] = make_sessions(site, ["live-director"])
    return site.client(token), {"name": "sessionid", "value": session, "url": site.url}


def test_pushed_regions_keep_working_forms_typing_and_the_timer(site, new_page, director):
    client, cookie = director
    club = send(client, "POST", "clubs/", {"name": "Live", "is_public": True})["id"]
    event = Swiss(client, club, [["Ann", "Bob"], ["Cy", "Di"]], round_minutes=30)
    desk = new_page()
    desk.context.add_cookies([cookie])
    desk.goto(f"{site.url}{event.url}entries/")
    # As on an older iPhone, whose clock is also an hour fast.
    phone = new_page(phone=True)
    phone.add_init_script(
        "delete window.DecompressionStream; const now = Date.now; Date.now = () => now() + 3.6e6"
    )
    phone.goto(f"{site.url}{event.url}?q=flo")
    fetched = []
    phone.on("request", lambda request: request.resource_type == "fetch" and fetched.append(request.url))

    seed = desk.get_by_label("Seed of Ann & Bob")
    seed.focus()
    event.do("POST", "entries/", {"players": ["Ed", "Flo"]})
    expect(phone.locator(".my-seat")).to_contain_text("Ed & Flo")
    expect(seed).to_be_focused()
    seed.blur()
    expect(desk.locator("#entries")).to_contain_text("Ed & Flo")
    desk.get_by_role("button", name="Seed at random").click()
    expect(desk.get_by_text("The seeding is saved.")).to_be_visible()

    event.next_round()
    expect(phone.get_by_role("timer")).to_contain_text("29:")
    assert fetched == []

    send(client, "PATCH", f"clubs/{club}/", {"is_public": False})
    event.enter_result()
    expect(phone.get_by_role("heading", name="There is nothing here")).to_be_visible()


def test_a_reader_s_own_table_is_listed_once(site, new_page, director):
    client, cookie = director
    page = new_page(phone=True)
    page.context.add_cookies([cookie])
    page.goto(f"{site.url}/tables/")
    table = send(client, "POST", "tables/", {"seats": [None] * 4})["id"]
    for _ in ("as pushed", "as opened"):
        expect(page.locator(f"a[href='/tables/{table}/']")).to_have_count(2)
        expect(page.locator(f"a[href='/tables/{table}/']:visible")).to_have_text(["Go to table"])
        page.reload()
