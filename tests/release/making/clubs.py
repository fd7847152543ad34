"""A club that has run for years: its people, seasons and past results, and a night that repeats."""

PAST = """\
2024-09-03, Ada & Ben, 210, Cleo & Dov, 345
2024-09-10, Ada & Cleo, 400, Ben & Dov, 95
2024-09-17, Ada & Dov, 150, Ben & Eli, 160
"""
PAST_TOTALS = "Date, Name, Points\n2024-10-01, Ada, 3\n2024-10-01, Eli, 1\n2024-10-01, Flo, 2\n"
FAR_AHEAD = "2199-01-01T19:00:00Z"


def make_club_of_years(people):
    """Bob is a member, and dee a scorer. Gives its id."""
    ann = people["ann"]
    club = ann.post("clubs/", name="Club of years", people_are_public=True, time_zone="Europe/Madrid")["id"]
    for name, role in (("bob", "member"), ("cy", "member"), ("dee", "scorer")):
        key = ann.post(f"clubs/{club}/invitations/", role=role)["key"]
        people[name].post(f"invitations/{key}/accept/")
    return club


def fill_club(people, club, new):
    """Gives the questions to record."""
    ann = people["ann"]
    route = f"clubs/{club}/"
    ann.post(f"{route}past-results/", text=PAST, date_order="ymd")
    ann.post(f"{route}past-results/", text=PAST_TOTALS, date_order="ymd", wins="high")
    night = new("A night of the season", "mixer", 5, rounds=2, starts_at="2024-11-05T19:00:00Z")
    night.finish()
    weekly = new("Every Tuesday", "swiss", 0, starts_at=FAR_AHEAD)
    ann.send("PUT", f"{weekly.route}repeat/", {"every": "week"})

    questions = [f"ann {route}{part}/" for part in ("members", "people", "claims", "seasons", "ratings")]
    questions += [f"ann {weekly.route}", f"ann {weekly.route}repeat/", f"ann {night.route}standings/"]
    questions += _change_people(people, route)
    dates = {"start": "2024-09-01", "end": "2099-06-30"}
    for season in (
        ann.post(f"{route}seasons/", name="Best two", best=2, left_out=[night.id], **dates),
        ann.post(f"{route}seasons/", name="By placing", scoring="placing", placing_points=[5, 3], **dates),
    ):
        questions += [f"ann seasons/{season['id']}/{part}" for part in ("", "standings/", "nights/")]
    return questions


def _change_people(people, route):
    ann = people["ann"]
    ids = {person["name"]: person["id"] for person in ann.rows(f"{route}people/")}
    ann.post(f"{route}people/", name="Ada", note="the younger")
    ann.post(f"people/{ids['Flo']}/merge/", into=ids["Cleo"])
    ann.post(f"people/{ids['Eli']}/anonymity/")
    ann.send("PUT", f"people/{ids['Ben']}/account/", {"username": "cy"})
    people["dee"].post(f"people/{ids['Dov']}/claim/")
    return [f"ann people/{ids[name]}/{part}" for name in ("Ada", "Cleo") for part in ("", "results/")]
