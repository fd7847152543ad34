"""A wheel, installed by Windows' pip and run outside the checkout."""

import socket
import struct

import httpx
import pytest

from tests.support.club_night import club_night
from tests.support.server import ROOT, Site
from tests.windows import wine
from tests.windows.server import install

pytestmark = pytest.mark.windows


def drop_connections(port):
    """As phones do that go out of range."""
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def test_a_wheel_runs_a_night_stops_at_ctrl_c_and_its_backup_opens_on_linux(scripts, windows_site, tmp_path):
    install(ROOT, scripts)
    site = windows_site(scripts / "pushtable.exe").start()
    drop_connections(site.port)
    _, event = club_night(site)
    for path in ("/", f"/{event}", "/rules/", "/bots/guide/", "/bots/kit.zip"):
        httpx.get(site.url + path, verify=False, timeout=60).raise_for_status()
    assert "already in use" in wine.run(
        *site.command, "web", "--port", str(site.port), status=1, **site.environment
    )

    site.press_ctrl_c()
    site.wait_until_gone()
    assert "\nStopped.\n" in site.log and "Traceback" not in site.log
    Site(tmp_path / "linux").manage("restore", tmp_path / "night.zip")
