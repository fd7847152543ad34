"""Playing through the table page, as a person would."""

from playwright.sync_api import expect

from tests.support.tables import is_own_turn, next_actions


class TablePage:
    def __init__(self, page):
        self.page = page
        expect(page.locator("body[data-connection=online]")).to_be_attached()
        self.address = page.url.split("?")[0].replace("/tables/", "/api/v1/tables/")

    @property
    def state(self):
        return self.page.request.get(self.address).json()

    def control(self, name):
        return self.page.locator(f"[data-control={name}]")

    def press(self, name):
        self.page.locator(f"[data-control={name}][aria-disabled=false]").click()

    def select(self, *cards):
        for card in cards:
            # The corner, since the next card may lie over the rest.
            button = self.page.locator(f".hand-card[data-holds='{card}'][aria-pressed=false]").first
            button.click(position={"x": 10, "y": 20})

    def drag_by_finger(self, source, target):
        self.page.locator(source).first.hover(trial=True, position={"x": 15, "y": 25})  # until it lies still
        self.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")  # Playwright scrolls while it waits
        device = self.page.context.new_cdp_session(self.page)
        start, end = (self.page.locator(one).first.bounding_box() for one in (source, target))
        for kind, box in [("touchStart", start), ("touchMove", end), ("touchEnd", None)]:
            points = [{"x": box["x"] + 15, "y": box["y"] + 25}] if box else []
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def hand(self):
        return self.page.locator(".hand-card").evaluate_all("cards => cards.map(card => card.dataset.holds)")

    def shows(self, seq):
        self.page.wait_for_function("seq => Number(document.body.dataset.seq) >= seq", arg=seq)

    def step(self):
        """Does one thing, if there is one to do: draws, opens, lays off, discards or moves on. Gives the state."""
        state = self.state
        if state["pause"] and state["seat"] in state["pause"]["waiting_for"]:
            self.shows(state["seq"])
            with self.page.expect_response("**/ready/"):
                self.page.click("[data-ready]")
        elif is_own_turn(state):
            self.shows(state["seq"])
            first = next_actions(state)[0]
            if first["type"] in ("take", "push"):
                self.press(first["type"])
            else:
                self._finish_turn(first)
            self.shows(state["seq"] + 1)
        return state

    def take_and_discard(self):
        """Twenty such turns in a row end a deal, which is the quickest way through one."""
        state = self.state
        self.shows(state["seq"])
        self.press("take")
        self.shows(state["seq"] + 1)
        self.select(state["view"]["upcard"])
        self.press("discard")
        self.shows(state["seq"] + 2)

    def _finish_turn(self, first):
        if first["type"] == "open":
            size = len(self.hand())
            self.press("open")
            expect(self.page.locator(".hand-card")).not_to_have_count(size)
        if hand := self.hand():
            self.select(first["card"] if first["type"] == "discard" else hand[0])
            self.press("discard")
