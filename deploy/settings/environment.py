"""Where the site keeps its state, and which of its two modes it runs in."""

import os
import secrets
import sys
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from core.system.files import file_lock, publish_once, replace_file, usual_data_folder
from deploy.settings.redis_tls import with_certificate_checks
from deploy.settings.server import require_its_settings

env = environ.Env()


def url_setting(name: str, example: str, *other_schemes: str) -> str:
    """The variable, if it is empty or a URL of the example's kind. The refusal leaves it out: it may hold a password."""
    value: str = env.str(name, "").strip()
    try:
        url = urlsplit(value)
        _ = url.port  # a slash or a # in a password shows up here
        sound = url.scheme in (urlsplit(example).scheme, *other_schemes) and "://" in value
    except ValueError:
        sound = False
    if value and not sound:
        hint = " Percent-encode any sign in the password." if "@" in value else ""
        raise ImproperlyConfigured(f"{name} must look like {example}.{hint}")
    return value


def _site_address(name: str) -> str:
    url = urlsplit(url_setting(name, "https://push.example.org", "http"))
    if url.scheme and (not url.hostname or url.path.strip("/") or url.query or url.fragment):
        raise ImproperlyConfigured(f"{name} must name a host and no path: the site is served from the root.")
    return f"{url.scheme}://{url.netloc.lower()}" if url.scheme else ""


def switch(name: str, default: bool) -> bool:
    """A variable that is on or off."""
    word = env.str(name, "").strip().lower()
    if word and word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {word!r}.")
    return word in ("on", "true", "yes", "1") if word else default


require_its_settings()
DATA_DIR = Path(env.str("PUSHTABLE_DATA", "") or usual_data_folder()).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DATABASE_URL = url_setting(
    "DATABASE_URL", "postgres://user:password@host/name", "postgresql", "psql", "pgsql"
)
REDIS_URL = with_certificate_checks(url_setting("REDIS_URL", "redis://host:6379/0", "rediss"))
CLUSTER = bool(DATABASE_URL or REDIS_URL)

PUBLIC_URL = _site_address("PUSHTABLE_URL")
LAN_URL = _site_address("PUSHTABLE_LAN_URL")
# Set by `up` when it serves on every address of the machine, so that core.lan picks one.
LAN_PORT = env.int("PUSHTABLE_LAN_PORT", 0)
LADDER = switch("PUSHTABLE_LADDER", True)
AUTOMATIC_BACKUPS = switch("PUSHTABLE_BACKUPS", True)
JSON_LOGS = switch("PUSHTABLE_JSON_LOGS", CLUSTER)
DEBUG = False


def _key_in(path: Path) -> str:
    """Empty if there is none. A power cut can leave a file of no bytes, of zeros, or of another file's."""
    try:
        key = path.read_text(encoding="utf-8").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
    return "" if "\0" in key else key


def _set_aside(path: Path) -> None:
    """It is not deleted, since it may be a good key that was saved as UTF-16, as PowerShell does."""
    aside = path.with_name(f"{path.name}.unreadable")
    replace_file(path, aside)
    note = f"{path} held no key in UTF-8, so it is now {aside.name} and a new one is made."
    print(note, "People must sign in again.", file=sys.stderr)


def _kept_secret_key() -> str:
    path = DATA_DIR / "secret-key"
    if not _key_in(path):
        # The lock is so that none moves the key that another has just made.
        with file_lock(DATA_DIR / "secret-key.lock"):
            if path.exists() and not _key_in(path):
                _set_aside(path)
        publish_once(path, secrets.token_urlsafe(50).encode())
    return _key_in(path)


# Not through `env`, which would take a key that starts with $ for the name of another variable.
SECRET_KEY = os.environ.get("SECRET_KEY", "")
if not SECRET_KEY:
    if CLUSTER:
        raise ImproperlyConfigured("Cluster mode needs one SECRET_KEY, shared by every process.")
    SECRET_KEY = _kept_secret_key()
