"""Debian's Firefox and WebKit, which Playwright cannot drive, each through the W3C protocol that it speaks itself.

Selenium would need geckodriver, which Debian does not pack.
"""

import contextlib
import itertools
import json
import os
import subprocess

import httpx
import psutil
from websockets.sync.client import connect

from deploy.launch.network import free_port
from tests.support import needs
from tests.support.server import wait_for

PHONE = {"width": 400, "height": 780}
ENTER = "\ue007"
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False}
NOTE_FAULTS = """() => {
    window.faults = [];
    addEventListener("error", event => faults.push(event.message));
    addEventListener("unhandledrejection", event => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", event => faults.push(event.violatedDirective));
}"""
# Near the corner, since the next card may lie over the rest. Nothing while it moves or is covered.
POINT_ON = """selector => {
    const node = document.querySelector(selector);
    if (!node || document.getAnimations().some(one => one.effect.target?.contains(node)
        && one.playState === "running" && one.effect.getComputedTiming().endTime < Infinity)) return null;
    node.scrollIntoView({block: "nearest", behavior: "instant"});
    const box = node.getBoundingClientRect();
    const x = Math.round(box.left + Math.min(box.width / 2, 14));
    const y = Math.round(box.top + Math.min(box.height / 2, 20));
    return node.contains(document.elementFromPoint(x, y)) ? {x, y} : null;
}"""


class Browser:
    """What a person does, with real pointer and key events. A subclass gives `open`, `evaluate` and `perform`."""

    def go(self, url):
        self.open(url)
        self.run(NOTE_FAULTS)

    def run(self, function, *arguments):
        return json.loads(self.evaluate(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"))

    def until(self, function, *arguments):
        return wait_for(lambda: self.run(function, *arguments), f"{function} of {arguments}")

    def shows(self, selector, text=""):
        shown = "(selector, text) => document.querySelector(selector)?.innerText.includes(text)"
        self.until(shown, selector, text)

    def click(self, selector):
        self._press_along(self.until(POINT_ON, selector))

    def submit(self, selector):
        """Presses a button that leads to a new page, and waits for that."""
        self.click(selector)
        wait_for(self._is_on_a_new_page, "the next page")
        self.run(NOTE_FAULTS)

    def _is_on_a_new_page(self):
        with contextlib.suppress(AssertionError):  # The page went while it was asked.
            return self.run("() => !window.faults && document.readyState === 'complete'")

    def drag(self, source, target):
        self._press_along(self.until(POINT_ON, source), self.until(POINT_ON, target))

    def type(self, text):
        strokes = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keys", "actions": strokes})

    def _press_along(self, *points):
        first, *rest = [{"type": "pointerMove", **point} for point in points]
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.perform({"type": "pointer", "id": "mouse", "actions": steps})


class Firefox(Browser):
    """By WebDriver BiDi."""

    def __init__(self, socket):
        self.socket = socket
        self.ids = itertools.count(1)
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.tab, viewport=PHONE)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(timeout=120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, code):
        answer = self.send(
            "script.evaluate", expression=code, target={"context": self.tab}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def perform(self, source):
        self.send("input.performActions", context=self.tab, actions=[source])


class WebKit(Browser):
    """By classic WebDriver."""

    def __init__(self, client):
        self.client = client
        self.session = "/session"
        self.session += "/" + self.send("", capabilities={})["sessionId"]
        self.send("/window/rect", **PHONE)

    def send(self, route, **body):
        answer = self.client.post(self.session + route, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def open(self, url):
        self.send("/url", url=url)

    def evaluate(self, code):
        return self.send("/execute/sync", script=f"return {code}", args=[])

    def perform(self, source):
        self.send("/actions", actions=[source])


@contextlib.contextmanager
def running(command, folder, **environment):
    """A program, with `folder` for its home, that ends with all that it started."""
    with (folder / "browser.log").open("a") as log:
        environment = {**os.environ, "HOME": str(folder), **environment}
        process = psutil.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        yield process
    finally:
        family = [*process.children(recursive=True), process]
        for stop in (psutil.Process.terminate, psutil.Process.kill):
            for member in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    stop(member)
            _, family = psutil.wait_procs(family, timeout=1)


def wait_until_listening(process, port):
    def listens():
        assert process.poll() is None, "The browser has ended. See its browser.log."
        return any(one.laddr.port == port and one.status == "LISTEN" for one in process.net_connections())

    wait_for(listens, "the browser to start", timeout=180)


@contextlib.contextmanager
def firefox(folder):
    program, port = needs.program("firefox-esr", "firefox"), free_port()
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(on)});" for name, on in FIREFOX_PREFERENCES.items()]
    (folder / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", folder, f"--remote-debugging-port={port}"]
    with running(command, folder):
        wait_for(lambda: "BiDi listening" in (folder / "browser.log").read_text(), "Firefox", timeout=180)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, open_timeout=120) as socket:
            yield Firefox(socket)


@contextlib.contextmanager
def webkit(folder):
    program, screen, port = needs.program("WebKitWebDriver"), needs.program("Xvfb"), free_port()
    # Xvfb finds a free display, and prints its number when it is ready.
    with running([screen, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"], folder):
        log = folder / "browser.log"
        [display] = wait_for(
            lambda: [line for line in log.read_text().splitlines() if line.isdigit()], "Xvfb"
        )
        # There is no graphics card, and imitating one is slow.
        environment = {
            "DISPLAY": f":{display}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "no_proxy": "127.0.0.1",
        }
        with running([program, f"--port={port}"], folder, **environment) as driver:
            wait_until_listening(driver, port)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client:
                yield WebKit(client)
