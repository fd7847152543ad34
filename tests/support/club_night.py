"""A short club night on a running site, through its API alone: the same on Linux and on Windows."""

import io
import json
import subprocess

import httpx
import xlwt
from django.conf import settings
from django.utils import translation
from django.utils.html import escape
from websockets.sync.client import connect

from tests.support.server import PASSWORD, ROOT, wait_for

PAIRS = [("Ann Lee", "José Núñez"), ("Łucja Wójcik", "گۈلنار"), ("Cy Ames", "Di Bell"), ("Ed Cox", "Flo Day")]
CARD = [[0, 45], [60, 0], [0, 85], [0, 20], [35, 0]]


def roster_file():
    """An .xls, since that is read by a process of its own."""
    book = xlwt.Workbook()
    sheet = book.add_sheet("Pairs")
    for row, names in enumerate([("Player 1", "Player 2"), *PAIRS]):
        for column, name in enumerate(names):
            sheet.write(row, column, name)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def add_organizer(site, name):
    """Their token."""
    return site.manage("adduser", name, "--password", PASSWORD).split()[-1]


def run_event(api, meanwhile=lambda: None):
    """From a spreadsheet to the standings."""
    club = (
        api.post("clubs/", json={"name": "Village Hall", "time_zone": "Asia/Urumqi"})
        .raise_for_status()
        .json()["id"]
    )
    night = {"club": club, "name": "Friday", "format": "swiss", "rounds": 2, "venue": "in_person"}
    event = f"tournaments/{api.post('tournaments/', json=night).raise_for_status().json()['id']}/"
    api.post(f"{event}import/", files={"file": ("pairs.xls", roster_file())}).raise_for_status()
    for number in (1, 2):
        api.post(f"{event}rounds/", json={"number": number}).raise_for_status()
        meanwhile()
        for match in api.get(f"{event}matches/").json()["results"]:
            if match["status"] != "finished":
                api.put(f"matches/{match['id']}/result/", json={"deals": CARD}).raise_for_status()
        wait_for(
            lambda: {one["status"] for one in api.get(f"{event}matches/").json()["results"]} == {"finished"}
        )
    wait_for(lambda: api.get(event).json()["status"] == "finished", "the event to finish")
    standings = api.get(f"{event}standings/").json()["results"]
    assert {row["name"] for row in standings} == {" & ".join(pair) for pair in PAIRS}
    return event


def play_at_a_table(site, token, name, other="bot:greedy"):
    """A person plays one deal over the socket, as the coach advises, to its scorecard."""
    # Now and then a bot goes out before the person's first turn.
    assert any(_had_a_turn(site, token, name, other) for _ in range(10))


def _had_a_turn(site, token, name, other):
    api = site.client(token)
    wanted = {"seats": [name, other, "bot:greedy", "bot:greedy"], "pace": 0, "rules": {"deals": [1]}}
    table = f"tables/{api.post('tables/', json=wanted).raise_for_status().json()['id']}/"
    moved_at = None
    with connect(
        f"{site.ws_url}/ws/{table}", additional_headers={"Authorization": f"Token {token}"}
    ) as socket:
        while True:
            message = json.loads(socket.recv(timeout=90))
            assert message["type"] != "error", message
            state = message.get("state")
            if state and state["scorecard"]:
                assert state["cause"] is None and not state["stand_ins"], state
                return moved_at is not None
            if state and state["view"] and state["view"]["turn"] == 0 and state["seq"] != moved_at:
                moved_at = state["seq"]
                actions = api.post(f"{table}hint/", json={"staged": []}).raise_for_status().json()["actions"]
                socket.send(json.dumps({"seq": moved_at, "actions": actions}))


def read_in_each_language(site):
    """The front page, in the words of the checkout's catalogs."""
    for language, _ in settings.LANGUAGES:
        page = httpx.get(site.url, params={"language": language}, verify=False, timeout=60).raise_for_status()
        with translation.override(language):
            assert escape(translation.gettext("Play against bots")) in page.text


def files_left_out(site_packages):
    """Those of the last commit's templates, static files, catalogs and code that an install lacks."""
    packages = ["accounts", "bots", "core", "deploy", "engine", "games", "tournaments"]
    listing = ["git", "ls-tree", "-r", "-z", "--name-only", "HEAD", *packages]
    names = subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0")
    return [name for name in names if (ROOT / name).is_file() and not (site_packages / name).is_file()]


def club_night(site, name="ann", meanwhile=lambda: None):
    """An event, a live table and a backup. Gives the organizer's token, and the event's route."""
    read_in_each_language(site)
    token = add_organizer(site, name)
    event = run_event(site.client(token), meanwhile)
    play_at_a_table(site, token, name)
    site.manage("backup", "night.zip")
    assert (site.folder / "night.zip").stat().st_size
    return token, event
