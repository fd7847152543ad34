from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Club, Membership
from accounts.services import access, members
from accounts.services import clubs as services
from accounts.signals import account_deleting, account_exporting

CLUBS = "/api/v1/clubs/"


@pytest.fixture
def dot(make_user):
    return make_user("dot")


@pytest.fixture
def club(dot):
    return services.create_club(dot, name="Tuesday Club")


def join(user, club, role="member"):
    return Membership.objects.create(club=club, user=user, role=role)


def test_the_maker_of_a_club_directs_it(api, dot):
    made = api(dot).post(CLUBS, {"name": "  Tuesday   Club "})
    assert made.status_code == 201
    assert (made.data["name"], made.data["role"], made.data["is_public"]) == (
        "Tuesday Club",
        "director",
        True,
    )
    assert api().get(f"{CLUBS}{made.data['id']}/").data["role"] is None
    assert api(dot).get(CLUBS).data["results"] == [made.data]


@pytest.mark.parametrize(
    "body",
    [{}, {"name": "\u200b"}, {"name": "x" * 101}, {"name": "A", "time_zone": "../x"}, {"name": ["A"]}, []],
)
def test_a_bad_club_is_refused(api, dot, body):
    assert api(dot).post(CLUBS, body).status_code == 400
    assert not Club.objects.exists()


def test_guests_and_strangers_make_no_clubs(api, make_user):
    assert api(make_user("g", is_guest=True)).post(CLUBS, {"name": "A"}).status_code == 403
    assert api().post(CLUBS, {"name": "A"}).status_code == 401


def test_a_private_club_is_absent_to_outsiders(api, client, dot, club, make_user):
    api(dot).patch(f"{CLUBS}{club.pk}/", {"is_public": False})
    outsider = api(make_user("out"))
    assert outsider.get(f"{CLUBS}{club.pk}/").status_code == 404
    assert outsider.get(CLUBS).data["results"] == []
    assert b"Tuesday" not in client.get("/clubs/").content
    assert api(dot).get(f"{CLUBS}{club.pk}/").status_code == 200


@pytest.mark.parametrize("who", ["member", "rival", "stranger"])
def test_only_its_director_changes_a_club(api, client, dot, club, make_user, who):
    user = make_user(who)
    if who == "member":
        join(user, club)
    if who == "rival":
        services.create_club(user, name="Rivals")
    other, invitation = join(make_user("other"), club), members.invite(dot, club)
    caller, base = api(user), f"{CLUBS}{club.pk}/"
    client.force_login(user)
    answers = [
        caller.patch(base, {"name": "Mine"}),
        caller.delete(base),
        caller.put(f"{base}members/{other.pk}/", {"role": "director"}),
        caller.delete(f"{base}members/{other.pk}/"),
        caller.get(f"{base}invitations/"),
        caller.post(f"{base}invitations/", {}),
        caller.delete(f"{base}invitations/{invitation.pk}/"),
        *(
            client.post(f"/clubs/{club.pk}/{path}/", {"name": club.name, "role": "director"})
            for path in [
                "settings",
                "delete",
                "invitations",
                f"invitations/{invitation.pk}/cancel",
                f"members/{other.pk}/role",
                f"members/{other.pk}/remove",
            ]
        ),
    ]
    assert {answer.status_code for answer in answers} == {403}
    listed = 200 if who == "member" else 403
    assert caller.get(f"{base}members/").status_code == listed
    page = client.get(f"/clubs/{club.pk}/members/")
    assert page.status_code == listed
    assert invitation.key.encode() not in page.content


def test_a_director_reaches_no_member_of_another_club(api, dot, club, make_user):
    theirs = services.create_club(make_user("rival"), name="Rivals").memberships.get()
    assert api(dot).delete(f"{CLUBS}{club.pk}/members/{theirs.pk}/").status_code == 404


def test_a_members_link_admits_many_and_a_directors_one(api, dot, club, make_user):
    def accept(name, key):
        return api(make_user(name)).post(f"/api/v1/invitations/{key}/accept/")

    key = api(dot).post(f"{CLUBS}{club.pk}/invitations/", {}).data["key"]
    assert [accept(name, key).data["role"] for name in "ab"] == ["member", "member"]
    key = api(dot).post(f"{CLUBS}{club.pk}/invitations/", {"role": "director"}).data["key"]
    assert accept("c", key).data["role"] == "director"
    assert accept("d", key).status_code == 404


def test_a_name_is_enough_to_join_until_the_link_runs_out(client, dot, club):
    invitation = members.invite(dot, club)
    assert client.post(invitation.get_absolute_url(), {"name": "Gus"}).url == club.get_absolute_url()
    assert club.memberships.get(user__display_name="Gus").role == "member"
    club.invitations.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(invitation.get_absolute_url()).status_code == 404


def test_the_last_director_stays_and_a_former_ones_links_die(api, dot, club, make_user):
    own = f"{CLUBS}{club.pk}/members/{club.memberships.get().pk}/"
    assert api(dot).delete(own).status_code == 409
    assert api(dot).put(own, {"role": "member"}).status_code == 409
    members.invite(join(make_user("eve"), club, "director").user, club, "director")
    assert api(dot).delete(own).status_code == 204
    assert not club.invitations.exists()


def test_a_deleted_last_director_is_followed_by_the_oldest_member(dot, club, make_user):
    join(make_user("guest", is_guest=True), club)
    first, second = (join(make_user(name), club).user for name in "ab")
    export = {}
    account_exporting.send(None, user=dot, export=export)
    assert [(own["name"], own["role"]) for own in export["clubs"]] == [("Tuesday Club", "director")]
    account_deleting.send(None, user=dot)
    assert [access.role_in(user, club) for user in (dot, first, second)] == [None, "director", "member"]


def test_a_club_is_made_changed_and_deleted_by_its_pages(client, dot):
    client.force_login(dot)
    form = {"name": "Hall", "time_zone": "Europe/Oslo", "season_start": 9}
    client.post("/clubs/new/", form)
    club = Club.objects.get(time_zone="Europe/Oslo", is_public=False)
    client.post(f"/clubs/{club.pk}/settings/", {**form, "name": "Annexe"})
    client.post(f"/clubs/{club.pk}/delete/", {"name": "Hall"})
    assert Club.objects.get().name == "Annexe"
    client.post(f"/clubs/{club.pk}/delete/", {"name": "Annexe"})
    assert not Club.objects.exists()
