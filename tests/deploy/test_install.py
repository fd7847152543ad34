"""Installed outside the checkout, the site runs a club night, and serves its pages with their styles and scripts."""

import re
import shutil
import site as site_module
import subprocess
import sys
from urllib.parse import urljoin

import httpx
import pytest

from tests.support import needs
from tests.support.club_night import club_night, files_left_out
from tests.support.kit import Kit
from tests.support.server import ROOT, Site

LINKS = re.compile(r'(?:href|src)="(/static/[^"]+)"|(?:from |import\()"(\.[^"]+\.js)"|url\("([^"]+)"\)')


def install(source, folder):
    """Pushtable alone goes into a new environment. Its dependencies are lent by this one, without the checkout."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    python = folder / "bin" / "python"
    [packages] = folder.glob("lib/*/site-packages")
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-build-isolation",
            "--ignore-installed",
            "--prefix",
            folder,
            source,
        ],
        check=True,
    )
    (packages / "lent.pth").write_text("\n".join(site_module.getsitepackages()))
    return [python, folder / "bin" / "pushtable"]


@pytest.mark.parametrize("way", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_runs_a_night_and_serves_its_pages(way, tmp_path):
    if way == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT],
            check=True,
            capture_output=True,
        )
        source = next(tmp_path.glob("*.whl"))
    elif shutil.which("git") and (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        needs.missing("git, or this copy's history,")
    site = Site(tmp_path, PYTHONPATH="")
    site.command = install(source, tmp_path / "venv")
    site.folder = tmp_path
    assert files_left_out(next(tmp_path.glob("venv/lib/*/site-packages"))) == []
    try:
        site.start()
        assert str(tmp_path) in site.python("import engine; print(engine.__file__)")
        token, event = club_night(site)
        table = (
            site.client(token).post("tables/", json={"seats": ["ann", *["bot:hard"] * 3], "pace": 0}).json()
        )
        paths = ("/", "/rules/", "/ladder/", "/bots/guide/", "/api/v1/docs/", f"/{event}", table["url"])
        waiting = [f"{site.url}{path}" for path in paths]
        seen = set()
        with httpx.Client(verify=False) as browser:
            while waiting:
                if (address := waiting.pop()) not in seen:
                    seen.add(address)
                    text = browser.get(address).raise_for_status().text
                    waiting += [
                        urljoin(address, "".join(link))
                        for link in LINKS.findall(text)
                        if "sidecar" not in address
                    ]
            kit = Kit(browser.get(f"{site.url}/bots/kit.zip").content, tmp_path)
        assert len(seen) > 50
        assert "expert against" in kit.run("match expert random --matches 1").stdout
        assert "expert against" in site.manage("match", "expert", "random", "--matches", "1")
    finally:
        site.stop()
