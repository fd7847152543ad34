"""Events of every format, left at the moments that a migration could get wrong."""

from tests.release.making import backstage, pages
from tests.release.making.tables import play_into_deal
from tests.release.playing import card_for, finish_events
from tests.support.events import TIE
from tests.support.server import wait_for

SINGLE = "single_elimination"
DOUBLE = "double_elimination"
NAMES = ["bob", "Zoë", "李", "Dara", "نور", "Émile", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lev", "Mo"]
GREEDY = ["bot:greedy", "bot:greedy"]
# Nobody is likely to go out of the third contract in the first few turns.
ONLINE = {"venue": "online", "rules": {"deals": [3]}, "no_show_minutes": 1440}


class Event:
    """One event, as its director runs it."""

    def __init__(self, people, club, name, format, field, **settings):
        """`field` is a number of entries to make up, or each entry's players."""
        self.people = people
        self.director = people["ann"]
        self.id = self.director.post("tournaments/", club=club, name=name, format=format, **settings)["id"]
        self.route = f"tournaments/{self.id}/"
        self.drawn = 0
        if isinstance(field, int):
            size = 1 if format == "mixer" else 2
            field = [NAMES[place * size : (place + 1) * size] for place in range(field)]
        self.entries = [self.enter(*players) for players in field]

    def enter(self, *players, name=""):
        return self.director.post(f"{self.route}entries/", players=players, name=name)["id"]

    def change(self, entry, **changes):
        self.director.send("PATCH", f"{self.route}entries/{entry}/", changes)

    def matches(self, status="ready"):
        return [match for match in self.director.rows(f"{self.route}matches/") if match["status"] == status]

    def draw(self, publish=True):
        self.director.post(f"{self.route}rounds/", number=self.drawn + 1, publish=publish)
        self.drawn += publish
        return self

    def send_card(self, match, deals=None, **options):
        body = {"deals": deals or card_for(match), **options}
        self.director.send("PUT", f"matches/{match['id']}/result/", body)

    def score(self, match, deals=None, **options):
        self.send_card(match, deals, **options)
        wait_for(lambda: not self.matches("scoring"), every=0.02)

    def forfeit(self, match, *sides):
        absent = [match["sides"][side][0] for side in sides]
        self.director.send("PUT", f"matches/{match['id']}/forfeit/", {"absent": absent})

    def score_one(self):
        self.score(self.matches()[0])
        return self

    def score_ready(self):
        for match in self.matches():
            self.score(match)
        return self

    def play(self, rounds):
        for _ in range(rounds):
            self.draw().score_ready()
        return self

    def play_up_to(self, slot):
        """Plays a bracket until that slot's match is ready, and gives it."""
        while not (found := [match for match in self.matches() if match["slot"] == slot]):
            self.score_one()
        return found[0]

    def finish(self):
        finish_events(self.people, [self.id])


def make_swisses(new, site):
    """Swiss events, with and without a cut. Gives the addresses of score sheets that are in use."""
    event = new("Swiss, finished, with every mishap", "swiss", 7, rounds=3).draw()
    first, second, third = event.matches()
    event.forfeit(first, 1)
    event.forfeit(second, 0, 1)
    event.score(third, TIE)
    event.change(first["sides"][1][0], status="withdrawn")
    event.change(event.entries[0], players=["bob", "Stand-in Sue"])
    event.enter("Late Lou", "Late Liz", name="The Latecomers")
    event.finish()

    event = new("Swiss, with cards on their way", "swiss", 7, round_minutes=40)
    event.enter("Nan", "Oz")
    event.play(1).draw()
    sheets = [backstage.sheet_of(site, match["id"]) for match in event.matches()]
    reported, disputed, begun, _ = event.matches()
    pages.write_on_sheet(site, sheets[0], "report", card_for(reported), side=0)
    pages.write_on_sheet(site, sheets[1], "report", card_for(disputed), side=1)
    pages.write_on_sheet(site, sheets[1], "dispute", reason="Deal 3 was 10, not 100")
    pages.write_on_sheet(site, sheets[2], "save", card_for(begun)[:2])
    event.director.post(f"{event.route}timer/", action="pause")

    event = new("Swiss, with a changed draft", "swiss", 5, rounds=2).play(1).draw(publish=False)
    first, second, *_ = event.matches("draft")
    event.director.post(f"{event.route}rounds/2/swap/", entries=[first["sides"][0][0], second["sides"][0][0]])

    event = new("Swiss, with an added table", "swiss", 5, rounds=2, round_minutes=30).draw()
    [bye] = event.matches("bye")
    event.director.post(f"{event.route}matches/", entries=[bye["sides"][0][0], event.enter("Pat", "Quin")])
    event.score_one()

    event = new("Swiss, ended early", "swiss", 4, rounds=3, cut=2).play(1).draw().score_one()
    event.director.post(f"{event.route}end/")

    new("Swiss, with a draft of round 1", "swiss", 4, rounds=1).draw(publish=False)
    new("Swiss, drawing by itself", "swiss", 4, rounds=2, auto_advance=True).draw().score_one()
    return sheets


def make_cuts(new):
    """A Swiss and a round robin at each moment around the cut."""
    for format, title, size, rounds in (("swiss", "Swiss", 5, 2), ("round_robin", "Round robin", 4, 3)):
        usual = {"rounds": rounds, "cut": 4, "third_place": True}
        new(f"{title}, before the cut", format, size, **usual).play(1).draw().score_one()
        new(f"{title}, at the cut", format, size, rounds=rounds, cut=3).play(rounds)
        new(f"{title}, with a draft of the cut", format, size, **usual).play(rounds).draw(publish=False)
        event = new(f"{title}, during the cut", format, size, rounds=rounds, cut=4, cut_format=DOUBLE)
        event.play(rounds + 1).score_one()
        new(f"{title}, after the cut", format, size, **usual).finish()


def make_round_robins(new):
    """Round robins whose field changed on the way."""
    event = new("Round robin, finished, with a withdrawal", "round_robin", 5).play(2)
    event.change(event.entries[1], status="withdrawn")
    event.finish()

    event = new("Round robin, with a late entry and a new player", "round_robin", 4).play(1)
    event.enter("Late Lou", "Late Liz")
    event.change(event.entries[2], players=["Stand-in Sue", NAMES[5]])
    event.draw().score_one()


def make_knockouts(new):
    """Single and double elimination."""
    new("Cup, finished, with byes and a third place", SINGLE, 6, third_place=True).finish()

    event = new("Cup, with a late entry and a withdrawal", SINGLE, 6, third_place=True)
    event.director.send("PUT", f"{event.route}seeding/", {"order": event.entries[::-1]})
    event.draw().enter("Late Lou", "Late Liz")
    event.change(event.matches()[0]["sides"][0][0], status="withdrawn")
    event.score_one()

    event = new("Cup, with a double forfeit", SINGLE, 7).draw()
    event.forfeit(event.matches()[0], 0, 1)

    event = new("Cup, with a correction that kept the bracket", SINGLE, 4).draw()
    first = event.matches()[0]
    event.score_ready().score(first, card_for(first, upset=True), later="keep")

    event = new("Cup, ended early", SINGLE, 4, third_place=True).draw().score_one()
    event.director.post(f"{event.route}end/")

    new("Double, finished with no reset", DOUBLE, 5).finish()
    new("Double, in the losers' bracket", DOUBLE, 6).draw().score_ready().score_ready()
    new("Double, before the final", DOUBLE, 4).draw().play_up_to("F")
    for name, finished in (("Double, before the reset", False), ("Double, finished with the reset", True)):
        event = new(name, DOUBLE, 4).draw()
        final = event.play_up_to("F")
        event.score(final, card_for(final, upset=True))
        assert [match["slot"] for match in event.matches()] == ["F2"]
        if finished:
            event.finish()


def make_mixers(new):
    """Mixers in which some sit out."""
    new("Mixer, finished", "mixer", 6, rounds=3).finish()

    event = new("Mixer, with a forfeit and a withdrawal", "mixer", 9, rounds=3).draw()
    first = event.matches()[0]
    event.forfeit(first, 0)
    event.score_ready().change(first["sides"][0][0], status="withdrawn")
    event.enter("Late Lou")
    event.draw().score_one()

    new("Mixer, of its usual length", "mixer", 5).play(2)


def make_leagues_and_groups(new):
    """A league in mid-season, and groups on both sides of their knockout."""
    event = new("League of two legs", "league", 3, legs=2, place="The back room", description="Play by May.")
    event.draw().score(event.matches()[-1])
    event.director.send("PUT", f"matches/{event.matches()[0]['id']}/result/", {"totals": [210, 345]})
    event.director.post(f"{event.route}announcements/", text="Two fixtures are in. ¡Ánimo!")

    groups = {"groups": 2, "cut": 2, "plate": True, "first_table": 11}
    event = new("Groups, before their knockout", "round_robin", 6, **groups)
    event.change(event.entries[0], table_number=20, apart="Family")
    event.change(event.entries[1], apart="Family")
    event.play(1)
    event = new("Groups, finished, with a plate and a disqualification", "round_robin", 6, **groups)
    event.finish()
    event.change(event.entries[3], status="disqualified")


def make_registration(new):
    """An event that is full, with a waiting list."""
    settings = {"capacity": 3, "registration_open": True, "starts_at": "2027-03-01T19:00:00Z", "rounds": 1}
    event = new("Swiss, taking entries", "swiss", [["Fay", "Gus"], ["Jo", "Kit"], ["Lev", "Mo"]], **settings)
    event.change(event.entries[2], status="withdrawn")
    for name in ("bob", "cy", "dee"):
        event.people[name].post(f"{event.route}registrations/", partner=f"A friend of {name}")


def make_finished_online_events(new):
    """One of bots, and one of people."""
    new("Online cup of bots, finished", SINGLE, [["bot:kept"] * 2, GREEDY, GREEDY], **ONLINE).finish()
    field = [["ann", "bot:expert"], ["bob", "cy"]]
    new("Online round robin, finished", "round_robin", field, **ONLINE).finish()


def make_running_online_events(new):
    """Events of people and bots, with tables waiting and in mid-deal."""
    field = [["ann", "bot:greedy"], ["bob", "bot:greedy"], ["cy", "bot:greedy"], ["dee", "bot:greedy"]]
    swiss = new("Online Swiss, one table waiting", "swiss", field, rounds=1, turn_seconds=3600, **ONLINE)
    cup = new("Online cup, with an uploaded bot", SINGLE, [["ann", "bob"], ["cy", "bot:kept"]], **ONLINE)
    mixer = new("Online mixer", "mixer", [["ann"], ["bob"], ["cy"], ["dee"], GREEDY[:1]], rounds=1, **ONLINE)
    for event in (swiss, cup, mixer):
        play_into_deal(event.people, event.draw().matches()[0]["table"], moves=2)
    waiting = f"tables/{swiss.matches()[0]['table']}/"
    swiss.people[swiss.director.get(waiting)["seats"][0]["username"]].post(f"{waiting}join/")
