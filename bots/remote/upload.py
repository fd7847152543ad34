"""Sends a bot to a site and waits for the verdict of its checking match."""

import io
import math
import time
import zipfile
from pathlib import Path
from typing import Any

from bots.limits import ENTRY_NAMES, UPLOAD_BYTES

from .site import Form, Site, SiteError

POLL_SECONDS = 0.5
# Far above any site's own limit: this only stops us reading a whole disk that was named by mistake.
MOST_BYTES = 256 << 20
MOST_FILES = 10_000


def send(site: Site, name: str, source: Path) -> dict[str, Any]:
    """Upload a file or a folder under `name`, and give the bot as the site describes it."""
    return site.request("POST", "bots/", form={"name": name, "source": _fit_to_send(source)})


def _fit_to_send(source: Path) -> tuple[str, bytes]:
    """A site hangs up on a file far over its limit, and its reason is then lost."""
    filename, content = as_one_file(source)
    if len(content) > UPLOAD_BYTES:
        size = f"{math.ceil(10 * len(content) / 2**20) / 10} MB{' when zipped' if source.is_dir() else ''}"
        raise SiteError(f"A bot's file may be at most {UPLOAD_BYTES >> 20} MB, and {source} is {size}.")
    return filename, content


def as_one_file(source: Path) -> tuple[str, bytes]:
    """The name and content of the file that is sent for `source`."""
    return ("bot.zip", zip_folder(source)) if source.is_dir() else (source.name, _read([source])[0])


def name_of(source: Path) -> str:
    """What a bot is called unless its author says: as its file is, or for bot.py as its folder is."""
    if source.is_dir():
        return source.name
    return source.parent.name if source.name in ENTRY_NAMES else source.stem


def send_to_event(site: Site, event: int, name: str, source: Path, share_source: bool) -> dict[str, Any]:
    """Upload a file or a folder to a competition, and give the submission. An empty `name` is left to the site."""
    form: Form = {"source": _fit_to_send(source), "share_source": str(share_source).lower()}
    return site.request(
        "POST", f"tournaments/{event}/submissions/", form={**form, "name": name} if name else form
    )


def await_verdict(site: Site, bot: dict[str, Any], seconds: float, route: str = "bots/") -> dict[str, Any]:
    """The bot, or the submission under `route`, once it has been checked, or as it is after `seconds`."""
    give_up = time.monotonic() + seconds
    while bot["status"] == "checking" and time.monotonic() < give_up:
        time.sleep(POLL_SECONDS)
        bot = site.request("GET", f"{route}{bot['id']}/")
    return bot


def zip_folder(folder: Path) -> bytes:
    """The folder as a .zip. Hidden files, caches and virtual environments stay behind."""
    paths = _files_in(folder)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in zip(paths, _read(paths), strict=True):
            archive.writestr(path.relative_to(folder).as_posix(), content)
    return packed.getvalue()


def _files_in(folder: Path) -> list[Path]:
    found: list[Path] = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__" or (path / "pyvenv.cfg").exists():
            continue
        if path.is_symlink():
            raise SiteError(f"{path} is a link. Put a copy of the file there instead.")
        found += _files_in(path) if path.is_dir() else [path]
        if len(found) > MOST_FILES:
            raise SiteError(f"{folder} holds more than {MOST_FILES:,} files. Is it the bot's folder?")
    return found


def _read(paths: list[Path]) -> list[bytes]:
    for path in paths:
        if not path.is_file():
            raise SiteError(f"There is no file {path}.")
    if sum(path.stat().st_size for path in paths) > MOST_BYTES:
        raise SiteError(f"That is more than {MOST_BYTES >> 20} MB, too much for a bot.")
    return [path.read_bytes() for path in paths]
