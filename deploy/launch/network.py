"""Ports, and the addresses at which people reach this machine."""

import errno
import http.client
import ipaddress
import socket

from core import lan
from deploy.launch.supervisor import LaunchError

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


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
    """Where other devices reach a server bound to `host`. The first is the one in QR codes."""
    if is_loopback(host):
        return []
    if host not in EVERY_ADDRESS:
        return [host]
    in_use = lan.adapter_in_use()
    others = [adapter for adapter in lan.adapters() if adapter != in_use and not adapter.is_virtual]
    return [adapter.address for adapter in [in_use, *others] if adapter]


def lan_settings(host: str, port: int) -> dict[str, str]:
    """What a web process bound to `host` must be told to make links for other devices."""
    if host in EVERY_ADDRESS:
        return {"PUSHTABLE_LAN_PORT": str(port)}
    return {} if is_loopback(host) else {"PUSHTABLE_LAN_URL": url_of(host, port)}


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
