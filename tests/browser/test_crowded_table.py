"""The worst that a phone has to show: 30 cards in hand and 23 melds out."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.crowded import crowded_table

SMALLEST_TAP = 24


@pytest.fixture
def table(site, new_page, request):
    return crowded_table(site, new_page(phone=True, reduced_motion="reduce"), request.node.name[-30:])


def assert_playable(page, least_melds_in_sight):
    expect(page.locator(".meld")).to_have_count(23)
    expect(page.locator(".hand-card")).to_have_count(30)
    page.wait_for_function(
        """least => [...document.querySelectorAll(".hand-card")].every(card => {
            const {left, top, bottom, right} = card.getBoundingClientRect();
            const corners = [[3, 3], [least, 3], [3, least], [least, least]];
            const own = corners.every(([x, y]) => card.contains(document.elementFromPoint(left + x, top + y)));
            return own && left >= 0 && right <= innerWidth && bottom <= innerHeight;
        })""",
        arg=SMALLEST_TAP,
    )
    assert min(box.bounding_box()["height"] for box in page.locator(".meld").all()) >= 40
    page.wait_for_function(
        """least => {
            const box = document.querySelector(".melds").getBoundingClientRect();
            const melds = [...document.querySelectorAll(".meld")].map(meld => meld.getBoundingClientRect());
            return melds.filter(({top, bottom}) => top >= box.top && bottom <= box.bottom).length >= least;
        }""",
        arg=least_melds_in_sight,
    )


def test_it_stays_readable_and_tappable_on_any_phone(table):
    page = table.page
    assert_playable(page, 23)
    assert_accessible(page)
    # What a browser's own bars leave of the screen, upright and on its side.
    for width, height in [(780, 340), (390, 664)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_playable(page, 10)
    expect(page.locator(".meld").last).not_to_be_in_viewport()
    for _ in range(5):
        if not page.locator(".melds-more[data-at-end]").count():
            page.get_by_role("button", name="More melds").tap()
            page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.locator(".meld").last).to_be_in_viewport(ratio=1)


def test_a_new_meld_may_be_put_down_anywhere_and_it_asks_which_is_meant(table):
    page = table.page
    table.select("7H", "JK", "2C")
    page.tap("[data-meld='0']")
    expect(page.locator(".choice[data-kind=meld]")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("button", name="Run of hearts from six to eight").click()
    expect(page.locator(".meld[data-staged] [data-stands-for]")).to_have_count(2)
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    page.wait_for_function("() => document.getAnimations().length === 0")
    assert_accessible(page)
