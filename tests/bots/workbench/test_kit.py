"""The kit, as someone uses it who has only a site's address and Python."""

import ast
import json
import re
import sys
from urllib.parse import urljoin

import httpx
import pytest

from bots import limits
from bots.kit.packing import pack_kit
from bots.workbench.cli import COMMANDS
from tests.support.kit import Kit
from tests.support.server import PASSWORD, ROOT, wait_for
from tests.support.small_bots import require_sandbox


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return Kit(pack_kit("http://127.0.0.1:1"), tmp_path_factory.mktemp("Zoë's downloads"))


def follow(browser, page, words):
    address = re.search(rf'href="([^"]+)"[^>]*>\s*{words}\s*<', page.text)[1]
    return browser.get(urljoin(str(page.url), address)).raise_for_status()


def send_form(browser, page, address, **fields):
    fields["csrfmiddlewaretoken"] = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return browser.post(address, data=fields).raise_for_status()


def test_with_only_the_address_an_author_proves_a_version_better_and_sees_it_rated(start_site, tmp_path):
    require_sandbox()
    site = start_site("--workers", "1", PUSHTABLE_LADDER="on")
    with httpx.Client(base_url=site.url, follow_redirects=True, verify=False, timeout=60) as browser:
        guide = follow(browser, follow(browser, browser.get("/"), "Bots"), "Write a bot")
        kit = Kit(follow(browser, guide, "Download the kit").content, tmp_path)

        assert kit.run("newbot mine").returncode == 0
        source = (kit.folder / "mine.py").read_text()
        (kit.folder / "old.py").write_text(source.replace("Discard(min(", "Discard(max("))
        done = kit.run("match mine.py old.py --duplicate --sprt 0.5,0.9 --json --seed 1 --jobs 1")
        result = json.loads(done.stdout)
        assert result["verdict"] == "p1" and result["margin_interval"][0] > 0 and result["forfeits"] == [0, 0]

        assert f"Make one at {site.url}/account/" in kit.run("submit mine.py").stderr
        form = browser.get("/accounts/signup/")
        send_form(browser, form, "/accounts/signup/", username="newcomer", password1=PASSWORD)
        account = send_form(browser, follow(browser, guide, "Make a token"), "/account/tokens/", name="kit")
        token = re.search(r'id="token" readonly value="([^"]+)"', account.text)[1]
        done = kit.run(f"submit mine.py --token={token}")
        assert "on the ladder" in done.stdout, done.stderr

        def rated():
            rows = browser.get("/api/v1/ladder/").json()["results"]
            return next((row for row in rows if row["name"] == "mine" and row["matches"]), None)

        row = wait_for(rated, "a rating", every=0.5)
        assert row["low"] < row["rating"] < row["high"] and (site.url + row["url"]).startswith(
            done.stdout.split()[-1]
        )


def test_the_kit_holds_all_of_ours_that_it_imports_and_loads_nothing_installed(kit):
    ours = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    for path in kit.folder.rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
            else:
                continue
            for name in names:
                stem = name.replace(".", "/")
                for file in (f"{stem}.py", f"{stem}/__init__.py"):
                    is_packed = (kit.folder / file).exists() or (kit.folder / "lib" / file).exists()
                    assert is_packed or not (ROOT / file).exists(), f"{path} imports {name}"
                # The host of WebAssembly is a program of its own, started only where wasmtime is installed.
                is_optional = node not in tree.body or "wasm" in path.relative_to(kit.folder).as_posix()
                assert is_optional or name.partition(".")[0] in ours | sys.stdlib_module_names, (path, name)


def test_each_command_starts_and_a_wrong_one_lists_them(kit):
    for name in COMMANDS:
        assert kit.run(f"{name} --help").stdout.startswith(f"usage: python pushtable.py {name}")
    done = kit.run("up")
    assert done.returncode == 1 and all(name in done.stderr for name in COMMANDS)


def test_jobs_and_the_expert_work_beside_files_of_the_authors_with_our_names(kit):
    strays = [kit.folder / name for name in ("statistics.py", "bots.py", "core.py")]
    for stray in strays:
        stray.write_text("raise SystemExit('the wrong file')")
    line = "match expert random --matches 2 --jobs 2 --json --rules"
    done = kit.run(line, '{"deals": [1]}', python=[kit.python, "-S"])
    for stray in strays:
        stray.unlink()
    assert json.loads(done.stdout)["matches"] == 2, done.stderr


def test_a_bot_that_is_too_large_is_refused_before_it_is_sent(kit):
    (kit.folder / "big.wasm").write_bytes(bytes(limits.UPLOAD_BYTES + 1))
    done = kit.run("submit big.wasm --token any")
    assert (done.returncode, done.stderr) == (
        1,
        "A bot's file may be at most 10 MB, and big.wasm is 10.1 MB.\n",
    )


def test_its_docs_have_the_rules_and_link_only_to_each_other(kit):
    docs = {path.name: path.read_text(encoding="utf-8") for path in (kit.folder / "docs").iterdir()}
    linked = {name for text in docs.values() for name in re.findall(r"\]\(([\w-]+\.md)", text)}
    assert "rules.md" in linked and linked <= docs.keys()


def test_an_old_python_is_told_so(kit):
    ast.parse((kit.folder / "pushtable.py").read_text(), feature_version=(3, 4))
    pretend = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path(sys.argv[1], run_name='__main__')"
    done = kit.run("match greedy greedy", python=[kit.python, "-I", "-S", "-c", pretend])
    assert done.returncode == 1 and done.stderr.startswith("The kit needs Python 3.11 or newer")


def test_the_kit_has_the_sites_public_address_as_text(client, db, settings, tmp_path):
    settings.PUBLIC_URL = 'https://push.example/"\\'
    answer = client.get("/bots/kit.zip")
    launcher = {"__name__": "not run"}
    exec((Kit(answer.content, tmp_path).folder / "pushtable.py").read_text(), launcher)
    assert launcher["SITE"] == settings.PUBLIC_URL and "private" in answer["Cache-Control"]
