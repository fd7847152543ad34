"""Registering: invited partners, the link, second thoughts and latecomers."""

import pytest
from django.test import Client
from django.urls import reverse

from tournaments.models import Entry


@pytest.fixture
def call(night, api):
    def call(user, method, route, body=None, status=None):
        answer = getattr(api(user), method)(f"/api/v1/tournaments/{night.id}/{route}", body or {})
        assert answer.status_code == status if status else answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    return call


@pytest.fixture(params=["in_person", "online"])
def invited(request, night, member, call):
    night.open("swiss", 0, registration_open=True, venue=request.param)
    ann, bo = member("ann"), member("bo")
    entry = call(ann, "post", "registrations/", {"partner": "bo"})
    assert (entry["awaiting"], entry["people"][1]) == ("answer", None)
    return ann, bo, f"entries/{entry['id']}/"


def test_an_invited_partner_is_not_entered_and_may_register_with_another(
    night, member, call, invited, client
):
    ann, bo, entry = invited
    cy = member("cy")
    call(ann, "patch", entry, {"status": "checked_in"}, 409)
    call(ann, "post", f"{entry}partner/", status=403)
    call(cy, "post", f"{entry}partner/", status=403)
    client.force_login(bo)
    for page in ("/", "/tournaments/", f"/tournaments/{night.id}/"):
        assert "asks you to be their partner" in client.get(page).text
    call(bo, "post", "registrations/", {"partner": "cy"}, 201)
    assert [one["name"] for one in night.do("get", "entries/")["results"]] == ["ann & ?", "bo & cy"]
    night.do("patch", entry, {"status": "checked_in"}, 409)


@pytest.mark.parametrize("how", ["page", "registering", "director", "check_in"])
def test_an_invitation_is_accepted(night, call, invited, client, how):
    ann, bo, entry = invited
    client.force_login(bo)
    if how == "page":
        client.post(f"/tournaments/{night.id}/entries/invitation/", {"accept": Entry.objects.get().pk})
    elif how == "registering":
        call(bo, "post", "registrations/", {"partner": "ann"})
    elif how == "director":
        night.do("post", f"{entry}partner/")
    else:
        night.do("patch", entry, {"status": "checked_in"})
    assert call(bo, "post", f"{entry}partner/")["awaiting"] is None
    assert call(bo, "patch", entry, {"status": "checked_in"})["name"] == "ann & bo"
    assert [player.user for player in Entry.objects.get().players.all()] == [ann, bo]


def test_a_declined_place_is_open_again(night, call, invited):
    _, bo, entry = invited
    call(bo, "delete", f"{entry}partner/", status=204)
    call(bo, "post", f"{entry}partner/", status=403)
    assert night.do("get", "entries/")["results"][0]["awaiting"] == "partner"


@pytest.mark.parametrize("venue", ["in_person", "online"])
def test_two_guests_pair_up_by_a_link_that_works_once(night, venue):
    night.open("swiss", 0, registration_open=True, venue=venue)
    ann, bo, cy = Client(), Client(), Client()
    link = ann.post(f"/tournaments/{night.id}/register/", {"own_name": "Ann"}).url
    assert "Send this link" in ann.get(link).text and "Play with" in bo.get(link).text
    assert link not in cy.get(f"/tournaments/{night.id}/", {"q": "Ann"}).text
    ann.post(link)
    assert Entry.objects.get().awaited
    bo.post(link, {"own_name": "Bo"})
    assert "no longer offers" in cy.post(link, {"own_name": "Cy"}, follow=True).text
    assert [player.user.name for player in Entry.objects.get(name="Ann & Bo").players.all()] == ["Ann", "Bo"]


def test_a_pair_that_both_register_is_asked(night):
    night.open("swiss", 0, registration_open=True)
    address, bo = f"/tournaments/{night.id}/register/", Client()
    Client().post(address, {"own_name": "Ann", "partner": "Bo"})
    assert "in this event already" in bo.post(address, {"own_name": "Bo", "partner": "Ann"}).text
    assert bo.post(address, {"partner": "Ann", "namesake": "on"}).status_code == 302


@pytest.mark.parametrize("begun", [False, True])
def test_someone_who_withdrew_can_register_again(night, member, call, client, begun):
    night.open("swiss", 2, registration_open=True, rounds=2)
    ann = member("ann")
    entry = call(ann, "post", "registrations/", {"partner": "Bo"})
    if begun:
        night.draw(1)
    call(ann, "patch", f"entries/{entry['id']}/", {"status": "withdrawn"})
    client.force_login(ann)
    assert "Register to play" in client.get(f"/tournaments/{night.id}/").text
    again = call(ann, "post", "registrations/", {"partner": "Bo"})
    assert (again["name"], again["people"]) == (entry["name"], entry["people"])
    assert "Withdrawn" not in client.get(f"/tournaments/{night.id}/").text


def test_only_the_director_admits_a_latecomer(night, member, call, client, director):
    night.open("round_robin", 4, registration_open=True)
    early, late = member("early"), member("late")
    entries = {early: call(early, "post", "registrations/", {"partner": "P"})}
    for number in (1, 2):
        night.draw(number)
        night.finish_round()
    draft = night.draw(3, publish=False)
    entries[late] = call(late, "post", "registrations/", {"partner": "Q"})
    for user, entry in entries.items():
        call(user, "patch", f"entries/{entry['id']}/", {"status": "checked_in"}, 403)
    client.force_login(director)
    assert "waiting for you to admit" in client.get(f"/tournaments/{night.id}/desk/").text
    night.draw(3, draft=draft["id"])
    night.do("patch", f"entries/{entries[late]['id']}/", {"status": "checked_in"})
    night.finish_round()
    assert night.status == "running"


def test_a_guest_who_began_against_bots_is_asked_their_name(night, client):
    night.open("mixer", 0, registration_open=True)
    client.post(reverse("games:quick"))
    address = f"/tournaments/{night.id}/register/"
    assert "own_name" in client.get(address).text
    client.post(address, {"own_name": "Ann"})
    assert Entry.objects.get().players.get().person.name == "Ann"


@pytest.mark.parametrize("venue", ["in_person", "online"])
def test_an_invitation_does_not_tell_a_stranger_whose_account_a_person_has(
    night, member, make_user, call, venue
):
    ed = night.send("post", f"clubs/{night.club}/people/", {"name": "Ed Hall"})["id"]
    account = member("night_owl")
    night.send("put", f"people/{ed}/account/", {"username": "night_owl"})
    night.open("swiss", 0, registration_open=True, venue=venue)
    entry = call(make_user("stranger"), "post", "registrations/", {"partner": "Ed Hall"})
    assert (entry["name"], entry["awaiting"]) == ("stranger & Ed Hall", "answer")
    assert call(account, "post", f"entries/{entry['id']}/partner/")["people"][1] == ed
    if venue == "online":  # in person, the name would mean a namesake
        refusal = call(make_user("another"), "post", "registrations/", {"partner": "Ed Hall"}, 400)
        assert refusal["detail"] == "Ed Hall is in this event already."
