"""Which of a laptop's addresses goes in its QR codes. Only the system's list of adapters is made up."""

import json
import socket
from types import SimpleNamespace

import psutil
import pytest

from core import lan
from deploy.launch import network
from tests.support.phones import attribute, regions_of

CARD = "3C-22-FB-01-02-03"
WIFI, CABLE = ("Wi-Fi", "10.0.0.7", CARD), ("Ethernet", "192.168.1.5", CARD)
HERE = {"HTTP_HOST": "localhost"}


@pytest.fixture
def connect(monkeypatch, settings, tmp_path):
    """Gives the machine these adapters, as under `up --host`. One named "Unplugged" is down."""
    settings.LAN_PORT, settings.DATA_DIR, settings.ALLOWED_HOSTS = 8000, tmp_path, ["*"]

    def to(*adapters):
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            + [SimpleNamespace(family=psutil.AF_LINK, address=hardware)] * bool(hardware)
            for name, address, hardware in [("lo", "127.0.0.1", ""), *adapters]
        }
        states = {name: SimpleNamespace(isup=name != "Unplugged") for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        lan.adapters.cache_clear()

    yield to
    lan.adapters.cache_clear()


@pytest.fixture
def desk(night, client, director):
    client.force_login(director)
    return f"/tournaments/{night.open('swiss', 2).id}/desk/"


@pytest.mark.parametrize(
    "other",
    [
        ("vEthernet (WSL)", "192.168.80.1", "00-15-5D-01-02-03"),
        ("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0C"),
        ("VMware Network Adapter VMnet8", "192.168.10.1", CARD),
        ("OpenVPN Data Channel Offload", "192.168.255.6", CARD),
        ("Office", "192.168.9.2", ""),
        ("utun4", "192.168.9.2", ""),
        ("bridge100", "192.168.64.1", CARD),
        ("docker0", "172.17.0.1", CARD),
        ("wlan1", "169.254.3.4", CARD),
        ("Unplugged", "192.168.0.2", CARD),
    ],
    ids=lambda adapter: adapter[0],
)
def test_the_default_avoids_what_phones_cannot_reach(connect, other):
    connect(other, ("eth0", "172.20.10.2", CARD))
    assert lan.lan_url() == "http://172.20.10.2:8000"


def test_a_choice_changes_the_links_and_outlasts_a_new_address_and_an_absence(connect, client, desk):
    connect(CABLE, WIFI)
    assert "QR code for http://10.0.0.7:8000/" in client.get(desk, **HERE).text
    page = client.post(f"{desk}address/", {"address": "192.168.1.5"}, follow=True, **HERE).text
    assert "QR code for http://192.168.1.5:8000/" in page and "print them again" in page
    assert network.lan_addresses("0.0.0.0") == ["192.168.1.5", "10.0.0.7"]
    connect(WIFI)
    assert lan.lan_url() == "http://10.0.0.7:8000"
    connect(WIFI, ("Ethernet", "192.168.1.99", CARD))
    assert lan.lan_url() == "http://192.168.1.99:8000"


def test_an_open_projector_is_told_to_draw_its_code_again(connect, client, desk):
    connect(WIFI, CABLE)
    projector = desk.replace("desk", "projector")
    before = client.get(projector, **HERE).text
    client.post(f"{desk}address/", {"address": "192.168.1.5"}, **HERE)
    after = client.get(projector, **HERE).text
    digests = [json.loads(attribute(page, "data-live-has"))["ProjectorView"] for page in (before, after)]
    assert digests[0] != digests[1] and "192.168.1.5" in regions_of(after)["projected-code"]


def test_it_is_offered_only_where_there_is_a_choice(connect, client, desk, settings):
    def is_offered(**sender):
        return "Use this address" in client.get(desk, **{**HERE, **sender}).text

    connect()
    assert "on no network" in client.get(desk, **HERE).text
    connect(WIFI)
    assert not is_offered()
    connect(WIFI, CABLE)
    assert is_offered() and not is_offered(REMOTE_ADDR="10.0.0.9")
    settings.LAN_URL = "http://laptop.local:8000"
    assert not is_offered() and lan.lan_url() == settings.LAN_URL


def test_only_a_director_at_the_laptop_chooses_and_only_one_of_its_addresses(
    connect, client, desk, make_user
):
    def choose(address, **sender):
        return client.post(f"{desk}address/", {"address": address}, follow=True, **{**HERE, **sender})

    connect(WIFI, CABLE)
    assert "not one of this computer" in choose("example.org").text
    assert choose("192.168.1.5", REMOTE_ADDR="10.0.0.9").status_code == 403
    client.force_login(make_user("ann"))
    assert choose("192.168.1.5").status_code == 403
    assert lan.lan_url() == "http://10.0.0.7:8000"


@pytest.mark.parametrize("content", [b"", b"\xff\0 \xfe"])
def test_a_damaged_choice_is_no_choice(connect, tmp_path, content):
    connect(WIFI, CABLE)
    (tmp_path / "lan-address").write_bytes(content)
    assert lan.lan_url() == "http://10.0.0.7:8000"


def test_up_tells_its_processes_where_it_serves():
    assert network.lan_settings("0.0.0.0", 9000) == {"PUSHTABLE_LAN_PORT": "9000"}
    assert network.lan_settings("10.0.0.7", 9000) == {"PUSHTABLE_LAN_URL": "http://10.0.0.7:9000"}
    assert network.lan_settings("127.0.0.1", 9000) == {}
