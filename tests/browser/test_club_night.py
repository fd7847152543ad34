"""A 13-pair evening from import to winner, by the pages alone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible

ROSTER = (
    "Autumn cup\n\nTeam;Player 1;Player 2\n"
    + "".join(f"Pair {n:02};Zoë {n};Bo <{n}>\n" for n in range(1, 14))
    + "Alone;Eve;\n"
)


def tab(page, name):
    page.get_by_role("navigation", name="Event").get_by_role("link", name=name).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_card(page, first, second):
    """By keyboard alone: a score or nothing, then Enter, and the last Enter sends it."""
    expect(page.locator("[name=d0t0]")).to_be_focused()
    for score in (first, second):
        page.keyboard.press("Delete")
        page.keyboard.type(str(score or ""))
        page.keyboard.press("Enter")


def enter_outstanding(page):
    outstanding = page.get_by_role("link", name="Enter result")
    expect(outstanding.first).to_be_visible()
    while outstanding.count():
        outstanding.first.click()
        type_card(page, 0, 45)
        page.wait_for_url("**/desk/")


def set_up(page, site):
    page.goto(f"{site.url}/tournaments/new/")
    page.get_by_role("link", name="Make an account").click()
    page.fill("[name=username]", "volunteer")
    page.fill("[name=password1]", "a long password")
    press(page, "Make my account")
    page.fill("[name=name]", "Village Hall")
    page.press("[name=name]", "Enter")
    page.wait_for_url("**/tournaments/new/")
    page.fill("[name=name]", "Autumn cup")
    page.fill("[name=rounds]", "2")
    page.get_by_text("Deals and house rules").click()
    for deal in "2345":
        page.uncheck(f"[name=deals][value='{deal}']")
    assert_accessible(page)
    press(page, "Make the event")
    page.get_by_role("link", name="Import a list").click()
    page.set_input_files(
        "[name=file]", {"name": "list.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    )
    press(page, "Preview")
    expect(page.locator(".notice.error")).to_contain_text("Row 17")
    press(page, "Enter these 13")
    assert_accessible(page)


def report_by_phone(desk, phone, other):
    desk.get_by_role("link", name="Print score sheets").click()
    expect(desk.locator(".paper")).to_have_count(7)
    sheet = desk.locator(".paper a").first.evaluate("link => link.href")
    tab(desk, "Desk")
    for page in (phone, other):
        page.goto(sheet)
    phone.fill("[name=d0t1]", "42")
    phone.check("[name=side][value='0']")
    press(phone, "Send the result")
    expect(phone.get_by_role("alert")).to_contain_text("multiple of 5")
    phone.focus("[name=d0t1]")
    for name in ("Count a hand", "Joker or 2 · 20", "Ace · 15", "Use this"):
        press(phone, name)
    assert_accessible(phone)
    press(phone, "Send the result")
    other.get_by_text("No, something is wrong").click()
    other.fill("[name=reason]", "It was 45")
    press(other, "Call the director")
    expect(desk.locator(".pairing").first).to_contain_text("It was 45")
    expect(phone.get_by_text("This card is disputed")).to_be_visible()
    phone.fill("[name=d0t1]", "45")
    phone.check("[name=side][value='0']")
    press(phone, "Send the result")
    press(other, "Yes, confirm it")
    expect(phone.get_by_text("The result is in")).to_be_visible()


@pytest.mark.slow
def test_an_evening_with_a_late_pair_a_withdrawal_and_a_corrected_score(site, new_page):
    desk, phone, other = new_page(), new_page(phone=True), new_page(phone=True)
    desk.on("dialog", lambda dialog: dialog.accept())
    set_up(desk, site)
    desk.get_by_role("link", name="On to the draw").click()
    event = desk.url.removesuffix("desk/")
    phone.goto(f"{event}?q=zoe+13")
    press(desk, "Preview the draw")
    press(desk, "Publish")
    expect(phone.locator(".my-seat")).to_contain_text("you sit out")

    tab(desk, "Entries")
    desk.fill("[name=player1]", "Late")
    desk.fill("[name=player2]", "Comer")
    press(desk, "Add")
    tab(desk, "Desk")
    press(desk, "Seat them")
    expect(phone.locator(".my-table")).to_have_text("Table 7")
    assert_accessible(phone)
    assert_accessible(desk)
    report_by_phone(desk, phone, other)
    desk.reload()
    desk.fill("#table", "7")
    desk.press("#table", "Enter")
    type_card(desk, 0, 20)
    expect(desk.get_by_role("status")).to_contain_text("Pair 13 beat Late & Comer, 0 to 20")
    expect(desk.locator("#table")).to_be_focused()
    enter_outstanding(desk)

    tab(desk, "Entries")
    desk.locator(".entries li", has_text="Pair 02").get_by_role("button", name="Withdraw").click()
    tab(desk, "Desk")
    press(desk, "Draw and publish")
    enter_outstanding(desk)
    phone.goto(event)
    expect(phone.locator(".podium")).to_be_visible()
    winner = phone.locator(".podium bdi").first.text_content()

    desk.goto(f"{event}?round=1")
    desk.locator(".pairing", has_text=winner).get_by_role("link", name="Correct").click()
    type_card(desk, 60, 0)
    expect(desk.get_by_text("This affects later matches")).to_be_visible()
    press(desk, "Correct, and keep them")
    expect(phone.locator(".podium bdi").first).not_to_have_text(winner)
    tab(phone, "Standings")
    phone.locator("summary").first.click()
    expect(phone.locator(".working:visible")).to_contain_text("Buchholz")
    assert_accessible(phone)
    tab(desk, "Log")
    expect(desk.locator("#log")).to_contain_text("corrected 0–45 to 60–0")
