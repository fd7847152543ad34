"""The pages that no journey visits, at phone size, in the dark, in Uyghur and in Spanish."""

import pytest
from playwright.sync_api import expect

from tests.release.stored import RELEASES
from tests.support.browser import assert_accessible, assert_fits, sign_in

PAGES = """
/rules/ /learn/ /tables/ /tables/new/ /tables/1/open-hands/ /players/1/ /account/ /accounts/password/change/ /staff/
/clubs/ /clubs/1/ /clubs/1/season/ /clubs/1/ratings/ /clubs/1/members/ /clubs/1/settings/ /tournaments/
/tournaments/2/projector/ /tournaments/2/print/pairings/ /tournaments/2/print/sheets/ /tournaments/2/settings/
/tournaments/2/matches/3/ /bots/new/ /bots/guide/ /staff/backups/ /nowhere/
"""


@pytest.mark.slow
def test_each_fits_a_phone_and_has_no_serious_fault(start_site, new_page):
    site, page = start_site(restore=RELEASES[0] / "backup.zip"), new_page(phone=True, color_scheme="dark")
    sign_in(page, site, "ann")
    for address in PAGES.split():
        answer = page.goto(f"{site.url}{address}?language=ug")
        assert answer.status == (404 if address == "/nowhere/" else 200)
        expect(page.locator("html")).to_have_attribute("dir", "rtl")
        assert_accessible(page)
        page.goto(f"{site.url}{address}?language=es")
        assert_fits(page)


def test_the_api_reference_works_with_nothing_from_outside(site, new_page):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/api/v1/docs/")
    expect(page.get_by_text("Lists all bots, or your own")).to_be_visible()
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
