"""A teacher sets up a competition, and a student enters it on a phone."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.small_bots import require_sandbox, small_bot


def test_a_student_sends_a_bot_and_follows_its_series(site, new_page):
    require_sandbox()
    api = site.client(site.add_user("lecturer"))
    api.post("clubs/", json={"name": "Year Two", "is_public": True})
    site.add_user("student")
    desk = new_page()
    sign_in(desk, site, "lecturer")
    desk.goto(f"{site.url}/tournaments/new/")
    desk.fill("[name=name]", "Spring bots")
    expect(desk.locator("[name=series_matches]")).to_be_hidden()
    desk.select_option("[name=venue]", "bots")
    expect(desk.get_by_text("This is the deadline")).to_be_visible()
    desk.fill("[name=series_matches]", "2")
    desk.check("[name=open_sources]")
    desk.get_by_role("button", name="Make the event").click()
    desk.fill("[name=player1]", "bot:greedy")
    desk.get_by_role("button", name="Add").click()
    event = desk.url.partition("entries/")[0]

    phone = new_page(phone=True)
    sign_in(phone, site, "student")
    phone.goto(event)
    source = small_bot(on_act="log('thinking')").encode()
    phone.set_input_files("#source", {"name": "bot.py", "mimeType": "text/x-python", "buffer": source})
    phone.get_by_label("directors may read").check()
    phone.get_by_role("button", name="Send it").click()
    expect(phone.locator("#own-bot")).to_contain_text("Passed: this one plays")
    assert_accessible(phone)
    expect(desk.get_by_role("link", name="Source", exact=True)).to_be_visible()

    desk.get_by_role("link", name="On to the draw").click()
    desk.get_by_role("button", name="Draw and publish").click()
    expect(phone.get_by_role("button", name="Send it")).to_be_hidden()
    phone.get_by_role("link", name="Matches").click()
    expect(phone.get_by_role("link", name="Replay and log")).to_have_count(2)
    assert_accessible(phone)
