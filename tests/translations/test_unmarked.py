"""No page has words that were never marked for translation, or a decimal comma where a browser reads a number.

`PUSHTABLE_FUZZ=20` makes the crawl read more pages of each kind.
"""

import os
import re
from collections import Counter
from pprint import pformat
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import Resolver404, resolve

from core.jobs import QUEUES
from engine.players import BUILT_IN
from tests.translations import busy_site, pseudo, sources

EACH_KIND = 2 * int(os.environ.get("PUSHTABLE_FUZZ", 1))
SAME_IN_EVERY_LANGUAGE = {"Pushtable", "Push", "PgUp", "PgDn", "CSV", "XLSX", "Excel", "UTC", "English"}
IDENTIFIERS = {*BUILT_IN, *map(str.capitalize, BUILT_IN), "bot", *QUEUES}
# Spanish dates have these, which are in the format and not in a catalog.
IN_DATES = {"de", "las"}
NOT_CRAWLED = (
    "/language/",
    "/api/",
    "/admin/",
    "/static/",
    "/bots/guide/",
    "/bots/kit.zip",
    "/accounts/logout/",
)
UNLINKED = ["/nowhere/", "/accounts/signup/", "/accounts/password/reset/done/", "/score-pad/", "/learn/"]
MARKED = re.compile(
    r"\{% block \w+_class %\}.*?endblock %\}"
    r"|\{% blocktranslate.*?endblocktranslate %\}|\{% comment.*?endcomment %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
    re.DOTALL,
)


def test_every_branch_of_every_template_is_marked():
    unmarked = {}
    for app in sources.APPS:
        for path in (sources.ROOT / app / "templates").rglob("*.html"):
            page = pseudo.Reading(
                MARKED.sub(" ", path.read_text("utf-8").replace("<html lang", "<html data-lang"))
            )
            if words := page.words.keys() - SAME_IN_EVERY_LANGUAGE:
                unmarked[path.name] = words
    assert not unmarked, pformat(unmarked)


def test_the_reading_finds_what_it_is_for():
    html = f'<p title="Hint">{pseudo.disguised("Take %(card)s")[:4]} now<i lang="en">guide</i><rect x="1,5">'
    page = pseudo.Reading(html)
    assert (set(page.words), page.commas) == ({"Hint", "now"}, ["rect x=1,5"])


class Crawl:
    """Follows links, and notes each fault under the first page that shows it."""

    def __init__(self):
        self.faults = {}
        self.kinds = set()

    def run(self, client, addresses):
        waiting, seen, counts = list(addresses), {}, Counter()
        for address in waiting:
            kind = kind_of(address)
            if address in seen or counts[kind] >= EACH_KIND or address.startswith(NOT_CRAWLED):
                continue
            counts[kind] += 1
            seen[address] = kind
            links = (urlsplit(urljoin(address, link)) for link in self.read(client.get(address, follow=True)))
            waiting += [link._replace(fragment="").geturl() for link in links if not link.netloc]
        self.kinds |= set(counts)
        return {kind: address for address, kind in seen.items()}.values()

    def read(self, response):
        assert response.status_code < 500
        if not response["Content-Type"].startswith("text/html"):
            return []
        assert f'<html lang="{pseudo.LANGUAGE}"' in response.text
        page = pseudo.Reading(response.text)
        address = response.request["PATH_INFO"]
        for word in page.words.keys() - SAME_IN_EVERY_LANGUAGE - IDENTIFIERS - IN_DATES - busy_site.OWN_WORDS:
            self.faults.setdefault(page.words[word], address)
        self.faults |= dict.fromkeys(page.commas, address)
        return page.links


def kind_of(address):
    """Its route. The pages of an event differ with its format, so each event's count apart."""
    try:
        found = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    is_varied = found.route.endswith(("<int:tournament_id>/", "desk/", "standings/", "<int:table_id>/"))
    return found.route, tuple(found.kwargs.values()) if is_varied else ()


@pytest.mark.slow
def test_no_kind_of_page_has_unmarked_words(api, make_user, run_jobs, settings, monkeypatch):
    pseudo.install(settings, monkeypatch)
    director, unlinked = busy_site.fill(api, make_user, run_jobs, monkeypatch)
    visitor, signed_in = (Client(headers={"Accept-Language": pseudo.LANGUAGE}) for _ in range(2))
    signed_in.force_login(director)
    crawl = Crawl()
    for address in ["/", "/accounts/login/", "/accounts/password/reset/", *UNLINKED]:
        crawl.read(visitor.get(address))
        crawl.read(visitor.post(address, follow=True))
    # A form that is sent empty shows its errors.
    for address in crawl.run(signed_in, ["/", *unlinked]):
        crawl.read(signed_in.post(address, follow=True))
    assert not crawl.faults, pformat(crawl.faults, width=160)
    assert len({kind[0] for kind in crawl.kinds if kind}) > 60
