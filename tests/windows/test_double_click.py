"""Pushtable.cmd, on a computer that has only Python, or not even that."""

import shutil

import httpx
import pytest

from deploy.launch.awake import KEPT_AWAKE
from tests.support.any_bots import compiled_starter
from tests.support.club_night import club_night, play_at_a_table
from tests.support.server import wait_for
from tests.windows import wine

pytestmark = pytest.mark.windows

BROWSER = (
    "import sys, threading; print(sys.argv[2], end='', file=open(sys.argv[1], 'w')); threading.Event().wait()"
)


def give_windows_a_browser(folder):
    """One that stays open. Gives the file in which it notes its address."""
    (folder / "browser.py").write_text(BROWSER)
    command = [wine.path_of(path) for path in (wine.PYTHON, folder / "browser.py", folder / "opened.txt")]
    line = " ".join(f'"{part}"' for part in [*command, "%1"])
    wine.run("reg", "add", r"HKCR\http\shell\open\command", "/ve", "/d", line, "/f")
    return folder / "opened.txt"


def test_without_python_it_says_so(download):
    assert "needs Python 3.11 or newer" in wine.run("cmd", "/c", "Pushtable.cmd", folder=download, status=1)


def test_inside_a_zip_it_says_to_extract_it(download, tmp_path):
    shutil.copy(download / "Pushtable.cmd", tmp_path)
    assert "Extract All" in wine.run("cmd", "/c", "Pushtable.cmd", folder=tmp_path, status=1)


def test_it_installs_opens_the_browser_runs_a_night_and_leaves_nothing_when_killed(download, windows_site):
    on_path = wine.path_of(wine.PYTHON.parent)
    site = windows_site(wine.PYTHON, wine.path_of(download / "start.py"), WINEPATH=on_path)
    opened = give_windows_a_browser(site.folder)
    site.arguments += ("--host", "127.0.0.1")
    (site.folder / "shortcut.cmd").write_text('call "%PUSHTABLE_CMD%" %*\r\n')
    site.environment["PUSHTABLE_CMD"] = wine.path_of(download / "Pushtable.cmd")
    site.start(up=["cmd", "/c", "shortcut.cmd"])
    address = wait_for(lambda: opened.exists() and opened.read_text(), "the browser")
    assert "/setup/" in address and httpx.get(address, verify=False, timeout=60).status_code == 200
    assert "already being served" in site.manage("up", "--port", "1", status=1)
    assert KEPT_AWAKE not in site.log

    token, _ = club_night(site, meanwhile=lambda: wait_for(lambda: KEPT_AWAKE in site.log, "the vigil"))

    api = site.client(token)
    wait_for(lambda: api.get("bots/kinds/").json()["kinds"] == ["wasm"], "a worker to try the sandbox")
    refused = api.post("bots/", data={"name": "snake"}, files={"source": ("bot.py", b"print()")})
    assert refused.status_code == 409 and "WebAssembly bots only" in refused.text
    sent = api.post("bots/", data={"name": "clerk"}, files={"source": ("bot.wasm", compiled_starter())})
    bot = f"bots/{sent.raise_for_status().json()['id']}/"
    wait_for(lambda: api.get(bot).json()["status"] != "checking", "the upload's check")
    assert api.get(bot).json()["status"] == "active", api.get(bot).json()
    play_at_a_table(site, token, "ann", "bot:clerk")

    wait_for(lambda: list(site.data.glob("backups/*.zip")), "an automatic backup", timeout=180)

    [worker] = site.running("scoring,live")
    worker.kill()
    wait_for(lambda: site.running("scoring,live") not in ([], [worker]), "the worker to be restarted")
    api.post("tables/", json={"seats": ["ann", *["bot:clerk"] * 3]}).raise_for_status()
    wait_for(lambda: site.running("wasm_host"), "an upload to be playing")
    [first] = site.running("start.py")
    [browser] = site.running("browser.py")
    first.kill()
    site.wait_until_gone(but=[browser])
    assert "Traceback" not in site.log
