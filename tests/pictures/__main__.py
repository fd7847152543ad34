"""Starts `pushtable up --demo`, sets each scene, and saves it in docs/pictures."""

import argparse
import contextlib
import shutil
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.pictures import bots, night, table
from tests.pictures.camera import Camera
from tests.support.browser import CHROMIUMS, PATIENCE_MS, QUIET
from tests.support.server import Site

# Only shown, never opened: the site stays on loopback.
IN_A_HALL = "http://192.168.1.20:8000"
SCENES = {"table": table.take, "night": night.take, "bracket": bots.take_bracket, "ladder": bots.take_ladder}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help=f"Any of {', '.join(SCENES)}. All unless given.")
    scenes = parser.parse_args().scenes or SCENES
    if unknown := set(scenes) - set(SCENES):
        parser.error(f"There is no scene called {unknown.pop()}.")
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not (chromium and shutil.which("pngquant")):
        parser.error("Install Chromium and pngquant first.")
    expect.set_options(timeout=PATIENCE_MS)
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        ladder = "on" if "ladder" in scenes else "off"
        site = Site(folder, "--demo", "--workers", "1", PUSHTABLE_LADDER=ladder, PUSHTABLE_LAN_URL=IN_A_HALL)
        stack.callback(site.stop)
        site.start()
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=chromium, args=QUIET)
        for scene in scenes:
            SCENES[scene](site, Camera(browser, site))


if __name__ == "__main__":
    main()
