"""Phones without a browser: each does on the network just what live.js and wall.js do, here or against 1.0."""

import asyncio
import base64
import contextlib
import gzip
import html
import json
import re
import threading
import time
from urllib.parse import urlencode

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

FETCH_GAP = 0.7


def make_sessions(site, names):
    """Signs these accounts in, making those that are new. Gives the session key of each."""
    code = f"""
from django.test import Client
from accounts.models import User
for name in {list(names)!r}:
    client = Client()
    client.force_login(User.objects.get_or_create(username=name)[0])
    print(client.cookies["sessionid"].value)
"""
    return site.python(code).split()


def attribute(page, name):
    found = re.search(rf'{name}="([^"]*)"', page)
    return html.unescape(found[1]) if found else None


def regions_of(page):
    """The HTML of each live region, by id, without CSRF tokens or spare white space."""
    page = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page)
    regions = {}
    for start in re.finditer(r'<(\w+)\s+id="([\w-]+)"[^>]*\sdata-live[\s>]', page):
        depth = 0
        for tag in re.compile(rf"<(/?){start[1]}\b").finditer(page, start.start()):
            depth += -1 if tag[1] else 1
            if not depth:
                regions[start[2]] = " ".join(page[start.start() : tag.start()].split())
                break
    return regions


class Phone:
    """One open page. `heard` is every message that came, and `fetches` counts the times that it fetched itself."""

    def __init__(self, url, path, session=None, unpacks=True, language="en"):
        self.url = url
        self.path = path
        self.unpacks = unpacks
        self.cookie = {"Cookie": f"sessionid={session}"} if session else {}
        headers = {**self.cookie, "Accept-Language": language}
        self.client = httpx.AsyncClient(base_url=url, headers=headers, timeout=120, verify=False)
        self.regions = {}
        self.has = {}
        self.pushed = set()
        self.heard = []
        self.fetches = 0
        self.wire_bytes = 0
        self.changed_at = 0
        self.close_code = None
        self.tables = {}
        self.listener = None
        self.fetcher = None
        self.stale = False

    @property
    def text(self):
        return " ".join(self.regions.values())

    @property
    def busy(self):
        return bool(self.fetcher and not self.fetcher.done())

    async def open(self):
        page = await self._fetch()
        self.pushed = set(self.has) & set(self.regions)
        self.socket_path = attribute(page, "data-live-socket")
        await self.connect()

    async def connect(self):
        address = self.socket_path
        if self.has:
            query = [("has", f"{id}:{digest}") for id, digest in self.has.items()]
            address += "&" + urlencode(query + [("gzip", "")] * self.unpacks)
        else:
            self._refresh()
        self.socket = await self._socket_to(address)
        greeted = asyncio.Event()
        self.listener = asyncio.create_task(self._listen(greeted))
        if self.has:
            await greeted.wait()

    async def disconnect(self):
        await self.socket.close()
        await self.listener

    async def close(self):
        await self.disconnect()
        tasks = [*self.tables.values(), *filter(None, [self.fetcher])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.client.aclose()

    async def is_current(self):
        """True if it shows what opening the page afresh would."""
        return regions_of((await self.client.get(self.path)).text) == self.regions

    def _socket_to(self, address):
        url = self.url.replace("http", "ws", 1) + address
        options = {"proxy": None, "ping_interval": None, "open_timeout": 120}
        return connect(url, origin=self.url, additional_headers=self.cookie, **options)

    async def _listen(self, greeted):
        with contextlib.suppress(ConnectionClosed):
            async for text in self.socket:
                self.wire_bytes += len(text.encode())
                message = json.loads(text)
                if message["type"] == "current":
                    greeted.set()
                else:
                    self._hear(message)
        self.close_code = self.socket.close_code
        greeted.set()

    def _hear(self, message):
        self.heard.append(message)
        if "gzip" in message:
            message["html"] = gzip.decompress(base64.b64decode(message["gzip"])).decode()
        if "html" in message:
            self.pushed.add(message["id"])
            self.has[message["id"]] = message["digest"]
            self._show(regions_of(message["html"]))
        else:
            self.pushed.discard(message.get("id"))
            self._refresh()

    def _refresh(self):
        self.stale = True
        if not self.busy:
            self.fetcher = asyncio.create_task(self._fetch_while_stale())

    async def _fetch_while_stale(self):
        while self.stale:
            self.stale = False
            self.fetches += 1
            await self._fetch({"X-Live-Refresh": "1"})
            await asyncio.sleep(FETCH_GAP)

    async def _fetch(self, headers=None):
        answer = await self.client.get(self.path, headers=headers)
        assert answer.status_code == 200, answer.status_code
        self.wire_bytes += answer.num_bytes_downloaded
        has = json.loads(attribute(answer.text, "data-live-has") or "{}")
        self.has |= {id: digest for id, digest in has.items() if id not in self.pushed}
        self._show({id: text for id, text in regions_of(answer.text).items() if id not in self.pushed})
        return answer.text

    def _show(self, regions):
        if any(self.regions.get(id) != text for id, text in regions.items()):
            self.changed_at = time.monotonic()
        self.regions = {**self.regions, **regions}
        shown = set(re.findall(r'data-table="(\d+)" data-key="([^"]*)"', self.regions.get("wall", "")))
        for table in self.tables.keys() - shown:
            self.tables.pop(table).cancel()
        for table in shown - self.tables.keys():
            self.tables[table] = asyncio.create_task(self._watch(*table))

    async def _watch(self, table, key):
        socket = await self._socket_to(f"/ws/tables/{table}/?key={key}")
        try:
            async for _ in socket:
                pass
        finally:
            await socket.close()


class Phones(contextlib.AbstractContextManager):
    """Runs phones on a thread of their own, for code that is not async."""

    def __init__(self, url):
        self.url = url
        self.opened = []
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(300)

    def open(self, path, session=None, url=None, **options):
        [phone] = self.open_all([Phone(url or self.url, path, session, **options)])
        return phone

    def open_all(self, phones):
        async def in_tens():
            for start in range(0, len(phones), 10):
                await asyncio.gather(*(phone.open() for phone in phones[start : start + 10]))

        self.run(in_tens())
        self.opened += phones
        return phones

    def __exit__(self, *error):
        for phone in self.opened:
            self.run(phone.close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


@pytest.fixture
def phones(site):
    """Phones on the shared site, closed after the test."""
    with Phones(site.url) as phones:
        yield phones
