"""This machine's network adapters, and which of them a phone in the hall is likeliest to reach."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from typing import Any

import psutil

# VPNs, containers and virtual machines have addresses too, which no phone in the hall can reach.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|docker|ipsec|lx[cd]|podman|ppp|tap|tun|utun|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|bluetooth|hamachi|nordlynx|tailscale|virtualbox|vmware|vpn|warp|wireguard|zerotier",
    re.IGNORECASE,
)
# Windows calls many of them just "Ethernet 2". These are VirtualBox, VMware, TAP, Cisco, Fortinet and GlobalProtect.
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:ff", "00:05:9a", "00:09:0f", "02:50:41")
WIRELESS_NAME = re.compile(r"wl|wi-?fi", re.IGNORECASE)


@dataclass(frozen=True)
class Adapter:
    """One IPv4 address of this machine, with the system's name for its adapter."""

    name: str
    address: str
    is_virtual: bool


def find_adapters() -> list[Adapter]:
    """Those that are connected, likeliest first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        Adapter(name, entry.address, _is_virtual(name, entries))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET and not entry.address.startswith("127.")
    ]
    return sorted(found, key=_unlikeliness)


def _is_virtual(name: str, entries: list[Any]) -> bool:
    hardware = [
        entry.address.lower().replace("-", ":") for entry in entries if entry.family == psutil.AF_LINK
    ]
    # A tunnel has no hardware address.
    return bool(VIRTUAL_NAME.search(name)) or not hardware or hardware[0].startswith(VIRTUAL_HARDWARE)


def _unlikeliness(adapter: Adapter) -> tuple[object, ...]:
    return (
        adapter.is_virtual,
        ipaddress.ip_address(adapter.address).is_link_local,  # no router gave it an address
        not WIRELESS_NAME.match(adapter.name),
        not adapter.address.startswith("192.168."),
        adapter.address,
    )
