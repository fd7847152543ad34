"""Plays one seat of a live table with a protocol bot. Listens on the socket, and moves over HTTP."""

import json
import secrets
import time
from collections.abc import Callable
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from bots.runner.protocol import ProgramPlayer
from engine import Event, Rules, View
from engine.seats import SEED_BITS, without_prefix

from .site import Site, SiteError, Unreachable

RETRY_SECONDS = 1
PATIENCE_SECONDS = 300  # long enough for a site to be upgraded
UNCLOCKED_SECONDS = 60
MESSAGE_BYTES = 16 << 20
STALE = 409

Json = dict[str, Any]


def sit_down(site: Site, table: int, key: str) -> Json:
    """Take a seat, unless the token's account has one already. Gives the table's state."""
    params = {"key": key} if key else {}
    state = site.request("GET", f"tables/{table}/", params=params)
    if state["seat"] is None:
        state = site.request("POST", f"tables/{table}/join/", params=params, json={})
    return state


def open_table(site: Site, against: str, pace: float) -> int:
    """Make a table with one free seat and three built-in bots, and give its number."""
    seats = [None, *[f"bot:{without_prefix(against)}"] * 3]
    return int(site.request("POST", "tables/", json={"seats": seats, "pace": pace})["id"])


class Bridge:
    """Joins a player on this machine to its seat at a site's table."""

    def __init__(self, site: Site, table: int, bot: ProgramPlayer, say: Callable[[str], None]) -> None:
        self._site = site
        self._table = table
        self._bot = bot
        self._say = say
        self._seq: int | None = None
        self._events: list[Event] = []
        self._started = False
        self._move: Json | None = None  # the latest; kept so that a lost answer does not ask the bot twice

    def play(self) -> Json:
        """Play until the match ends, through lost connections. Gives the last state."""
        self._heard_at = time.monotonic()
        warned_at = None
        while True:
            try:
                return self._listen()
            except (OSError, WebSocketException, Unreachable) as error:
                if time.monotonic() > self._heard_at + PATIENCE_SECONDS:
                    raise SiteError(f"The connection to the table was lost: {error}") from None
                if warned_at != self._seq:
                    warned_at = self._seq
                    self._say("The connection was lost. Trying again.")
                time.sleep(RETRY_SECONDS)

    def _listen(self) -> Json:
        state = self._request("GET", "")  # a revoked token is explained here; the socket would only close
        since = "" if self._seq is None else f"&since={self._seq}"
        address = f"{self._site.address.replace('http', 'ws', 1)}/ws/tables/{self._table}/?language=en{since}"
        with connect(address, additional_headers=self._site.headers, max_size=MESSAGE_BYTES) as socket:
            try:
                while state["status"] != "finished":
                    state = self._hear(json.loads(socket.recv())) or state
            finally:
                self._heard_at = time.monotonic()
        if self._started:
            self._bot.end(state["sheet"]["totals"], state["result"]["winner"])
        return state

    def _hear(self, message: Json) -> Json | None:
        if message["type"] == "snapshot":
            self._events = []
        if message["type"] in ("snapshot", "update"):
            self._events += message["events"]
            self._seq = message["seq"]
            for event in message["events"]:
                if event["type"] == "deal_end":
                    first, second = event["totals"]
                    self._say(f"Deal {event['deal']} is over, with the totals at {first} and {second}.")
        state: Json | None = message.get("state")
        if state and state["status"] == "playing" and state["view"]:
            self._react(state)
        return state

    def _react(self, state: Json) -> None:
        seat = state["seat"]
        if seat is None:
            raise SiteError("You no longer have a seat at this table.")
        if not self._started:
            self._bot.start(seat, Rules.from_json(state["rules"]), secrets.randbits(SEED_BITS))
            self._started = True
        if state["seats"][seat]["stand_in"]:
            self._request("POST", "resume/", json={})
        if state["view"]["turn"] != seat:
            return
        if self._move is None or self._move["seq"] != state["seq"]:
            self._move = self._ask_bot(state)
        self._send(self._move)

    def _ask_bot(self, state: Json) -> Json:
        clock = state["clock"]
        seconds = clock["turn_left"] + clock["bank_left"] if clock and clock["seat"] == state["seat"] else 0
        self._bot.allow(seconds if seconds > 0 else UNCLOCKED_SECONDS)
        view = View.from_json(state["view"], Rules.from_json(state["rules"]))
        actions = [action.to_json() for action in self._bot.act(view, self._events)]
        self._events = []
        if log := self._bot.take_log():
            self._say(log.rstrip("\n"))
        return {"seq": state["seq"], "actions": actions, "id": secrets.token_hex(8)}

    def _send(self, move: Json) -> None:
        try:
            self._request("POST", "actions/", json=move)
        except SiteError as error:
            if error.status != STALE:  # a stand-in moved first, and the socket will bring the new position
                raise

    def _request(self, method: str, route: str, **content: Any) -> Json:
        return self._site.request(method, f"tables/{self._table}/{route}", **content)
