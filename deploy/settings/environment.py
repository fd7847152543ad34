"""Where the site keeps its state, and which of its two modes it runs in."""

import os
import secrets
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir

env = environ.Env()

DATA_DIR = Path(env.str("PUSHTABLE_DATA", "") or user_data_dir("pushtable")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = env.str("REDIS_URL", "")
CLUSTER = bool(DATABASE_URL or REDIS_URL)

PUBLIC_URL: str = env.str("PUSHTABLE_URL", "").rstrip("/")
LAN_URL: str = env.str("PUSHTABLE_LAN_URL", "").rstrip("/")
LADDER: bool = env.bool("PUSHTABLE_LADDER", True)
JSON_LOGS: bool = env.bool("PUSHTABLE_JSON_LOGS", CLUSTER)
DEBUG = False


def _kept_secret_key() -> str:
    path = DATA_DIR / "secret-key"
    if not path.exists():
        draft = path.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        try:
            # Unlike a rename, a link fails if another first command got there before us.
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()


SECRET_KEY: str = env.str("SECRET_KEY", "")
if not SECRET_KEY:
    if CLUSTER:
        raise ImproperlyConfigured("Cluster mode needs one SECRET_KEY, shared by every process.")
    SECRET_KEY = _kept_secret_key()
