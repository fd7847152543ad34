"""A report leads to a suspension that holds."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.server import PASSWORD

SET_UP = f"""
from accounts.models import ApiToken, User
from games.services import tables
people = [User.objects.create_user(name, password={PASSWORD!r}) for name in ("wronged", "lout")]
User.objects.create_user("warden", password={PASSWORD!r}, is_moderator=True)
table = tables.create_table([*map(tables.Place, people), *[tables.Place(bot="greedy")] * 2])
for person in people:
    tables.join(table.pk, person)
print(table.pk, ApiToken.issue(people[1], "script"))
"""


@pytest.mark.slow
def test_a_reported_line_leads_to_a_suspension_that_holds_until_it_is_undone(site, new_page):
    table, token = site.python(SET_UP).split()
    wronged = new_page(phone=True)
    lout = new_page()
    warden = new_page(phone=True)
    for page, name in ((wronged, "wronged"), (lout, "lout"), (warden, "warden")):
        sign_in(page, site, name)
        page.goto(site.url + ("/moderation/" if page is warden else f"/tables/{table}/"))
    lout.fill("#table-chat input", "You are a <fool>")
    lout.press("#table-chat input", "Enter")

    with wronged.expect_popup() as opening:
        wronged.get_by_role("link", name="Report what lout said").click()
    form = opening.value
    form.get_by_label("What is wrong?").fill("He insults everyone")
    assert_accessible(form)
    form.get_by_role("button", name="Send the report").click()
    expect(form.get_by_role("heading", name="Thank you")).to_be_visible()

    warden.get_by_role("link", name="Review", exact=True).click()
    expect(warden.locator(".facts .marked")).to_contain_text("You are a <fool>")
    warden.locator("summary", has_text="Hide").click()
    warden.get_by_role("button", name="Hide").click()
    expect(wronged.locator("#table-chat li")).to_have_count(0)
    warden.locator("summary", has_text="Suspend").click()
    warden.fill("#suspend-reason", "Insults at the table")
    assert_accessible(warden)
    warden.get_by_role("button", name="Suspend").click()

    # His open page loses its socket, and comes back signed out.
    expect(lout.get_by_text("Insults at the table")).to_be_visible()
    expect(lout.locator(".hand-card")).to_have_count(0)
    assert site.client(token).get("me/").status_code == 401
    lout.goto(f"{site.url}/accounts/login/")
    lout.fill("[name=login]", "lout")
    lout.fill("[name=password]", PASSWORD)
    lout.press("[name=password]", "Enter")
    expect(lout.get_by_role("heading", name="This account is suspended")).to_be_visible()

    # The admin's scripts and styles run under the site's policy, which `new_page` checks.
    warden.get_by_role("link", name="Find").click()
    warden.get_by_role("link", name="Users").first.click()
    warden.fill("#searchbar", "lout")
    warden.press("#searchbar", "Enter")
    warden.wait_for_url("**/?q=lout")
    warden.get_by_role("link", name="lout").click()
    warden.get_by_role("link", name="Moderate", exact=True).click()
    warden.locator("li", has_text="Suspended").get_by_role("button", name="Undo").click()
    expect(warden.get_by_text("That is undone.")).to_be_visible()
    assert site.client(token).get("me/").status_code == 200
    sign_in(lout, site, "lout")
