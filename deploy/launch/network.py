"""Ports, and the addresses at which people reach this machine."""

import errno
import http.client
import ipaddress
import socket

import psutil

from deploy.launch.supervisor import LaunchError

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Container bridges and VPNs have addresses too, but no phone in the hall can reach them.
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


def url_of(host: str, port: int) -> str:
    """The plain HTTP address of a host and port."""
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_address(host: str) -> str:
    """Where this machine itself reaches a server bound to `host`."""
    return EVERY_ADDRESS.get(host, host)


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach `host`."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lan_addresses(host: str) -> list[str]:
    """Where other devices reach a server bound to `host`, likeliest first."""
    if is_loopback(host):
        return []
    if host not in EVERY_ADDRESS:
        return [host]
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in running and entry.family == socket.AF_INET and not is_loopback(entry.address):
                virtual = name.startswith(VIRTUAL_INTERFACES)
                link_local = ipaddress.ip_address(entry.address).is_link_local
                found.append((virtual, link_local, not entry.address.startswith("192.168."), entry.address))
    return [address for *_, address in sorted(found)]


def require_free_port(host: str, port: int) -> None:
    """Raises LaunchError, with advice, if a server could not listen there."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        elif number == errno.EACCES:
            message = f"You may not use port {port}. Choose one above 1023 with --port."
        else:
            message = f"{host!r} is not an address of this machine. Use --host alone to serve on all of them."
        raise LaunchError(message) from None


def free_port() -> int:
    """A loopback port that nothing is using just now."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_healthy(host: str, port: int) -> bool:
    """Whether a web process answers there."""
    # Not urllib, which would send the request to whatever proxy the environment names.
    connection = http.client.HTTPConnection(host, port, timeout=5)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
