"""A deal and a score card in Firefox and in WebKit, at a phone's size."""

import pytest

from tests.support.other_browsers import ENTER, firefox, webkit
from tests.support.positions import stacked
from tests.support.server import PASSWORD, wait_for
from tests.support.swiss import Swiss, send
from tests.support.tables import BOTS, is_own_turn, prepare_table

pytestmark = pytest.mark.slow
HAND_IS_IN_SIGHT = """() => [...document.querySelectorAll(".hand-card")]
    .map(card => card.getBoundingClientRect())
    .every(box => box.width > 30 && box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight)"""


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def player(request, site, tmp_path_factory):
    """A browser that is signed in, its user's name, and an API client of theirs."""
    name = f"in-{request.param.__name__}"
    client = site.client(site.add_user(name))
    with request.param(tmp_path_factory.mktemp(name)) as browser:
        browser.go(f"{site.url}/accounts/login/")
        for field, text in {"login": name, "password": PASSWORD}.items():
            browser.click(f"[name={field}]")
            browser.type(text)
        browser.submit("main form button")
        yield browser, name, client


def select(browser, *cards):
    for card in cards:
        browser.click(f".hand-card[data-holds='{card}'][aria-pressed=false]")
        browser.shows(f".hand-card[data-holds='{card}'][aria-pressed=true]")


def press(browser, control):
    browser.click(f"[data-control={control}][aria-disabled=false]")


def holds(browser, count):
    browser.until("count => document.querySelectorAll('.hand-card').length === count", count)


def test_a_deal_is_played_to_its_score(site, player):
    browser, name, client = player
    # The bots hold nothing that they can open with in one turn.
    hands = ["7H 7S JK 9S 9D 9H", "3H 4S 5C 6D 8H QS", "3S 4C 5D 6H 8S QC", "3C 4D 5H 6S 8C QD"]
    address = prepare_table(site, [name, *BOTS], stacked(hands, "KD"))
    route = address.removeprefix(f"{site.url}/")
    browser.go(address)
    browser.shows("body[data-connection=online] [data-felt]")
    assert browser.run("() => document.querySelector('.browser-notice')") is None

    press(browser, "take")
    holds(browser, 7)
    browser.until(HAND_IS_IN_SIGHT)
    browser.drag(".hand-card[data-holds=KD]", ".pile-upcard")

    def second_turn():
        state = send(client, "GET", route)
        return is_own_turn(state) and state["view"]["phase"] == "draw" and state

    state = wait_for(second_turn, "the bots to play")
    browser.until("seq => Number(document.body.dataset.seq) === seq", state["seq"])
    press(browser, "take")
    holds(browser, 7)
    for meld, left in [(["9S", "9D", "9H"], 4), (["7H", "7S", "JK"], 1)]:
        select(browser, *meld)
        press(browser, "meld")
        holds(browser, left)
    select(browser, state["view"]["upcard"])
    press(browser, "discard")

    browser.shows("#table-interlude [data-ready]")
    totals = send(client, "GET", route)["sheet"]["totals"]
    assert totals[0] == 0 < totals[1]
    browser.shows("#table-interlude", str(totals[1]))
    assert browser.run("() => faults") == []


def test_a_score_card_is_typed_counted_and_sent(site, player):
    browser, name, client = player
    club = send(client, "POST", "clubs/", {"name": name, "is_public": True})["id"]
    event = Swiss(client, club, [["Ann", "Bob"], ["Cy", "Di"]])
    event.next_round()
    browser.go(event.sheet_url())

    browser.click("[name=d0t1]")
    browser.click("[data-open-counter]")
    for button in ("[data-points='20']", "[data-points='15']", "[data-counter=use]"):
        browser.click(button)
    browser.click("[name=d1t0]")
    browser.type(f"10{ENTER * 2}20{ENTER * 3}45{ENTER * 2}15")
    browser.shows("[data-total='0']", "30")
    browser.shows("[data-total='1']", "95")
    browser.click("[name=side][value='0']")
    assert browser.run("() => faults") == []
    browser.submit("[name=act][value=report]")
    browser.shows("#sheet", "Sent. Now")
    [match] = event.matches()
    assert match["deals"] == [[0, 35], [10, 0], [20, 0], [0, 45], [0, 15]]

    result = {"deals": match["deals"], "version": match["version"]}
    send(client, "PUT", f"matches/{match['id']}/result/", result)
    browser.shows("#sheet", "The result is in")
    assert browser.run("() => faults") == []
