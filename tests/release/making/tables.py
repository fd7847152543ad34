"""Friendly tables, in every state."""

from tests.release.playing import finish_tables, person_to_move, step_table
from tests.support.server import wait_for
from tests.support.tables import BOTS, is_own_turn, move_for

ALONE = ["ann", *BOTS]


def new_table(people, seats=ALONE, deals=(3,), pace=0, **settings):
    """Ann makes a table. Gives its id."""
    rules = {"deals": deals, **settings.pop("rules", {})}
    return people["ann"].post("tables/", seats=seats, rules=rules, pace=pace, **settings)["id"]


def play_into_deal(people, table, deal=1, phase="draw", moves=3):
    """Plays until some moves of that deal are made, and the table is waiting for a person in that phase."""
    began = None

    def is_there():
        nonlocal began
        state = people["ann"].get(f"tables/{table}/")
        assert state["status"] != "finished", "The deal ended too soon. Run this again."
        if state["view"] and state["view"]["deal"] >= deal:
            began = began or state["seq"]
            if person_to_move(state) and state["seq"] >= began + moves and state["view"]["phase"] == phase:
                return True
        if state["status"] == "waiting" or person_to_move(state):
            step_table(people, table)
        return False

    wait_for(is_there, every=0.02)


def make_tables(people):
    """Gives the ids of the table that ann's browser is at, and of two finished matches."""
    ann = people["ann"]
    whole = new_table(people, deals=(1, 2, 3, 4, 5))
    short = new_table(people, ["ann", "bot:expert", "bob", "bot:greedy"], private=True)
    finish_tables(people, [whole, short])
    ann.post(f"tables/{short}/again/")
    closed = new_table(people, deals=(3, 4))
    play_into_deal(people, closed)
    ann.post(f"tables/{closed}/close/")
    ann.post(f"tables/{new_table(people, ['ann', None, None, None])}/close/")

    new_table(people, ["ann", None, "cy", "bot:greedy"])
    play_into_deal(people, new_table(people, deals=(1, 3), clock={"turn": 3600, "bank": 600}), deal=2)

    private = new_table(people, ["ann", "bob", *BOTS[:2]], private=True, rules={"all_wild_melds": True})
    play_into_deal(people, private, phase="play")
    ann.post(f"tables/{private}/chat/", text="Viel Glück, 李 <3")
    people["bob"].post(f"tables/{private}/chat/", text="And to you")
    commitment = ann.get(f"tables/{private}/")["fairness"]["next"]
    ann.post(f"tables/{private}/shuffle/", commitment=commitment, value="c0ffee")

    left = new_table(people, ["ann", "cy", *BOTS[:2]])
    play_into_deal(people, left, moves=1)
    people["cy"].post(f"tables/{left}/leave/")
    play_into_deal(people, left, moves=1)
    people["dee"].post(f"tables/{left}/chat/", text="A word from the gallery")

    return _stop_between_deals(people), [ann.get(f"tables/{one}/")["match"] for one in (whole, short)]


def study(people, match):
    """Has a match reviewed, and tries one of its positions again. Gives the questions to record."""
    ann = people["ann"]
    route = f"replays/{match}/"
    ann.post(f"{route}review/")
    wait_for(lambda: ann.get(f"{route}review/")["status"] == "done")
    ann.post(f"{route}retry/", deal=1, action=0)
    return [f"ann {route}review/", f"ann {route}luck/"]


def _stop_between_deals(people):
    """Only someone in a browser is waited for while they read a deal's summary."""
    table = new_table(people, deals=(1, 1), pace=0.01)
    browser = people["browser"]

    def is_paused():
        state = browser.get(f"tables/{table}/")
        if is_own_turn(state):
            browser.post(f"tables/{table}/actions/", **move_for(state))
        return state["pause"]

    assert wait_for(is_paused, every=0.02)["waiting_for"] == [0]
    return table
