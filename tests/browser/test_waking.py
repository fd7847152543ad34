"""A phone that wakes is current at once. Its timers stand still here, so no retry or time-out can stand in for that."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts import make_tokens
from tests.support.phones import make_sessions
from tests.support.positions import stacked
from tests.support.server import wait_for
from tests.support.swiss import Swiss, send
from tests.support.table_page import TablePage
from tests.support.tables import BOTS, prepare_table

SEEN_AGAIN = "document.dispatchEvent(new Event('visibilitychange'))"
BACK_TO_IT = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
ON_A_NETWORK = "dispatchEvent(new Event('online'))"


class Sleeper:
    """A signed-in phone whose sockets can die and still look open."""

    def __init__(self, site, page, name):
        self.page = page
        self.lines = []
        self.dead = []
        self.client = site.client(*make_tokens(site, [name]))
        [session] = make_sessions(site, [name])
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.route_web_socket("**/ws/**", self._relay)
        page.clock.install()

    def _relay(self, line):
        self.lines.append(line)
        line.connect_to_server().on_message(lambda text: line in self.dead or line.send(text))

    def until(self, condition):
        wait_for(lambda: self.page.wait_for_timeout(20) or condition())

    def open(self, address, socket):
        self.page.goto(address)
        self.until(lambda: any(socket in line.url for line in self.lines))

    def stop_the_clock(self):
        """Far ahead, since it may not be stopped in its past. That is a sleep too, which is seen through first."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 3600)
        before = len(self.lines)
        self.wake(SEEN_AGAIN)
        self.until(lambda: len(self.lines) > before)

    def sleep(self, seconds=0):
        self.page.evaluate("0")  # Lets any new socket be noted.
        self.dead += self.lines
        self.page.clock.set_system_time(self.page.evaluate("Date.now()") / 1000 + seconds)

    def wake(self, event="0", after_ms=1):
        self.page.evaluate(event)
        self.page.clock.run_for(after_ms)


@pytest.fixture
def sleeper(site, new_page, request):
    return Sleeper(site, new_page(phone=True), f"sleeper-{request.node.name[-20:]}")


def new_event(sleeper, **settings):
    club = send(sleeper.client, "POST", "clubs/", {"name": "Sleepers", "is_public": True})["id"]
    return Swiss(sleeper.client, club, [], **settings)


def test_every_way_of_waking_brings_a_live_page_up_to_date(site, sleeper):
    event = new_event(sleeper)
    sleeper.open(f"{site.url}{event.url}entries/", "/ws/")
    sleeper.stop_the_clock()
    for name, waking in {"Ann": SEEN_AGAIN, "Bob": BACK_TO_IT, "Cy": ON_A_NETWORK}.items():
        sleeper.sleep()
        event.do("POST", "entries/", {"players": [name, f"{name}'s partner"]})
        sleeper.wake(waking)
        expect(sleeper.page.locator("#entries")).to_contain_text(f"{name}'s partner")

    sleeper.sleep(60)  # A laptop's lid, with no event at all.
    event.do("POST", "entries/", {"players": ["Di", "Di's partner"]})
    sleeper.wake(after_ms=1010)
    expect(sleeper.page.locator("#entries")).to_contain_text("Di's partner")


def test_waking_gives_up_a_fetch_that_was_never_answered(site, sleeper):
    event = new_event(sleeper)
    address, lost = f"{site.url}{event.url}desk/", []
    sleeper.open(address, "/ws/tournaments/")
    sleeper.page.route(address, lambda route: lost.append(route), times=1)
    event.do("POST", "entries/", {"players": ["Ann", "Bob"]})
    sleeper.until(lambda: lost)
    sleeper.sleep()
    event.do("POST", "entries/", {"players": ["Cy", "Di"]})
    event.next_round()
    sleeper.wake(SEEN_AGAIN)
    expect(sleeper.page.locator("#desk .outstanding")).to_contain_text("Cy & Di")


def test_a_woken_phone_hears_the_call_that_it_missed(site, sleeper):
    event = new_event(sleeper, venue="online")
    me = send(sleeper.client, "GET", "me/")["username"]
    for pair in ([me, "bot:greedy"], ["bot:greedy"] * 2):
        event.do("POST", "entries/", {"players": pair})
    sleeper.open(f"{site.url}/rules/", "/ws/calls/")
    sleeper.stop_the_clock()
    sleeper.sleep()
    event.next_round()
    sleeper.wake(BACK_TO_IT)
    expect(sleeper.page.locator(".call")).to_contain_text("Your table is")


def test_a_woken_table_is_current_after_a_sleep_or_a_glance_away(site, sleeper):
    me = send(sleeper.client, "GET", "me/")["username"]
    deck = stacked(["3H 5S 7C 9S JD KD", "", "", ""], "QH")
    sleeper.open(prepare_table(site, [me, *BOTS], deck, pace=10), "/ws/tables/")
    table = TablePage(sleeper.page)
    sleeper.stop_the_clock()
    moves = [({"type": "take"}, 7, 60, 1), ({"type": "discard", "card": "KD"}, 6, 0, 1010)]
    for action, cards, seconds_asleep, wait_ms in moves:
        expect(sleeper.page.locator("body[data-connection=online]")).to_be_attached()
        sleeper.sleep(seconds_asleep)
        state = table.state
        send(
            sleeper.client,
            "POST",
            f"tables/{state['id']}/actions/",
            {"seq": state["seq"], "actions": [action]},
        )
        sleeper.wake(SEEN_AGAIN, wait_ms)
        expect(sleeper.page.locator(".hand-card")).to_have_count(cards)
