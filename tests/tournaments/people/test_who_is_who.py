"""Who a name means, and what is asked about one that looks like a slip."""

import re

import pytest

from tests.support.forms import form_in
from tournaments.models import Entry, Person
from tournaments.services.names import ClubPeople


def add(night, name, **more):
    return night.send("post", f"clubs/{night.club}/people/", {"name": name, **more}, 201)["id"]


def enter(night, *names):
    entry = night.do("post", "entries/", {"players": names}, 201)
    return entry["people"], [warning["code"] for warning in entry["warnings"]]


@pytest.fixture
def page(night, client, director):
    """Sends the Entries page's form, as it was last drawn, with these fields filled in."""
    client.force_login(director)
    shown = {}

    def send(**fields):
        address = f"/tournaments/{night.id}/entries/"
        form = form_in(shown.pop("page", None) or client.get(address).text, "player1")
        answer = client.post(address, {**form, **fields})
        if answer.status_code == 200:
            shown["page"] = answer.text
        return answer

    return send


def test_a_name_is_the_person_who_is_not_yet_in_the_event_or_else_someone_new(night):
    first, second, oneil = add(night, "Jo Smith"), add(night, "Jo Smith"), add(night, "Pat O'Neil")
    night.open("swiss", 0)
    assert enter(night, "jo smith", "Pat O’Neil") == ([first, oneil], ["shared_name"])
    assert enter(night, "Jo Smith", "Al")[0][0] == second
    people, codes = enter(night, "Jo Smith", "Cy")
    assert (people[0] not in (first, second), codes) == (True, ["already_entered"])


def test_people_are_entered_by_id_once_and_only_in_their_own_club(night):
    first, second = add(night, "Jo Smith"), add(night, "Jo Smith")
    night.open("mixer", 0)
    made = [night.do("post", "entries/", {"people": [one]}) for one in (second, first)]
    assert [(one["people"], one["name"]) for one in made] == [
        ([second], "Jo Smith"),
        ([first], "Jo Smith (2)"),
    ]
    night.send("patch", f"people/{first}/", {"note": "Leeds"})
    assert night.do("get", "entries/")["results"][1]["name"] == "Jo Smith (Leeds)"
    night.club = night.send("post", "clubs/", {"name": "Other"})["id"]
    for body in (
        {"people": [first]},
        {"people": [add(night, "Al")]},
        {},
        {"people": [first], "players": ["A"]},
    ):
        night.do("post", "entries/", body, 400)


@pytest.mark.parametrize("again", [("Bo", "Ann"), ("ann", "Cy"), ("Cy", "Cy")])
def test_someone_entered_twice_stops_the_page_and_warns_a_script(night, page, again):
    night.open("swiss", 0).enter("Ann", "Bo")
    for _ in range(2):
        assert "is in this event already" in page(player1=again[0], player2=again[1]).text
    assert Entry.objects.count() == 1
    assert "already_entered" in enter(night, *again)[1]


def test_the_page_takes_an_answer_for_the_name_that_it_asked_about(night, page):
    john = add(night, "John Smith")
    night.open("swiss", 0).enter("Ann", "Bo")
    assert "the same person as John Smith" in page(player1="Jon Smith", player2="Ann").text
    assert "Bo is in this event" in page(who1=john, who2="new", player2="Bo").text
    assert page(who2="new", note2="junior").status_code == 302
    entry = night.do("get", "entries/")["results"][1]
    assert (entry["name"], entry["people"][0]) == ("John Smith & Bo (junior)", john)


def test_a_first_night_asks_nothing_and_offers_no_ticks(night, page, client):
    night.open("swiss", 0)
    for pair in [("Ann", "Anne"), ("Anna", "Ann Lee"), ("Player 1", "Player 2")]:
        assert page(player1=pair[0], player2=pair[1]).status_code == 302
    assert "Tick who" not in client.get(f"/tournaments/{night.id}/entries/").text


def test_the_page_enters_one_player_where_people_come_alone(night, page, member):
    member("ann")
    night.open("arena", 0, venue="online", minutes=30)
    assert page(player1="ann").status_code == 302


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        *((name, ["John Smith"]) for name in ("Jon Smith", "Jhon Smith", "J. Smith", "Smith, John", "John")),
        *((name, []) for name in ("Jane Smith", "Tim", "Mark", "Player 13", "John Smith", "?")),
        ("Tom Baker", ["Tom"]),
    ],
)
def test_near_matches(night, typed, near):
    for name in ("John Smith", "Tom", "Mary", "Player 12"):
        add(night, name)
    assert [person.name for person in ClubPeople(night.club).near(typed)] == near


