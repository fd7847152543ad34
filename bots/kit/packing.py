"""Zips the kit from the code that this site runs, so that the two cannot differ."""

import functools
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bots.guide import pages
from bots.workbench.newbot import starter_source

HERE = Path(__file__).resolve().parent
CODE = HERE.parents[1]
FOLDER = "pushtable-kit"
PROGRAM = "python pushtable.py"
# All that the workbench imports, besides the engine. None of it may need more than the standard library.
LIBRARY = [
    "bots/__init__.py",
    "bots/duel",
    "bots/limits.py",
    "bots/remote",
    "bots/runner",
    "bots/sandbox",
    "bots/starter.c",
    "bots/starter.py",
    "bots/uploads.py",
    "bots/workbench",
    "core/__init__.py",
    "core/arguments.py",
    "core/system",
]
# The bridge is for `connect`, which needs websockets. The adapters are for the site, and need psutil.
LEFT_OUT = {"__pycache__", "adapters.py", "bridge.py"}
PAGE_LINK = re.compile(r"\[(?P<words>[^][]+)\]\((?P<page>[\w-]+)\.md[^)]*\)")


def pack_kit(site: str) -> bytes:
    """The kit as a zip, for the site at this address."""
    packed = io.BytesIO(_common_part())
    launcher = (HERE / "launcher.py").read_text(encoding="utf-8")
    readme = (HERE / "README.txt").read_text(encoding="utf-8")
    with zipfile.ZipFile(packed, "a") as archive:
        _add(archive, "pushtable.py", launcher.replace('"THIS_SITE"', ascii(site)).encode())
        _add(archive, "README.txt", readme.replace("THIS_SITE", site).encode())
    return packed.getvalue()


@functools.cache
def _common_part() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        _add(archive, "starter.py", starter_source(PROGRAM, "starter.py").encode())
        for prefix, sources in [("", ["engine"]), ("lib/", LIBRARY)]:
            for path in _files_of(sources):
                _add(archive, prefix + path.relative_to(CODE).as_posix(), path.read_bytes())
        for name in pages.IN_KIT:
            _add(archive, f"docs/{name}.md", _without_dead_links(pages.for_the_kit(name)).encode())
    return packed.getvalue()


def _without_dead_links(text: str) -> str:
    """A link to a page that the kit lacks leaves only its words."""
    return PAGE_LINK.sub(lambda link: link[0] if link["page"] in pages.IN_KIT else link["words"], text)


def _files_of(sources: list[str]) -> Iterator[Path]:
    for source in sources:
        top = CODE / source
        for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
            parts = path.relative_to(CODE).parts
            if path.is_file() and not any(part in LEFT_OUT or part.startswith(".") for part in parts):
                yield path


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    archive.writestr(f"{FOLDER}/{name}", content, zipfile.ZIP_DEFLATED)
