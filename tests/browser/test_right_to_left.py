"""The table and the bracket in Uyghur, and names that run against the page, by where Chromium draws them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits, sign_in
from tests.support.positions import stacked
from tests.support.table_page import TablePage
from tests.support.tables import BOTS, prepare_table
from tests.translations.wording import said

LEFT_EDGE = """(node, text) => {
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (!walker.currentNode.data?.includes(text)) if (!walker.nextNode()) throw new Error(`No ${text}`);
    const range = new Range(), start = walker.currentNode.data.indexOf(text);
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + text.length);
    return range.getBoundingClientRect().left;
}"""
# Labels that spill from their box, and single words that are broken over two lines.
CRAMPED = """nodes => nodes.filter(node => {
    const range = new Range();
    range.selectNodeContents(node);
    const lines = new Set([...range.getClientRects()].map(({top}) => top)).size;
    return node.scrollWidth > node.clientWidth + 1 || (!node.children.length && /^\\S+$/.test(node.innerText) && lines > 1);
}).map(node => node.innerText)"""
LABELS = ".controls .button, .board-totals dt, .score-sheet th"


def from_the_left(node, *texts):
    return sorted(texts, key=lambda text: node.evaluate(LEFT_EDGE, text))


def left_of(page, selector):
    return page.locator(selector).bounding_box()["x"]


def sit(site, page, name, language, shown_as=None):
    site.add_user(name)
    if shown_as:
        account = f"User.objects.filter(username={name!r})"
        site.python(f"from accounts.models import User; {account}.update(display_name={shown_as!r})")
    sign_in(page, site, name)
    deck = stacked(["4H 5H 6H 7H 9D 9C 9S", "", "", ""], "KS", contract=2)
    address = prepare_table(site, [name, *BOTS], deck, pace=10, rules={"deals": [2]})
    page.goto(f"{address}?language={language}")
    return TablePage(page)


def assert_roomy(page):
    assert_fits(page)
    assert page.locator(LABELS).evaluate_all(CRAMPED) == []


@pytest.mark.parametrize("language", ["ug", "es"])
def test_the_table_keeps_its_sides_and_its_words_fit_a_small_phone(site, new_page, language):
    page = new_page(phone=True, viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    table = sit(site, page, f"sides-{language}", language)
    assert_roomy(page)
    assert (
        left_of(page, "[data-seat='1']") < left_of(page, "[data-seat='2']") < left_of(page, "[data-seat='3']")
    )
    assert from_the_left(page.locator("#table-hand"), *"9754") == [*"4579"]

    first, second, *rest = table.hand()
    page.locator(".hand-card").first.focus()
    page.keyboard.press("Shift+ArrowRight")
    assert table.hand() == [second, first, *rest]
    assert from_the_left(page.locator("#table-hand"), "4", "5") == ["5", "4"]

    table.drag_by_finger(".pile-upcard .playing-card", ".seat-left")
    expect(page.locator("[data-seat='1'] .seat-count")).to_have_text("9")
    expect(table.control("open")).to_have_attribute("aria-disabled", "false")
    # What an Uyghur keyboard sends for the key that has O on an English one.
    page.locator("body").dispatch_event("keydown", {"key": "و", "code": "KeyO"})
    run = page.locator(".meld:has([data-card='4H'])")
    assert from_the_left(run, *"7654") == [*"4567"]
    expect(table.control("swap")).to_be_visible()
    assert_roomy(page)
    assert_accessible(page)


@pytest.mark.parametrize(("language", "name"), [("en", "ئالىم!"), ("ug", "Ann!")])
def test_a_name_that_runs_the_other_way_stays_whole_and_turns_no_line_round(site, new_page, language, name):
    page, watcher = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    table = sit(site, page, f"other-way-{language}", language, shown_as=name)
    watcher.goto(page.url)
    TablePage(watcher)
    table.press("take")
    line = watcher.locator("#table-commentary li", has_text=name).last
    letters = name.removesuffix("!")
    expect(line).to_have_text(re.compile(f"^\u2068{name}"))
    following = line.inner_text().split()[1]
    expected = ["!", letters, following] if language == "en" else [following, letters, "!"]
    assert from_the_left(line, letters, "!", following) == expected


def test_a_bracket_runs_from_the_right_and_opens_at_the_stage_in_play(site, new_page):
    client = site.client(site.add_user("mirrored"))
    club = client.post("clubs/", json={"name": "Mirrored", "is_public": True}).json()["id"]
    cup = client.post("tournaments/", json={"club": club, "name": "Cup", "format": "single_elimination"})
    event = f"tournaments/{cup.json()['id']}/"
    for number in range(8):
        client.post(f"{event}entries/", json={"players": [f"A{number}", f"B{number}!"]}).raise_for_status()
    client.post(f"{event}rounds/", json={"number": 1}).raise_for_status()
    for match in client.get(f"{event}matches/").json()["results"]:
        if match["status"] == "ready":
            client.put(f"matches/{match['id']}/result/", json={"deals": [[0, 45]] * 5}).raise_for_status()
    client.get(event).raise_for_status()

    page = new_page(phone=True)
    page.goto(f"{site.url}/{event}bracket/?language=ug")
    expect(page.get_by_role("link", name=said("ug", "Bracket"), exact=True)).to_be_visible()
    first, second, final = (stage.bounding_box() for stage in page.locator(".stage").all())
    assert final["x"] < second["x"] < first["x"]
    frame = page.locator(".bracket").bounding_box()
    assert second["x"] + second["width"] == pytest.approx(frame["x"] + frame["width"], abs=2)
    assert from_the_left(page.locator(".tie bdi").first, "!", "A") == ["A", "!"]
    assert_fits(page)
