"""What is left for a browser that is too old, has no full screen, or runs no scripts."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.swiss import Swiss, send

NO_FULL_SCREEN = "delete Document.prototype.fullscreenEnabled; delete Element.prototype.requestFullscreen;"


@pytest.fixture(scope="module")
def director(site):
    client = site.client(site.add_user("old-director"))
    return client, send(client, "POST", "clubs/", {"name": "Old phones", "is_public": True})["id"]


@pytest.fixture
def event(director):
    event = Swiss(*director, [["Ann", "Bob"], ["Cy", "Di"]])
    event.next_round()
    return event


def fill(page, **boxes):
    for name, points in boxes.items():
        page.fill(f"[name={name}]", str(points))


def test_a_table_sends_and_confirms_its_card_with_no_javascript(new_page, event):
    phone, other = (new_page(phone=True, java_script_enabled=False) for _ in range(2))
    phone.goto(event.sheet_url())
    assert "JavaScript is off" in phone.inner_text("body")
    expect(phone.locator("button:visible")).to_have_text(["Send the result", "Save so far"])
    fill(phone, d0t1=35, d1t0=10)
    phone.get_by_role("button", name="Save so far").click()
    fill(phone, d2t0=20, d3t1=45, d4t1=15, total0=30, total1=105)
    phone.check("[name=side][value='0']")
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_role("alert")).to_contain_text("The deals add up to 30 and 95")
    fill(phone, total1=95)
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_role("status")).to_contain_text("Sent.")

    other.goto(phone.url)
    other.get_by_role("button", name="Yes, confirm it").click()
    expect(other.get_by_role("status")).to_contain_text("The result is in")
    assert event.matches()[0]["deals"] == [[0, 35], [10, 0], [20, 0], [0, 45], [0, 15]]


def test_a_director_enters_and_corrects_a_result_with_no_javascript(site, new_page, event):
    desk = new_page(java_script_enabled=False)
    sign_in(desk, site, "old-director")
    card = f"{site.url}{event.url}matches/{event.open[0]}/"
    deals = {"d0t1": 35, "d1t0": 10, "d2t0": 20, "d3t1": 45, "d4t1": 15, "total0": "", "total1": ""}
    for boxes, totals in [({"total0": 210, "total1": 345}, [210, 345]), (deals, [30, 95])]:
        desk.goto(card)
        fill(desk, **boxes)
        desk.get_by_role("button", name="Save the result").click()
        desk.wait_for_url(lambda url: url != card)
        assert event.matches()[0]["totals"] == totals


def test_no_button_is_offered_that_only_a_script_can_work(site, new_page, event):
    page = new_page(java_script_enabled=False)
    sign_in(page, site, "old-director")
    pages = {
        "/sheets/mistyped/": "back",
        f"{event.url}standings/": "copy",
        f"{event.url}print/sheets/": "print",
    }
    for path, button in pages.items():
        page.goto(site.url + path)
        expect(page.locator(f"[data-{button}]").first).to_be_attached()
        expect(page.locator(f"[data-{button}]:visible")).to_have_count(0)


def test_only_a_browser_that_is_too_old_is_told_so(new_page, event):
    page = new_page(phone=True)
    page.goto(event.sheet_url())
    expect(page.get_by_role("button", name="Count a hand")).to_be_visible()
    expect(page.locator(".browser-notice")).to_have_count(0)

    page.add_init_script("CSS.supports = test => !test.includes(':has')")  # as on iOS 15.3
    page.reload()
    expect(page.locator(".browser-notice")).to_contain_text("This browser is too old")
    expect(page.get_by_role("button", name="Count a hand")).to_be_hidden()
    assert_accessible(page)


def test_full_screen_is_offered_only_where_it_works(site, new_page, event):
    page = new_page()
    page.add_init_script(NO_FULL_SCREEN)  # as on an iPad, which has it under a prefix
    page.goto(f"{site.url}{event.url}projector/")
    page.get_by_role("button", name="Full screen").click()
    expect(page.locator("html:fullscreen")).to_be_attached()

    page.add_init_script("delete Document.prototype.webkitFullscreenEnabled")  # as on an iPhone
    page.reload()
    expect(page.locator("[data-full-screen]")).to_be_hidden()
