"""Four people, four browsers, one private table."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.server import wait_for
from tests.support.table_page import TablePage


@pytest.mark.slow
def test_four_friends_finish_a_match_through_a_reload_and_a_dropped_connection(site, new_page):
    host, *friends = [new_page(phone=seat % 2, reduced_motion="reduce") for seat in range(4)]
    host.goto(f"{site.url}/tables/new/")
    host.fill("[name=name]", "Ann <b>")
    host.check("[name=private]")
    host.get_by_text("Clock and house rules").click()
    for deal in "1234":
        host.uncheck(f"[name=deals][value='{deal}']")
    host.select_option("[name=clock]", "120/600")
    host.get_by_role("button", name="Make the table").click()
    link = host.input_value("#invite")
    assert friends[0].goto(link.split("?")[0]).status == 404
    assert_accessible(host)
    address = host.url.replace("/tables/", "/api/v1/tables/")
    wait_for(lambda: host.request.get(address).json()["fairness"]["sent"], "a value for the first shuffle")

    lines = []
    friends[0].route_web_socket("**/ws/**", lambda line: lines.append(line) or line.connect_to_server())
    for page, name in zip(friends, ("Bo", "Cy", "Di"), strict=True):
        page.goto(link)
        page.fill("[name=name]", name)
        page.get_by_role("button", name="Join").click()
    for page in (host, *friends):
        expect(page.locator(".hand-card").first).to_be_visible()
    tables = [TablePage(page) for page in (host, *friends)]

    host.fill("#table-chat input", "<i>hello</i>")
    host.press("#table-chat input", "Enter")
    expect(friends[1].locator("#table-chat li")).to_contain_text("Ann <b> <i>hello</i>")
    friends[1].get_by_role("button", name="Mute Ann <b>").click()
    expect(friends[1].locator("#table-chat li")).not_to_contain_text("hello")
    expect(host.locator(".seat[data-turn] .seat-clock")).to_contain_text("+ 10:00")

    steps = 0
    # Four whole turns as they come, and then the quick way to the end.
    while (state := tables[0].state)["status"] != "finished":
        table = tables[state["view"]["turn"]]
        table.step() if steps < 8 else table.take_and_discard()
        steps += 1
        if steps == 3:
            before = tables[2].hand()
            tables[2].page.reload()
            expect(tables[2].page.locator(".hand-card")).to_have_count(
                tables[2].state["view"]["hand_sizes"][2]
            )
            assert set(before) <= set(tables[2].hand())
        if steps == 4:
            opened = len(lines)
            lines[-1].close()
    assert steps > 4
    for table in tables:
        expect(table.page.locator("[data-scored]")).to_be_visible()
    expect(friends[0].locator("body[data-connection=online]")).to_be_attached()
    assert len(lines) > opened

    host.get_by_role("button", name="Play again").click()
    friends[0].get_by_role("button", name="Join the next match").click()
    expect(host.locator(".chair.taken")).to_have_count(2)
    friends[0].goto(f"{site.url}/account/")
    friends[0].fill("[name=username]", "bo-kept")
    friends[0].fill("#id_password", "a long password")
    friends[0].get_by_role("button", name="Keep my account").click()
    expect(friends[0].get_by_text("The account is yours")).to_be_visible()
