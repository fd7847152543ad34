"""Playing events and tables through the HTTP API alone, so that it works on any release."""

from tests.support.server import wait_for
from tests.support.tables import is_own_turn, move_for

AWAITING_A_RESULT = ("ready", "reported", "disputed")
AT_REST = ("finished", "bye", "skipped", "draft")
PATIENCE = 240
# Given the answer at a pending job's route, and what was noted of the job.
JOB_IS_DONE = {
    "score_matches": lambda answer, job: answer["status"] == "finished",
    "score_match": lambda answer, job: answer["status"] == "finished",
    "bot_move": lambda answer, job: answer["seq"] > job["seq"],
    "bot_match": lambda answer, job: answer["scorecard"],
    "play_bot_match": lambda answer, job: answer["scorecard"],
    "play_pairing": lambda answer, job: answer["status"] == "finished",
    "check_version": lambda answer, job: answer["status"] == "active",
    "play_series": lambda answer, job: answer["status"] == "finished",
    "review_match": lambda answer, job: answer["status"] == "done",
    "fit_ratings": lambda answer, job: answer["matches"] > job["matches"],
}


class Api:
    """One person's requests. A refusal that was not expected fails with the site's own words."""

    def __init__(self, client):
        self.client = client

    def send(self, method, route, body=None, may_conflict=False):
        answer = self.client.request(method, route, json=body)
        expected = answer.is_success or (may_conflict and answer.status_code == 409)
        assert expected, f"{method} {route}: {answer.status_code} {answer.text[:500]}"
        return answer.json() if answer.content else None

    def get(self, route):
        return self.send("GET", route)

    def post(self, route, **body):
        return self.send("POST", route, body)

    def rows(self, route):
        page = self.get(route)
        assert page["next"] is None
        return page["results"]


def people_at(site, facts):
    """An `Api` for each account, one for ann's signed-in "browser", and one for a "stranger"."""
    people = {name: Api(site.client(token)) for name, token in facts["tokens"].items()}
    people["stranger"] = Api(site.client())
    people["browser"] = Api(site.client())
    people["browser"].client.cookies.update(facts["cookies"])
    return people


def card_for(match, upset=False):
    """A score that follows from who is playing, whatever the round, table or side."""
    first, second = (sum(entry * 37 % 101 for entry in side) for side in match["sides"])
    card = [[0, 45], [60, 0], [0, 100], [0, 25], [0, 10 + 5 * (abs(first - second) % 23)]]
    return card if (first >= second) != upset else [deal[::-1] for deal in card]


def keep_seats(people, table_ids, browser_table):
    """Everyone looks at their tables, so that nobody is about to be taken for absent."""
    for table in table_ids:
        state = people["browser" if table == browser_table else "ann"].get(f"tables/{table}/")
        for seat in state["seats"]:
            if seat["username"] not in (None, "ann"):
                people[seat["username"]].get(f"tables/{table}/")


def step_table(people, table):
    """Does the next thing that a person can do at a table. Gives its state as ann found it."""
    route = f"tables/{table}/"
    state = people["ann"].get(route)
    if state["status"] == "waiting":
        for seat in state["seats"]:
            if seat["open"]:
                people["ann"].post(f"{route}bots/", seat=seat["seat"])
            elif not seat["joined"]:
                people[seat["username"]].post(f"{route}join/")
    elif name := person_to_move(state):
        own = state if name == "ann" else people[name].get(route)
        if is_own_turn(own):
            people[name].send("POST", f"{route}actions/", move_for(own), may_conflict=True)
    return state


def person_to_move(state):
    """The username of whoever a table is waiting for, unless that is a bot or they have left."""
    if state["view"] is None or state["view"]["turn"] is None:
        return None
    seat = state["seats"][state["view"]["turn"]]
    return None if seat["stand_in"] == "left" else seat["username"]


def step_event(people, event):
    """Does whatever an event is waiting for. True once it has finished."""
    director = people["ann"]
    route = f"tournaments/{event}/"
    state = director.get(route)
    if state["status"] == "finished":
        return True
    unsettled = [match for match in director.rows(f"{route}matches/") if match["status"] not in AT_REST]
    for match in unsettled:
        if state["venue"] == "online":
            _step_through_turn(people, match["table"])
        elif match["status"] in AWAITING_A_RESULT:
            card = card_for(match) if match["status"] == "ready" else match["deals"]
            director.send(
                "PUT", f"matches/{match['id']}/result/", {"deals": card, "version": match["version"]}
            )
    if not unsettled:
        published = [one for one in director.rows(f"{route}rounds/") if one["published_at"]]
        director.send("POST", f"{route}rounds/", {"number": len(published) + 1}, may_conflict=True)
    return False


def _step_through_turn(people, table):
    while table and person_to_move(step_table(people, table)):
        pass


def _step_all(step, ids, what):
    left = set(ids)

    def all_done():
        left.difference_update([one for one in sorted(left) if step(one)])
        return not left

    try:
        wait_for(all_done, what, timeout=PATIENCE, every=0.1)
    except AssertionError as error:
        error.add_note(f"Not finished: {sorted(left)}")
        raise


def finish_events(people, events):
    """Plays events to their ends, side by side."""
    _step_all(lambda event: step_event(people, event), events, "the events to finish")


def finish_tables(people, tables):
    """Plays tables to their scorecards, side by side."""
    _step_all(lambda table: step_table(people, table)["scorecard"], tables, "the tables to finish")


def reopen_events(people, events):
    """Resumes those that were ended early, and checks in everyone who has a place."""
    director = people["ann"]
    for event in events:
        route = f"tournaments/{event}/"
        if director.get(route)["ended_early"]:
            director.send("DELETE", f"{route}end/")
        for entry in director.rows(f"{route}entries/"):
            if entry["status"] == "registered":
                director.send("PATCH", f"{route}entries/{entry['id']}/", {"status": "checked_in"})


def ending_of(director, event):
    """How a finished event came out."""
    route = f"tournaments/{event}/"
    matches = director.rows(f"{route}matches/")
    standings = director.rows(f"{route}standings/")
    return {
        "knockout_rounds": [one["knockout"] for one in director.rows(f"{route}rounds/")],
        "slots": sorted(match["slot"] for match in matches if match["slot"]),
        "matches": len(matches),
        "standings": [[row[key] for key in ("rank", "entry", "points", "played")] for row in standings],
    }


def wait_for_pending_jobs(people, facts):
    """Waits until each job that was left pending has shown its result, with everyone staying in their seats."""
    left = list(facts["pending"])

    def all_done():
        keep_seats(people, facts["tables"], facts["browser_table"])
        left[:] = [job for job in left if not JOB_IS_DONE[job["kind"]](people["ann"].get(job["route"]), job)]
        return not left

    try:
        wait_for(all_done, "the pending jobs", timeout=PATIENCE, every=2)
    except AssertionError as error:
        error.add_note(f"Not done: {left}")
        raise
