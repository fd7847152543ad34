"""Who gets what of an event's pages, from a real site."""

import json
import subprocess

import pytest
from websockets.sync.client import connect

from deploy.launch.network import free_port
from tests.support.accounts import make_tokens
from tests.support.phones import make_sessions
from tests.support.server import wait_for
from tests.support.swiss import Swiss, send

NAMES = ["hall-director", "hall-ann", "hall-bob", "hall-cy", "hall-di"]
PAIRS = [[f"North{number}", f"South{number}"] for number in range(8)]


class Club:
    def __init__(self, site, tokens, is_public=True):
        self.director, *members = [site.client(token) for token in tokens]
        self.id = send(self.director, "POST", "clubs/", {"name": "Hall", "is_public": is_public})["id"]
        invitation = send(self.director, "POST", f"clubs/{self.id}/invitations/", {"role": "member"})
        for member in members:
            send(member, "POST", f"invitations/{invitation['key']}/accept/")

    def swiss(self):
        event = Swiss(self.director, self.id, PAIRS)
        event.next_round()
        return event

    def membership_of(self, name):
        members = send(self.director, "GET", f"clubs/{self.id}/members/")["results"]
        return f"clubs/{self.id}/members/{next(one['id'] for one in members if one['username'] == name)}/"


@pytest.fixture(scope="module")
def tokens(site):
    return make_tokens(site, NAMES)


@pytest.fixture(scope="module")
def sessions(site, tokens):
    return make_sessions(site, NAMES)


@pytest.fixture(scope="module")
def club(site, tokens):
    return Club(site, tokens)


def wait_until_current(phones):
    for phone in phones.opened:
        wait_for(lambda phone=phone: phones.run(phone.is_current()), phone.path, every=0.3)


def test_each_reader_gets_their_own_page_and_nobody_fetches(site, club, phones, sessions):
    event = club.swiss()
    director = phones.open(event.url, sessions[0])
    member = phones.open(event.url, sessions[1])
    first, second = [phones.open(f"{event.url}?q={name}") for name in ("north1", "SOUTH2")]
    earlier = phones.open(f"{event.url}?round=1")
    projector = phones.open(f"{event.url}projector/", sessions[0])
    standings = phones.open(f"{event.url}standings/", unpacks=False)
    with connect(f"{site.ws_url}/ws/tournaments/{event.id}/") as program:
        event.next_round()
        assert json.loads(program.recv(30)) == {"type": "changed"}
    wait_until_current(phones)
    assert "Round 2" in member.regions["overview"].partition("</h2>")[0]
    assert "Round 1" in earlier.regions["overview"].partition("</h2>")[0]
    assert "<h2><bdi>North1 " in first.regions["seats"]
    assert "<h2><bdi>North2 " in second.regions["seats"]
    assert "Round 2" in second.regions["seats"]
    assert "my-seat" not in member.text
    assert "Round 1: won" in standings.text
    assert "Enter result" in director.text
    for phone in (member, first, second, earlier, projector, standings):
        assert phone.heard
        assert "Enter result" not in json.dumps(phone.heard)
    assert not any(phone.fetches for phone in phones.opened)


def test_a_burst_of_changes_is_sent_in_fewer_messages_and_without_a_token(site, club, phones, sessions):
    event = Swiss(club.director, club.id, PAIRS)
    phone = phones.open(f"{event.url}entries/", sessions[0])
    site.python(
        "from tournaments.models import Entry; from core.live import publish\n"
        "for number in range(50):\n"
        f"    Entry.objects.filter(tournament={event.id}, seed=1).update(name=f'Name {{number}}')\n"
        f"    publish('tournament.{event.id}')"
    )
    wait_for(lambda: "Name 49" in phone.text)
    assert len(phone.heard) < 10
    assert 'name="csrfmiddlewaretoken" value="blank"' in phone.heard[-1]["html"]
    assert 'value="blank"' not in phones.run(phone.client.get(phone.path)).text


def test_someone_removed_or_demoted_is_sent_nothing_more_that_was_theirs(site, tokens, phones, sessions):
    club = Club(site, tokens, is_public=False)
    send(club.director, "PUT", club.membership_of("hall-bob"), {"role": "director"})
    event = club.swiss()
    removed, demoted = [phones.open(event.url, session) for session in sessions[1:3]]
    assert "Enter result" in demoted.text
    assert club.director.delete(club.membership_of("hall-ann")).status_code == 204
    send(club.director, "PUT", club.membership_of("hall-bob"), {"role": "member"})
    event.enter_result()
    wait_for(lambda: removed.close_code and demoted.heard)
    assert (removed.close_code, removed.heard) == (4404, [])
    assert "Enter result" not in demoted.text
    phones.run(removed.connect())
    assert (removed.close_code, removed.heard) == (4404, [])


def test_a_sheet_or_match_fetches_itself_only_for_its_own_result(site, club, phones):
    event = club.swiss()
    code = f"from tournaments.models import Pairing\nfor id in {event.open[:2]}: print(Pairing.objects.get(pk=id).key)"
    keys = site.python(code).split()
    own, other = [phones.open(f"/sheets/{key}/") for key in keys]
    own_match, other_match = [phones.open(f"{event.url}matches/{match}/") for match in event.open[:2]]
    pairings = phones.open(event.url)
    event.enter_result()
    wait_until_current(phones)
    assert "The result is in" in own.text
    assert own_match.fetches
    assert (other.heard, other_match.heard) == ([], [])
    assert not any(key in json.dumps(pairings.heard) for key in keys)


def test_only_its_players_are_called_to_an_online_table(club, phones, sessions):
    event = Swiss(club.director, club.id, [NAMES[1:3], NAMES[3:5]], venue="online", rounds=1)
    player, watcher = [phones.open(event.url, session) for session in (sessions[1], sessions[0])]
    event.next_round()
    wait_for(lambda: "data-live-go" in player.text and "Watch" in watcher.text)
    assert "data-live-go" not in watcher.text


def test_a_change_in_one_web_process_reaches_the_readers_of_another(site, club, phones):
    port = free_port()
    command = [*site.command, "web", "--port", str(port)]
    with subprocess.Popen(command, cwd=site.folder, env=site.environment) as second:
        try:
            event = club.swiss()
            wait_for(lambda: any((site.data / "listeners").glob(f"{second.pid}-*")))
            there = phones.open(f"{event.url}standings/", url=f"http://127.0.0.1:{port}")
            here = phones.open(f"{event.url}standings/")
            event.enter_result()
            wait_for(lambda: "Round 1: won" in there.text and there.regions == here.regions)
        finally:
            second.terminate()
