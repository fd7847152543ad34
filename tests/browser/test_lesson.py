"""The guided first deal, on a small phone, by a learner who tries the wrong thing first."""

from playwright.sync_api import expect

from tests.support.table_page import TablePage

SMALL_PHONE = {"width": 390, "height": 664}


def cards(page, selector):
    return page.locator(f".hand-card{selector}").evaluate_all("all => all.map(one => one.dataset.holds)")


def test_the_guide_leads_every_tap_and_teaches_each_play_in_order(site, new_page):
    page = new_page(phone=True, reduced_motion="reduce", viewport=SMALL_PHONE)
    page.goto(f"{site.url}/learn/")
    page.get_by_role("button", name="Deal me in").click()
    table = TablePage(page)
    site.python(
        f"from games.models import Table; Table.objects.filter(pk={table.state['id']}).update(pace=0.001)"
    )
    guide, taught = page.locator("#table-guide"), []
    pointed_button = page.locator("[data-control][data-pointed]")
    scrolled_away = False
    while True:
        expect(page.locator("#table-guide[data-teaches], #table-interlude:visible")).not_to_have_count(0)
        if table.state["result"]:
            break
        kind, position = guide.get_attribute("data-teaches"), (table.state["seq"], len(table.hand()))
        if not taught:
            page.keyboard.press("p")
            expect(page.locator("#table-prompt")).to_contain_text("Not this time")
        taught.append(kind)
        marked = cards(page, "[data-pointed]")
        if kind == "open":
            table.select(*marked[:3])
            expect(guide).to_contain_text("Tap all the marked cards.")
            expect(pointed_button).to_have_count(0)
            marked = marked[3:]
        table.select(*marked)
        expect(pointed_button).to_have_attribute("data-control", kind)
        expect(page.locator("[data-pointed][aria-disabled=true]")).to_have_count(0)
        if len(marked) == len(table.hand()):
            # The deal ends while the page is scrolled down to the scores, and its summary must still be seen.
            expect(pointed_button).to_have_attribute("aria-disabled", "false")
            page.evaluate("scrollTo({top: document.body.scrollHeight, behavior: 'instant'})")
            pointed_button.dispatch_event("click")
            scrolled_away = True
        else:
            table.press(kind)
        if kind == "swap":
            expect(guide).to_contain_text("is free, and must be played at once")
            expect(page.locator(".meld[data-target]:not([data-pointed])")).to_have_count(0)
            pointed_button.click()
        page.wait_for_function(
            "([seq, held]) => +document.body.dataset.seq > seq || document.querySelectorAll('.hand-card').length < held",
            arg=position,
        )
    assert list(dict.fromkeys(taught)) == ["take", "discard", "push", "open", "layoff", "swap"]
    expect(page.locator("#table-interlude h2")).to_have_text("You have won!")
    assert scrolled_away
    summary = page.locator("#table-interlude")
    assert summary.evaluate("one => one.scrollHeight <= one.clientHeight + 1")
    expect(page.get_by_text("That is all of Push")).to_be_in_viewport(ratio=1)
