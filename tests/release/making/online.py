"""An online evening: an arena, and a table at which the director stepped in."""

from tests.release.making.events import GREEDY, ONLINE, SINGLE
from tests.release.making.tables import play_into_deal
from tests.release.playing import finish_tables
from tests.support.server import wait_for


def make_arena(new):
    """One match long. Gives the questions to record."""
    arena = new("Arena, finished", "arena", [["ann", "bob"], ["cy", "dee"]], minutes=45, **ONLINE).draw()
    [match] = wait_for(lambda: arena.director.rows(f"{arena.route}matches/"))
    play_into_deal(arena.people, match["table"], moves=1)
    for name in ("ann", "cy"):
        arena.people[name].post(f"{arena.route}break/")
    finish_tables(arena.people, [match["table"]])
    wait_for(lambda: arena.matches("finished"))
    arena.director.post(f"{arena.route}end/")
    return [f"ann {arena.route}{part}" for part in ("entries/", "matches/", "standings/")]


def make_directed_event(new):
    """A featured table with a substitute and a director's message. Gives the questions to record."""
    field = [["ann", "bob"], ["cy", GREEDY[0]]]
    event = new("Online cup, with a substitute", SINGLE, field, turn_seconds=3600, **ONLINE).draw()
    [match] = event.matches()
    play_into_deal(event.people, match["table"], moves=2)
    route = f"matches/{match['id']}/"
    seats = event.director.get(f"tables/{match['table']}/")["seats"]
    [bobs] = [seat["seat"] for seat in seats if seat["username"] == "bob"]
    event.director.post(f"{route}pause/")
    event.director.post(f"{route}substitute/", seat=bobs, player="bot:master")
    event.director.post(f"{route}time/", seconds=60)
    event.director.post(f"{route}message/", text="Bob had to go.")
    event.director.send("DELETE", f"{route}pause/")
    event.director.send("PUT", f"{event.route}broadcast/", {"match": match["id"]})
    play_into_deal(event.people, match["table"], moves=1)
    return [f"ann {event.route}audit/"]
