"""Which pages of docs/ make the guide, and where they are."""

import re
from pathlib import Path

from bots.workbench.cli import COMMANDS

# Each page's file, and its tab.
PAGES = {
    "bots": "Writing a bot",
    "uploads": "NumPy and WebAssembly",
    "engine": "The engine",
    "debugging": "Why it lost",
    "search": "Searching",
    "learning": "Learning",
    "ladder": "The ladder",
    "competitions": "Competitions",
}
FIRST = "bots"
# The site has a page of its own for the rules. pyproject.toml lists these too, to put them in the wheel.
IN_KIT = [*PAGES, "rules"]

_HERE = Path(__file__).resolve().parent
_IN_WHEEL = _HERE / "docs"
_IN_CHECKOUT = _HERE.parents[1] / "docs"
_KIT_COMMAND = re.compile(rf"\bpushtable (?=(?:{'|'.join(COMMANDS)})\b)")
_FOR_INSTALLED = re.compile(r"<!-- installed -->.*?<!-- /installed -->\n?", re.DOTALL)


def for_the_kit(name: str) -> str:
    """A page's Markdown, for a reader who has the kit: its commands, and no passage marked `installed`."""
    folder = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT
    text = (folder / f"{name}.md").read_text(encoding="utf-8")
    return _KIT_COMMAND.sub("python pushtable.py ", _FOR_INSTALLED.sub("", text))
