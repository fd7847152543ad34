"""The guide on the site is the manual's pages, made to work there."""

import re
import tomllib

from bots.guide.pages import IN_KIT, PAGES
from bots.guide.rendering import address_of, render_page
from tests.support.server import ROOT


def test_a_stranger_reads_each_page_and_every_link_in_it_leads_somewhere(client, db):
    texts = {address_of(name): client.get(address_of(name)).text for name in PAGES}
    for address, text in texts.items():
        article = text.partition("<article")[2].partition("</article>")[0]
        assert "<h2" in article and "&lt;!--" not in article and "<img" not in article
        for path, anchor in re.findall(r'href="(?!http)([^"#]*)#?([^"]*)"', article):
            if (path or address) in texts:
                assert not anchor or f'id="{anchor}"' in texts[path or address], (address, path, anchor)
            else:
                assert path.startswith("/") and client.get(path).status_code == 200, (address, path)
    assert client.get("/bots/guide/operators/").status_code == 404


def test_it_gives_the_kits_commands_and_the_upload_page_leads_to_it(client, db):
    words = " ".join(re.sub("<[^>]+>", "", client.get("/bots/guide/").text).split())
    assert "python pushtable.py match mine.py greedy" in words
    assert "pushtable match" not in words and "make run" not in words
    upload = client.get("/bots/new/").text
    assert 'href="/bots/guide/"' in upload and 'href="/bots/kit.zip"' in upload


def test_each_command_is_a_block_of_its_own_so_that_a_phone_can_indent_its_folds():
    commands = re.findall(r'<span class="command">(.*)\n</span>', render_page("bots").html)
    assert [re.sub("<[^>]+>", "", command) for command in commands[:2]] == [
        "python pushtable.py newbot mine",
        "python pushtable.py match mine.py greedy --matches 20",
    ]


def test_the_wheel_has_each_page():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["force-include"] == {f"docs/{name}.md": f"bots/guide/docs/{name}.md" for name in IN_KIT}
