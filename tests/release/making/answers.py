"""Writing down what a release answers about its stored data."""

from tests.release.playing import ending_of, finish_events, reopen_events

# What stays of a table at which bots are moving.
TABLE_SETTINGS = ("id", "title", "url", "rules", "pace", "private", "tournament", "created_at", "maker")


def record_answers(people, facts):
    """Each answer by "ASKER ROUTE", less whatever moves by itself."""
    answers = {}

    def ask(route, asker="ann"):
        answers[f"{asker} {route}"] = people[asker].get(route)
        return answers[f"{asker} {route}"]

    for table in facts["tables"]:
        _record_table(ask, people, facts, table)
    for event in facts["events"]:
        _record_event(ask, people, facts, event)
    for asker in (*facts["tokens"], "browser"):
        ask("me/", asker)
    ask("clubs/")
    ask("clubs/", "stranger")
    for route in ("members/", f"season/?year={facts['year']}", "ratings/"):
        ask(f"clubs/{facts['club']}/{route}")
    ask("ladder/")
    ask("ladder/?season=1")
    for bot in ask("bots/")["results"]:
        ask(f"bots/{bot['id']}/", bot["owner"] or "stranger")
        ask(f"bots/{bot['id']}/versions/", bot["owner"] or "stranger")
    for series in facts["series"]:
        ask(f"series/{series}/")
    for question in facts["questions"]:
        asker, route = question.split()
        ask(route, asker)
    return answers


def _record_table(ask, people, facts, table):
    route = f"tables/{table}/"
    if table in facts["moving_tables"]:
        state = ask(route)
        for key in set(state) - set(TABLE_SETTINGS):
            del state[key]
        return
    # Asking with a token would tell the table that ann has left her browser, and it would deal on.
    asker = "browser" if table == facts["browser_table"] else "ann"
    state = ask(route, asker)
    others = [seat["username"] for seat in state["seats"] if seat["username"] not in (None, "ann")]
    states = [state]
    if state["status"] == "playing":
        states += [ask(route, name) for name in others + ([] if state["private"] else ["stranger"])]
        if not state["private"]:
            ask(f"{route}chat/", "stranger")
    for one in states:
        del one["revision"], one["notices"]
        for seat in one["seats"]:
            del seat["present"]
        if one["clock"]:
            del one["clock"]["turn_left"]
    ask(f"{route}chat/", asker)
    if state["status"] != "waiting":
        ask(f"{route}record/", asker)


def _record_event(ask, people, facts, event):
    route = f"tournaments/{event}/"
    state = ask(route)
    ask(f"{route}entries/")
    if event in facts["moving_events"]:
        del state["status"], state["finished_at"]
        return
    if "added table" in state["name"]:  # its timer is running
        del state["timer_seconds_left"]
    rounds = ask(f"{route}rounds/")["results"]
    ask(f"{route}matches/")
    ask(f"{route}standings/")
    if not all(one["published_at"] for one in rounds):
        ask(f"{route}rounds/", "stranger")
    if "mishap" in state["name"] or "on their way" in state["name"]:
        ask(f"{route}audit/")


def record_endings(people, facts):
    """How each unfinished event in person comes out, when the release itself plays it on."""
    director = people["ann"]
    endings = {}
    is_open_to_draws = {}
    for event in facts["events"]:
        state = director.get(f"tournaments/{event}/")
        if state["venue"] == "in_person" and (state["status"] != "finished" or state["ended_early"]):
            has_bracket = any(one["knockout"] for one in director.rows(f"tournaments/{event}/rounds/"))
            is_open_to_draws[event] = state["format"] in ("swiss", "mixer") and not has_bracket
    reopen_events(people, is_open_to_draws)
    finish_events(people, is_open_to_draws)
    for event, is_open in is_open_to_draws.items():
        endings[event] = ending_of(director, event)
        if is_open:  # a later release may pair the rounds to come in a better way
            del endings[event]["standings"]
    return endings