@pytest.mark.parametrize("typed", ["O’Neil", "oneil", "O´NEIL", "soren", "søren o'n"])
def test_a_name_is_found_whatever_its_accents_case_or_apostrophe(night, client, director, typed):
    night.open("swiss", 1).enter("Søren O'Neil", "Al")
    found = night.send("get", f"clubs/{night.club}/people/?q={typed}")["results"]
    assert [person["name"] for person in found] == ["Søren O'Neil"]
    assert "Nobody of that name" not in client.get(f"/tournaments/{night.id}/", {"q": typed}).text
    client.force_login(director)
    for address in (f"/clubs/{night.club}/people/names/", f"/tournaments/{night.id}/names/"):
        assert [one["name"] for one in client.get(address, {"q": typed}).json()["names"]] == ["Søren O'Neil"]


def test_a_refusal_leaves_the_browser_at_an_address_that_it_can_open_again(night, client, director):
    night.open("swiss", 1)
    client.force_login(director)
    entries = f"/tournaments/{night.id}/entries/"
    assert f'action="{entries}"' in client.get(entries).text
    assert (
        "There is already" in client.post(entries, {"player1": "C", "player2": "D", "name": "A0 & B0"}).text
    )
    for address in (entries, f"{entries}add/", "/account/keep/", "/account/tokens/"):
        assert client.get(address, follow=True).status_code == 200


@pytest.mark.parametrize("rounds", [0, 1])
def test_someone_replaced_before_they_played_is_in_no_history(night, client, rounds):
    night.open("swiss", 3)
    if rounds:
        night.draw(1)
    for number, entry in enumerate(night.entries):
        night.do("patch", f"entries/{entry}/", {"players": [f"A{number}", f"New{number}"]})
    if not rounds:
        night.draw(1)
    night.finish_round()
    for page in ("", "standings/", "print/pairings/", "export/results.csv"):
        shown = client.get(f"/tournaments/{night.id}/{page}").text
        assert "&amp; B" not in shown and "& B" not in shown and "New2" in shown
    assert not Person.objects.filter(name__startswith="B").exists()


def test_a_night_starts_by_ticking_with_last_times_pairs(night, play, client, director):
    ann, bo, cy, di = play("Ann & Bo", "Cy & Di")
    play([ann, cy], [bo, di])
    ed = add(night, "Ed")
    night.open("swiss", 0)
    assert [row["last_partner"] for row in night.do("get", "regulars/")["results"]] == [cy, di, ann, bo, None]
    client.force_login(director)
    address = f"/tournaments/{night.id}/entries/arrivals/"
    assert address in client.get(f"/tournaments/{night.id}/entries/").text
    assert "Last time" in client.get(address).text
    form = {"came": [ann, bo, cy, di, ed]}
    form["seat"] = re.findall(r'value="(\d+)"\s+selected', client.post(address, form).text)
    assert form["seat"] == [str(person) for person in (ann, cy, bo, di, ed)]
    assert "chosen twice" in client.post(address, {**form, "seat": [ann, cy, ann, di], "enter": ""}).text
    assert "want of a partner: Ed" in client.post(address, {**form, "enter": ""}, follow=True).text
    client.post(address, {**form, "enter": ""})
    assert [entry["people"] for entry in night.do("get", "entries/")["results"]] == [[ann, cy], [bo, di]]
    night.open("mixer", 0)
    client.post(f"/tournaments/{night.id}/entries/arrivals/", {"came": [ann, ed]})
    assert [entry["name"] for entry in night.do("get", "entries/")["results"]] == ["Ann", "Ed"]


def test_a_roster_enters_the_namesake_of_someone_who_is_in_already(night):
    namesakes = [add(night, "Jo Smith"), add(night, "Jo Smith")]
    night.open("mixer", 0).do("post", "entries/", {"people": namesakes[:1]})
    roster = {"text": "Name\nJo Smith\n"}
    assert [warning["code"] for warning in night.do("post", "import/", roster)["warnings"]] == ["shared_name"]
    night.do("post", "import/", roster, 400)
    assert [entry["people"][0] for entry in night.do("get", "entries/")["results"]] == namesakes
