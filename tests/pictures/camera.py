"""Saves what a page shows, in few bytes."""

import subprocess

from tests.support.browser import DESKTOP, PATIENCE_MS, PHONE, sign_in
from tests.support.server import ROOT

FOLDER = ROOT / "docs/pictures"


class Camera:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def open(self, address, user=None, phone=False, **options):
        screen = {**PHONE, "device_scale_factor": 1.5} if phone else DESKTOP
        context = self.browser.new_context(**{**screen, "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        if user:
            sign_in(page, self.site, user)
        page.goto(address)
        return page

    def take(self, page, name):
        """Saves it with 256 colours, and closes the page."""
        whole = page.screenshot(animations="disabled")
        small = subprocess.run(
            ["pngquant", "--nofs", "--strip", "-"], input=whole, capture_output=True, check=True
        )
        (FOLDER / f"{name}.png").write_bytes(small.stdout)
        page.context.close()
        print(f"{name}.png: {len(small.stdout) // 1000} KB", flush=True)
