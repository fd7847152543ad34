"""Which of a laptop's addresses its QR codes and links use.

Adapters are looked up as they are needed, since a laptop may join the hall's network after the site has started.
The choice is a file and not a row: it belongs to this machine, and must not travel with a backup.
"""

import secrets
from pathlib import Path

from cachetools.func import ttl_cache
from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.system.adapters import Adapter, find_adapters
from core.system.files import replace_file

# Windows takes a while to list them, and a page of score sheets has many links.
FRESH_SECONDS = 5


@ttl_cache(maxsize=1, ttl=FRESH_SECONDS)
def adapters() -> list[Adapter]:
    """The connected adapters, likeliest first."""
    return find_adapters()


def adapter_in_use() -> Adapter | None:
    """The chosen one while it is connected, even at a new address, and otherwise the likeliest."""
    address, name = _chosen()
    return min(adapters(), key=lambda one: (one.name != name, one.address != address), default=None)


def lan_url() -> str:
    """Where phones reach this machine, or nothing if they cannot."""
    if settings.LAN_URL or not settings.LAN_PORT:
        return str(settings.LAN_URL)
    adapter = adapter_in_use()
    return f"http://{adapter.address}:{settings.LAN_PORT}" if adapter else ""


def choices() -> list[Adapter]:
    """What there is to choose from. Nothing if the operator has named an address, or there is only one."""
    is_open = settings.LAN_PORT and not settings.LAN_URL and not settings.PUBLIC_URL
    return adapters() if is_open and len(adapters()) > 1 else []


def choose(address: str) -> None:
    """Use this address from now on."""
    adapter = next((one for one in choices() if one.address == address), None)
    if adapter is None:
        raise Refusal(_("That is not one of this computer's addresses now. Choose again."))
    draft = _file().with_suffix(f".{secrets.token_hex(4)}")
    draft.write_text(f"{adapter.address} {adapter.name}", encoding="utf-8")
    replace_file(draft, _file())


def _file() -> Path:
    return Path(settings.DATA_DIR, "lan-address")


def _chosen() -> tuple[str, str]:
    try:
        address, _space, name = _file().read_text(encoding="utf-8", errors="replace").partition(" ")
    except OSError:
        return "", ""
    return address, name
