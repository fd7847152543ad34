"""A Swiss on a real site, with names and scores like real ones."""

import random

from tests.support.server import wait_for

SYLLABLES = [
    first + second for first in "bdfghjklmnprstvwz" for second in ("a", "e", "i", "o", "u", "an", "er")
]


def made_up_name(chance):
    """A name that compresses no better than a real one."""
    return " ".join("".join(chance.choices(SYLLABLES, k=length)).title() for length in (2, 3))


def random_card(chance):
    """Five deals, with no tie."""
    deals = [[0, 10 * chance.randint(1, 15)][:: chance.choice((1, -1))] for _ in range(4)]
    return [*deals, [0, 15]]


def send(client, method, route, body=None):
    answer = client.request(method, route, json=body)
    assert answer.status_code < 300, answer.text
    return answer.json()


class Swiss:
    """A Swiss of these pairs, run through the API."""

    def __init__(self, director, club, pairs, **settings):
        self.director = director
        self.chance = random.Random(0)
        settings = {"club": club, "name": "Open", "format": "swiss", "rounds": 12, **settings}
        self.id = send(director, "POST", "tournaments/", settings)["id"]
        self.url = f"/tournaments/{self.id}/"
        self.round = 0
        self.open = []
        for pair in pairs:
            self.do("POST", "entries/", {"players": pair})

    def do(self, method, route, body=None):
        return send(self.director, method, f"tournaments/{self.id}/{route}", body)

    def next_round(self):
        while self.open:
            self.enter_result()
        wait_for(lambda: not self.round or all(match["status"] != "scoring" for match in self.matches()))
        self.round += 1
        self.do("POST", "rounds/", {"number": self.round})
        self.open = [match["id"] for match in self.matches() if match["status"] == "ready"]

    def matches(self):
        return self.do("GET", f"matches/?page_size=1000&round={self.round}")["results"]

    def sheet_url(self):
        """The address of the first open match's score sheet."""
        return self.do("GET", "links/")["results"][0]["url"]

    def enter_result(self):
        send(self.director, "PUT", f"matches/{self.open.pop(0)}/result/", {"deals": random_card(self.chance)})
