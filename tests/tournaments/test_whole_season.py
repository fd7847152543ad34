"""A season of weekly nights with changing partners, run through the pages' own forms, and the sample club."""

import re
from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.utils.html import strip_tags

from accounts.models import Club
from tests.support.forms import form_in

# Who came each week, and every pair's total. Low wins, and places go by wins and then by margin.
WEEKS = [
    # Ann 3 wins; then, with one each, Di +150, Bo -250, Cy -350.
    {"Ann Bo": 100, "Cy Di": 200, "Ann Cy": 100, "Bo Di": 150, "Ann Di": 100, "Bo Cy": 400},
    # Ed 3 wins; Cy +50, Bo -150, Ann -250.
    {"Ann Bo": 300, "Cy Ed": 100, "Ann Cy": 250, "Bo Ed": 150, "Ann Ed": 100, "Bo Cy": 150},
    # Bo 2.5; with 1.5 each, Ed +100 and Di -100; Ann 0.5.
    {"Ann Bo": 200, "Di Ed": 200, "Ann Di": 300, "Bo Ed": 100, "Ann Ed": 250, "Bo Di": 150},
    # Di 3 wins; Ann 0, Cy -100, Ed -300.
    {"Ann Cy": 200, "Di Ed": 150, "Ann Di": 100, "Cy Ed": 300, "Ann Ed": 250, "Cy Di": 100},
]
# Places score 10, 6, 3 and 1, and the best three nights count.
BY_PLACING = [
    ["1 Di", "6", "", "3", "10", "19"],
    ["2 Ed", "", "10", "6", "1", "17"],
    ["2 Ann", "10", "1", "(1)dropped", "6", "17"],
    ["4 Bo", "3", "3", "10", "", "16"],
    ["5 Cy", "1", "6", "", "3", "10"],
]
BY_MATCH = [
    ["1 Di", "1", "", "1.5", "3", "5.5"],
    ["1 Ed", "", "3", "1.5", "1", "5.5"],
    ["1 Ann", "3", "1", "0.5", "1", "5.5"],
    ["4 Bo", "1", "1", "2.5", "", "4.5"],
    ["5 Cy", "1", "1", "", "1", "3"],
]


def submit(client, address, field, **typed):
    """Fills in the page's form that has `field`, and gives the address that it leads to."""
    answer = client.post(address, {**form_in(client.get(address).text, field), **typed})
    assert answer.status_code == 302, strip_tags(answer.text)
    return answer.url


def grid_on(page):
    rows = re.findall(r"<tr.*?</tr>", page.text, re.DOTALL)[1:]
    cells = [re.findall(r"<t[hd][ >].*?</t[hd]>", row, re.DOTALL) for row in rows]
    return [[" ".join(strip_tags(cell).split()) for cell in row if "wide-only" not in cell] for row in cells]


def play_night(client, event, totals, run_jobs):
    names = sorted({name for pair in totals for name in pair.split()})
    ticks = re.findall(
        r'name="came"\s+value="(\d+)".*?<bdi>(\w+)', client.get(f"{event}entries/arrivals/").text, re.DOTALL
    )
    known = {name: person for person, name in ticks if name in names}
    if known:
        client.post(f"{event}entries/arrivals/", {"came": list(known.values())})
    for name in names:
        if name not in known:
            submit(client, f"{event}entries/", "player1", player1=name)
    for _round in range(3):
        client.post(
            f"{event}desk/act/", {**form_in(client.get(f"{event}desk/").text, "number"), "act": "publish"}
        )
        match = client.get(f"{event}desk/?table=1").url
        sides = dict(re.findall(r'name="(total\d)"[^>]*?aria-label="Total, (.*?)"', client.get(match).text))
        typed = {box: totals[" ".join(sorted(side.split(" &amp; ")))] for box, side in sides.items()}
        submit(client, match, "total0", act="result", **typed)
        run_jobs()


def test_a_season_by_the_pages_matches_the_hand_calculation(client, director, run_jobs):
    client.force_login(director)
    club = submit(client, "/clubs/new/", "time_zone", name="Hall", time_zone="Europe/London")
    entries = submit(
        client, "/tournaments/new/", "format", name="Tuesday", format="mixer", starts_at="2025-03-18T19:30"
    )
    for totals, following in zip(WEEKS, ("03-25", "04-01", "04-08", "04-15"), strict=True):
        event = entries.removesuffix("entries/")
        play_night(client, event, totals, run_jobs)
        entries = submit(client, f"{event}again/", "every", starts_at=f"2025-{following}T19:30")
    assert grid_on(client.get(f"{club}season/?year=2025")) == BY_MATCH
    rules = {"scoring": "placing", "placing_points": "10, 6, 3, 1", "best": 3}
    season = submit(
        client, f"{club}seasons/new/", "best", name="Spring", start="2025-03-01", end="2025-05-31", **rules
    )
    assert grid_on(client.get(season)) == BY_PLACING
    assert re.search(r"Season's leaders.*?Spring.*?Di\s+19\s", strip_tags(client.get(club).text), re.DOTALL)


def test_the_sample_club_has_such_a_season_however_often_it_is_asked_for(db, client, monkeypatch):
    monkeypatch.setattr("deploy.management.base.OperatorCommand.migrate", lambda command: None)
    for _twice in range(2):
        call_command("demo", stdout=StringIO())
    club = Club.objects.get()
    assert (club.seasons.count(), club.people.count(), club.tournaments.count()) == (1, 14, 12)
    home = client.get(club.get_absolute_url()).context["home"]
    assert home.coming[0].played_on - home.last.played_on in (timedelta(weeks=1), timedelta(weeks=2))
    assert (home.last.format, home.table.night_count, home.rhythm) == ("mixer", 10, "Every Tuesday")
    assert home.leaders[0].dropped
    assert "Rating over time" in client.get(home.leaders[0].person.get_absolute_url()).text
