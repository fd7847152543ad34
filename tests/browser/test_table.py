"""The table page in Chromium, against a real `up`."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, sign_in
from tests.support.positions import stacked
from tests.support.server import wait_for
from tests.support.table_page import TablePage
from tests.support.tables import BOTS, prepare_table


def learn_from_the_review(page):
    """From the scorecard, on a small phone: the one screen, a second try, and back."""
    page.set_viewport_size({"width": 390, "height": 664})
    page.get_by_role("button", name="Was it me, or the cards?").click()
    expect(page.get_by_text("With luck taken out")).to_be_in_viewport(ratio=1)
    expect(page.locator(".review-mark, .review-note.clean").last).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    tries = page.get_by_role("button", name="Try it again")
    if tries.count():  # this player never lays off, but the cards are shuffled
        tries.first.click()
        expect(page.locator("#table-advice")).to_contain_text("Better:")
        TablePage(page).step()
        expect(page.locator("#table-advice")).to_be_hidden()
        page.get_by_role("link", name="Review").click()
    page.set_viewport_size(DESKTOP["viewport"])


@pytest.mark.slow
def test_a_newcomer_plays_five_deals_while_another_watches_and_a_worker_scores_them(site, new_page):
    page, watcher = new_page(reduced_motion="reduce"), new_page(phone=True, reduced_motion="reduce")
    page.goto(site.url)
    assert_accessible(page)
    page.get_by_role("button", name="Play against bots").click()
    table = TablePage(page)
    site.python(
        f"from games.models import Table; Table.objects.filter(pk={table.state['id']}).update(pace=0.001)"
    )
    watcher.goto(page.url)
    expect(page.locator("#table-watchers")).to_have_text("1 watching")
    while (state := table.step())["status"] != "finished":
        assert watcher.locator(".hand-card, .seat-hand").count() == 0

    expect(watcher.locator("[data-scored]")).to_be_visible()
    card = table.state["scorecard"]
    assert len(card["deals"]) == 5
    expect(watcher.locator(".score-sheet tfoot td")).to_have_text([str(total) for total in card["totals"]])
    assert_accessible(watcher)

    learn_from_the_review(page)

    page.add_init_script("delete Crypto.prototype.subtle")  # as on a hall's plain HTTP
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("[data-proof='0']")).to_have_text("Checked here, with your own value")
    expect(page.get_by_text("Checked here")).to_have_count(5)
    broken = """start => {
        const key = Object.keys(localStorage).find(one => one.startsWith(start));
        const memory = JSON.parse(localStorage[key]);
        localStorage[key] = JSON.stringify({...memory, promised: {...memory.promised, 3: "another secret's hash"}});
    }"""
    page.evaluate(broken, f"table/1/{state['id']}/")
    page.reload()
    expect(page.get_by_text("This does not check out")).to_have_count(1)
    expect(page.locator("#luck-sentence")).to_contain_text("The cards ")
    graph = page.get_by_role("slider", name="Chance of winning")
    graph.click(position={"x": 0.7 * graph.bounding_box()["width"], "y": 5})
    expect(page.locator("#replay-deal")).to_have_value("4")
    graph.press("Home")
    graph.press("PageDown")
    first_turn = page.locator(".turning-points a").first
    expect(page).to_have_url(re.compile(f"{first_turn.get_attribute('href')}&"))
    assert graph.get_attribute("aria-valuetext").endswith(first_turn.inner_text())
    page.select_option("#replay-deal", "5")
    page.click("#replay-next")
    expect(page).to_have_url(re.compile("#at=5.1"))
    expect(page.locator(".seat-hand")).to_have_count(4)
    page.select_option("#replay-seat", "1")
    expect(page.locator(".seat-hand")).to_have_count(1)
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_text("Download the record").click()
    assert site.manage("verify", str(download.value.path())) == "1: ok\n"
    page.goto(f"{site.url}/players/{state['seats'][0]['user']}/")
    expect(page.get_by_role("link", name="Replay")).to_have_count(1)


@pytest.fixture
def dealt(site, new_page, request):
    """Seat 0 holds these cards and is to draw, in a deal of two sets."""

    def deal(hand, upcard, settings=(), **options):
        name = re.sub(r"\W", "", request.node.name)[-40:]
        site.add_user(name)
        page = new_page(**options)
        sign_in(page, site, name)
        page.goto(
            prepare_table(site, [name, *BOTS], stacked([hand, "", "", ""], upcard), pace=10, **dict(settings))
        )
        return TablePage(page)

    return deal


def test_opening_by_touch_with_an_undo_and_a_reload(dealt):
    table = dealt("7H JK 2C 9S 9D KD", "9H", phone=True)
    page = table.page
    expect(page).to_have_title(re.compile("Your turn"))
    page.tap(".pile-upcard")
    expect(page.locator(".hand-card[data-new]")).to_have_attribute("data-holds", "9H")
    table.select("9S", "9D", "KD")
    expect(page.locator("#table-prompt")).to_contain_text("A set is all of one rank")
    page.keyboard.press("Escape")
    table.select("9S", "9D", "9H")
    table.press("meld")
    expect(page.locator("#table-prompt")).to_contain_text("still need a set of 3")
    table.select("7H", "JK", "2C")
    table.press("meld")
    expect(page.locator(".meld[data-staged]")).to_have_count(2)
    assert table.state["view"]["melds"] == []
    assert_accessible(page)

    page.reload()
    expect(page.locator(".meld[data-staged]")).to_have_count(2)
    table.press("undo")
    expect(page.locator(".hand-card")).to_have_count(4)
    table.select("KD", "JK", "2C")
    table.press("meld")
    expect(page.locator(".hand-card")).to_have_count(1)
    table.select("7H")
    table.press("discard")
    expect(page.locator("#table-interlude h2")).to_contain_text("went out")
    assert table.state["pause"]["waiting_for"] == [0]


def test_a_turn_by_keyboard_alone(dealt):
    table = dealt("7H 7S 7C 9S 9D KD", "9H")
    page = table.page
    page.keyboard.press("t")
    expect(page.locator("[data-control=open]")).to_have_attribute("aria-disabled", "false")
    page.keyboard.press("r")
    expect(page.locator("#table-speech")).to_contain_text("The contract is 2 sets of 3")
    page.keyboard.press("o")
    expect(page.locator("#table-speech")).to_contain_text("Set, rank seven")
    expect(page.locator(".hand-card")).to_have_count(1)
    for key in ("ArrowRight", "Space", "d"):
        page.keyboard.press(key)
    expect(page.locator("#table-speech")).to_contain_text("goes out")


def test_dragging_arranges_the_hand_for_good_and_discards(dealt):
    table = dealt("3H 5S 7C 9S JD KD", "QH")
    page = table.page
    table.press("take")
    expect(page.locator(".hand-card")).to_have_count(7)
    page.drag_and_drop("[data-holds=KD]", "[data-holds='3H']")
    arranged = ["KD", "3H", "5S", "7C", "9S", "JD", "QH"]
    assert table.hand() == arranged
    page.reload()
    expect(page.locator("[data-control=discard]")).to_be_visible()
    assert table.hand() == arranged
    table.control("hint").click()
    expect(page.locator("#table-prompt")).to_contain_text("Discard the")
    page.drag_and_drop("[data-holds='7C']", ".pile-upcard")
    expect(page.locator(".pile-upcard [data-card='7C']")).to_be_visible()


def test_a_whole_turn_by_dragging_a_finger(dealt):
    table = dealt("7H 7S 7C 9S JK KD", "9H", phone=True)
    page = table.page
    table.drag_by_finger(".pile-upcard .playing-card", ".hand-card")
    table.press("open")
    expect(page.locator(".hand-card")).to_have_count(1)
    table.drag_by_finger("[data-holds=KD]", ".meld")
    expect(page.locator("#table-prompt")).to_have_text("That does not fit on this meld.")
    table.drag_by_finger("[data-holds=KD]", ".pile-upcard")
    expect(page.locator("#table-interlude h2")).to_contain_text("went out")


def test_the_last_move_is_told_whole_on_a_phone(dealt):
    table = dealt("3H 5S 7C 9S JD KD", "QH", phone=True)
    line = table.page.locator("#table-last-line")
    expect(line).to_contain_text("and turns up the queen of hearts.")
    assert line.evaluate("one => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight")


def test_a_player_is_warned_that_their_time_is_nearly_up(dealt):
    page = dealt("3H 5S 7C 9S JD KD", "QH", {"clock_turn": 600}).page
    expect(page.locator(".seat-bottom .seat-clock")).to_contain_text("+ 0:00")
    expect(page.locator("[data-low]")).to_have_count(0)
    page.evaluate("now => Date.now = () => now", page.evaluate("Date.now() + 590_000"))
    expect(page.locator(".seat-bottom [data-low]")).to_be_visible()
    expect(page.locator("#table-speech").get_by_text("Your time is nearly up.")).to_have_count(1)


def test_a_double_tap_makes_one_play(dealt):
    table = dealt("7H 7S 7C 9S 9D 9C", "KD", phone=True)
    page, held = table.page, []
    table.select("7H")
    table.press("push")
    expect(table.control("open")).to_have_attribute("aria-disabled", "false")
    expect(page.locator(".hand-card[aria-pressed=true]")).to_have_count(0)

    # On a slow line, both taps wait for the same answer.
    table.select("7H", "7S")
    page.route("**/options/", lambda route: held.append(route), times=1)
    with page.expect_request("**/options/"):
        table.select("7C")
    expect(table.control("meld")).to_have_css("pointer-events", "auto")
    table.control("meld").dblclick(force=True)
    with page.expect_request("**/options/") as staging:
        held[0].continue_()
    expect(page.locator("#table-prompt")).to_contain_text("still need a set of 3")
    assert staging.value.response().ok and page.locator(".meld[data-staged]").count() == 1


def test_plays_that_go_out_are_sent_after_a_reload(dealt):
    table = dealt("7H 7S 7C 9S 9D 9C", "9H", phone=True)
    page = table.page
    table.press("take")
    table.shows(2)
    table.select("7H", "7S", "7C")
    table.press("meld")
    expect(page.locator(".hand-card")).to_have_count(4)
    table.select("9S", "9D", "9C", "9H")
    expect(page.locator("#table-prompt")).to_contain_text("That is a meld")
    page.route("**/options/", lambda route: route.abort())
    table.press("meld")
    expect(page.locator("#table-prompt")).to_contain_text("cannot be reached")
    page.unroute("**/options/")
    page.reload()
    expect(page.locator("#table-interlude h2")).to_contain_text("went out")


def test_the_second_tap_on_push_does_not_land_on_open(dealt):
    table = dealt("7H 7S 7C 9S 9D 9C", "KD", phone=True)
    page = table.page
    table.control("push").tap(trial=True)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    table.press("push")
    expect(table.control("open")).to_have_attribute("aria-disabled", "false")
    table.control("open").tap(force=True)
    page.clock.resume()
    table.select("7H")
    expect(page.locator("[data-control=discard][aria-disabled=false]")).to_be_visible()
    assert (len(table.hand()), page.locator(".meld").count()) == (7, 0)


def test_looking_down_the_ready_made_lines_says_nothing_until_one_is_chosen(dealt):
    page = dealt("3H 5S 7C 9S JD KD", "QH").page
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        page.press("#table-chat select", key)
    page.select_option("#table-chat select", "thanks")
    expect(page.locator("#table-chat li")).to_have_text(
        [re.compile("Well played!"), re.compile("Thank you!")]
    )


def test_a_quiet_table_has_a_pulse_and_a_silent_line_is_noticed_within_eight_seconds(dealt):
    page = dealt("3H 5S 7C 9S JD KD", "QH").page
    heard, dropped = [], []

    def relay(line):
        line.connect_to_server().on_message(lambda text: dropped or heard.append(text) or line.send(text))

    page.route_web_socket("**/ws/tables/**", relay)
    page.clock.install()
    page.reload()
    wait_for(lambda: page.wait_for_timeout(100) or any('"pong"' in text for text in heard), "a pulse")
    dropped.append(True)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 7.9)
    expect(page.locator("#table-connection")).to_contain_text("Reconnecting")
