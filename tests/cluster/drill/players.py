"""People at tables, as clients that keep trying and remember what they were told."""

import contextlib
import json
import threading
import time
from itertools import cycle

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.tables import is_own_turn, move_for

LONGEST_OUTAGE = 600


class Visitor:
    """Talks to one web process, and moves to the other when that fails."""

    def __init__(self, cluster, token, first, over):
        ports = list(cluster.web_ports.values())
        self.ports, self.token, self.over = cycle(ports[first:] + ports[:first]), token, over
        self.clients = {port: cluster.client(token, port) for port in ports}
        self.port = next(self.ports)

    def request(self, method, route, **content):
        deadline = time.monotonic() + LONGEST_OUTAGE
        while not self.over.is_set() and time.monotonic() < deadline:
            with contextlib.suppress(httpx.TransportError):
                answer = self.clients[self.port].request(method, route, **content)
                if answer.status_code < 500:
                    return answer
            self.port = next(self.ports)
            time.sleep(0.3)
        raise TimeoutError


class Seat(threading.Thread):
    def __init__(self, visitor, table):
        super().__init__(daemon=True)
        self.visitor, self.table = visitor, table
        self.heard, self.acknowledged, self.refused, self.state = [], {}, [], None

    def run(self):
        visitor = self.visitor
        with contextlib.suppress(TimeoutError):
            visitor.request("POST", f"tables/{self.table}/join/")
            while not visitor.over.is_set() and not self.done:
                try:
                    self._listen()
                except (OSError, WebSocketException):
                    visitor.port = next(visitor.ports)
                    time.sleep(0.3)

    @property
    def done(self):
        return bool(self.state and self.state["scorecard"])

    def _listen(self):
        since = self.heard[-1] if self.heard else 0
        address = f"ws://127.0.0.1:{self.visitor.port}/ws/tables/{self.table}/?since={since}"
        with connect(address, additional_headers={"Authorization": f"Token {self.visitor.token}"}) as socket:
            while not self.done and not self.visitor.over.is_set():
                with contextlib.suppress(TimeoutError):
                    self._hear(json.loads(socket.recv(1)))

    def _hear(self, message):
        if message["type"] in ("update", "snapshot"):
            self.heard.append(message["seq"])
        self.state = state = message.get("state") or self.state
        if message.get("state") and is_own_turn(state) and state["seq"] + 1 not in self.acknowledged:
            move = {**move_for(state), "id": f"move-{state['seq']}"}
            answer = self.visitor.request("POST", f"tables/{self.table}/actions/", json=move)
            if answer.status_code == 200:
                self.acknowledged[state["seq"] + 1] = move["actions"]
            elif answer.status_code != 409:
                self.refused.append(answer.text)


class Pair(threading.Thread):
    """Two people on different web processes, who play match after match against two bots."""

    def __init__(self, cluster, names, tokens, table, last_orders, over):
        super().__init__(daemon=True)
        self.visitors = [Visitor(cluster, token, first, over) for first, token in enumerate(tokens)]
        self.body = {"seats": [*names, "bot:greedy", "bot:expert"], **table}
        self.last_orders, self.seats = last_orders, []

    @property
    def moves(self):
        return sum(len(seat.acknowledged) for seat in self.seats)

    def run(self):
        with contextlib.suppress(TimeoutError):
            while not self.last_orders.is_set():
                table = self.visitors[0].request("POST", "tables/", json=self.body).json()["id"]
                seats = [Seat(visitor, table) for visitor in self.visitors]
                self.seats += seats
                for seat in seats:
                    seat.start()
                for seat in seats:
                    seat.join()
