"""What only the pages can do."""

import re

import httpx

from tests.support.server import PASSWORD


def _submit(site, address, fill):
    with httpx.Client(base_url=site.url, verify=False) as browser:
        page = browser.get(address).raise_for_status().text
        form = {**fill(page), "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        answer = browser.post(address, data=form)
        assert answer.status_code == 302, answer.text
        return {name: browser.cookies[name] for name in ("sessionid", "csrftoken") if name in browser.cookies}


def sign_in(site, name):
    """Gives the cookies of a browser that has signed in."""
    return _submit(site, "/accounts/login/", lambda page: {"login": name, "password": PASSWORD})


def write_on_sheet(site, address, act, card=(), **fields):
    """Uses a table's score sheet, from a phone that has not been seen before."""

    def fill(page):
        scores = {f"d{deal}t{team}": card[deal][team] for deal in range(len(card)) for team in (0, 1)}
        version = re.search(r'name="version" value="(\d+)"', page)[1]
        return {**scores, **fields, "act": act, "version": version}

    _submit(site, address, fill)
