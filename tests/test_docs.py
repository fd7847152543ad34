"""The docs' examples run, and their links lead somewhere, and the buttons that they name exist."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from tests.support.server import ROOT, site_environment
from tests.support.small_bots import require_sandbox

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEED_NO_SITE = {"api-events.md", "engine.md", "learning.md", "search.md"}
BLOCK = re.compile(r"^```(python|sh)(?: (\S+))?\n(.*?)^```", re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, start_site):
    """In order, in one folder. A block with a file's name is written there, and blocks marked `console` are not run."""
    environment = site_environment(tmp_path / "data")
    if page.name not in NEED_NO_SITE:
        site = start_site()
        environment = {
            **site.environment,
            "PUSHTABLE_SITE": site.url,
            "PUSHTABLE_TOKEN": site.add_user("ann"),
            "NO_PROXY": "127.0.0.1",
        }
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for language, name, code in BLOCK.findall(page.read_text()):
        if name:
            (tmp_path / name).write_text(code)
            continue
        if "submit" in code:
            require_sandbox()
        command = [sys.executable, "-c", code] if language == "python" else ["sh", "-ec", code]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0 and "forfeits" not in done.stderr, code + done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", PAGES[0].read_text()))
    assert linked == {page.name for page in PAGES[1:]}


def test_the_pictures_that_are_shown_are_those_that_are_kept():
    shown = {
        page.parent / path
        for page in PAGES
        for path in re.findall(r'[("]([\w/-]+\.png)[)"]', page.read_text())
    }
    assert shown == set((ROOT / "docs/pictures").iterdir())


def test_words_in_bold_are_on_the_site():
    """Bold is for what a reader should look for on the screen. Whole sentences and the rules' terms are let through."""
    on_the_site = set()
    for path in (ROOT / "deploy/locale/es/LC_MESSAGES").glob("*.po"):
        with path.open("rb") as file:
            on_the_site |= {message.id.lower() for message in read_po(file) if not message.pluralizable}
    named = {
        (page.name, " ".join(words.split()))
        for page in PAGES
        for words in re.findall(r"\*\*([^*]+)\*\*", page.read_text())
        if words[0].isupper() and words[-1] not in ".:"
    }
    assert len(named) > 50
    assert sorted((page, words) for page, words in named if words.lower() not in on_the_site) == []
