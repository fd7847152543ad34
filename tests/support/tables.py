"""Playing at tables through the API, with Django's test client or with httpx."""

import json

from engine import Rules, View
from engine.players import Greedy, finish_turn

BOTS = ["bot:greedy"] * 3


def next_actions(state):
    view = View.from_json(state["view"], Rules.from_json(state["rules"]))
    return [action.to_json() for action in finish_turn(Greedy(), view)]


def move_for(state):
    return {"seq": state["seq"], "actions": next_actions(state)}


def is_own_turn(state):
    return state["seat"] is not None and state["view"] is not None and state["view"]["turn"] == state["seat"]


def move_bots():
    """Does a worker's part for every built-in bot whose move is due. Says whether there was any."""
    from games.models import Table
    from games.tables import store
    from games.tables.machine.timing import DueFor, next_due
    from games.tasks import play_bot_move

    waiting = Table.objects.exclude(due_for=DueFor.TICK).values_list("pk", flat=True)
    due = [
        (table.id, table.revision) for table in map(store.load, waiting) if next_due(table).at <= table.now
    ]
    play_bot_move(*due)
    return bool(due)


class Player:
    """One account at one table, through Django's test client."""

    def __init__(self, client, table=None):
        self.client, self.table = client, table

    def create(self, seats, **settings):
        made = self.client.post("/api/v1/tables/", {"seats": seats, "pace": 0, **settings})
        assert made.status_code == 201, made.json()
        self.table = made.json()["id"]
        return made.json()

    def get(self, route=""):
        return self.client.get(f"/api/v1/tables/{self.table}/{route}")

    def post(self, route, body=None):
        return self.client.post(f"/api/v1/tables/{self.table}/{route}/", body or {})

    @property
    def state(self):
        return self.get().json()

    def move(self):
        answer = self.post("actions", move_for(self.state))
        assert answer.status_code == 200, answer.json()
        return answer.json()


def prepare_table(site, names, deck, **settings):
    """Makes a table with a stacked first deal on a running site. Seat 0 starts. Gives its address."""
    settings = {"fixed_deals": [{"deck": list(deck), "dealer": 3}], "pace": 0.01, **settings}
    code = f"""
import json
from games.services import tables
places = [tables.place_named(name) for name in {list(names)!r}]
table = tables.create_table(places, **json.loads({json.dumps(settings)!r}))
for place in places:
    if place.user:
        tables.join(table.pk, place.user)
print(table.pk)
"""
    return f"{site.url}/tables/{site.python(code).strip()}/"
