"""The worst that a phone has to show: 30 cards in hand and 23 melds out."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.crowded import crowded_table

SMALLEST_TAP = 24


def test_it_stays_readable_and_tappable_and_asks_which_meld_is_meant(site, new_page):
    table = crowded_table(site, new_page(phone=True), "crowded")
    page = table.page
    expect(page.locator(".meld")).to_have_count(23)
    expect(page.locator(".hand-card")).to_have_count(30)
    strips = page.locator(".hand-card").evaluate_all(
        """(cards, least) => cards.map(card => {
            const {left, top, bottom, right} = card.getBoundingClientRect();
            const corners = [[3, 3], [least, 3], [3, least], [least, least]];
            const own = corners.every(([x, y]) => card.contains(document.elementFromPoint(left + x, top + y)));
            return own && left >= 0 && right <= innerWidth && bottom <= innerHeight;
        })""",
        SMALLEST_TAP,
    )
    assert all(strips)
    assert min(box.bounding_box()["height"] for box in page.locator(".meld").all()) >= 40
    assert_accessible(page)

    table.select("7H", "JK", "2C")
    table.press("meld")
    expect(page.locator(".choice[data-kind=meld]")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("button", name="Run of hearts from six to eight").click()
    expect(page.locator(".meld[data-staged] [data-stands-for]")).to_have_count(2)
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    assert_accessible(page)
