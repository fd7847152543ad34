"""From an upload to a place on the leaderboard and a replay."""

import os
import shlex
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from bots import limits
from tests.support.browser import assert_accessible, sign_in
from tests.support.server import ROOT
from tests.support.small_bots import require_sandbox


def upload(page, source):
    page.set_input_files("[name=source]", {"name": "bot.py", "mimeType": "text/plain", "buffer": source})
    page.get_by_role("button", name="Upload", exact=True).click()


@pytest.mark.slow
def test_write_upload_and_improve_a_bot(start_site, new_page, tmp_path):
    require_sandbox()
    site, page = start_site("--workers", "1", PUSHTABLE_LADDER="on"), new_page(phone=True)
    token = site.add_user("author")
    sign_in(page, site, "author")
    page.get_by_role("link", name="Upload a bot").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the starter").click()
    starter = download.value.path().read_bytes()
    page.fill("[name=name]", "Ünal <b>")
    upload(page, b"#" * (limits.UPLOAD_BYTES + 1))
    assert "at most 10 MB" in page.locator("[name=source]").evaluate("field => field.validationMessage")
    upload(page, starter.replace(b"assert view.upcard", b"1 / 0"))
    expect(page.locator(".notice.error pre")).to_contain_text("ZeroDivisionError")
    assert_accessible(page)

    page.get_by_role("link", name="Upload a new version").click()
    upload(page, starter)
    expect(page.get_by_text("Rated matches", exact=True)).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Bot ladder").click()
    expect(
        page.locator("tr", has=page.locator(".interval")).get_by_role("link", name="Ünal <b>")
    ).to_be_attached()
    assert_accessible(page)
    bot = page.get_by_role("link", name="Ünal <b>", exact=True).get_attribute("href")
    page.goto(site.url + bot)
    page.get_by_role("link", name="Upload a new version").click()
    upload(page, starter + b"# improved")
    page.select_option("[name=opponent]", "Ünal <b>@2")
    page.fill("[name=matches]", "2")
    page.press("[name=matches]", "Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ünal <b>@3 against Ünal <b>@2")
    expect(page.get_by_role("status")).to_contain_text("2 of 2 matches")
    page.get_by_role("link", name="Replay").first.click()
    expect(page.locator(".seat-hand")).to_have_count(4)

    log = page.get_by_role("complementary", name="Your bot's log")
    for _ in range(3):
        log.get_by_role("button", name="Later").click()
    at = log.locator("[aria-current]").get_attribute("data-at")
    assert f"#at={at}&" in page.url
    assert_accessible(page)
    (tmp_path / "bot.py").write_bytes(starter)
    command = shlex.split(page.input_value("#trace-command"))
    assert command[:2] == ["python", "pushtable.py"] and at in command
    rerun = subprocess.run(
        [sys.executable, ROOT / "manage.py", *command[2:]],
        cwd=tmp_path,
        env={**os.environ, **site.environment, "PUSHTABLE_TOKEN": token, "NO_PROXY": "127.0.0.1"},
        input="continue\n" * 20,
        capture_output=True,
        text=True,
    )
    assert "(Pdb)" in rerun.stderr and "It chose as it did on the site." in rerun.stdout, rerun

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    page.goto(f"{site.url}/ladder/")
    page.get_by_role("link", name="Open a record of your own").click()
    page.set_input_files("[name=file]", download.value.path())
    page.get_by_role("button", name="Show the replay").click()
    expect(page.locator(".seat-hand")).to_have_count(4)

    page.goto(site.url + bot)
    page.get_by_role("button", name="Play against it").click()
    expect(page.locator("#table-felt")).to_contain_text("Ünal <b>@3")
