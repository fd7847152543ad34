"""Uploads a bot to a site's ladder or to a competition, and waits for its checking match."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bots.remote import upload
from bots.remote.site import Site, SiteError, add_site_arguments
from bots.runner.log import printable

from .failure import Failure


def add_arguments(parser: ArgumentParser) -> None:
    """The arguments of `submit`."""
    parser.add_argument("source", type=Path, help="a .py file, a .zip file, a .wasm file or a folder")
    parser.add_argument(
        "--name",
        help="the bot's name (default: the file's, or for bot.py its folder's); one of yours gets a new version",
    )
    parser.add_argument(
        "--wait",
        type=int,
        default=300,
        metavar="SECONDS",
        help="how long to wait for the check (default: 300)",
    )
    parser.add_argument(
        "--event",
        type=int,
        metavar="ID",
        help="enter it in this competition, and keep a new bot off the ladder",
    )
    parser.add_argument(
        "--share-source",
        action="store_true",
        help="agree that the competition's directors may read it, where its rules say so",
    )
    add_site_arguments(parser)


def run(options: Namespace) -> None:
    """Upload the bot, and print the verdict."""
    try:
        site = Site(options.site, options.token)
        if options.event is not None:
            _enter(site, options)
            return
        bot = upload.send(site, options.name or upload.name_of(options.source.resolve()), options.source)
        print(
            f"Uploaded {bot['name']}, version {bot['version']}. Its checking match comes first.", flush=True
        )
        bot = upload.await_verdict(site, bot, options.wait)
    except (SiteError, OSError, UnicodeError) as error:
        raise Failure(error) from None
    reason = printable((bot["reason"] or "").encode(errors="replace"))
    if bot["status"] == "rejected":
        raise Failure(f"The bot was rejected.\n{reason}")
    verdict = {"active": "It passed, and is on the ladder.", "checking": "It has not been checked yet."}
    print(f"{verdict.get(bot['status'], 'It is paused.')} {reason}".rstrip())
    print(site.address + bot["url"])


def _enter(site: Site, options: Namespace) -> None:
    """Send the bot to a competition, and print the verdict."""
    event = site.request("GET", f"tournaments/{options.event}/")
    if event.get("open_sources") and not options.share_source:
        raise Failure(
            "This competition's directors may read each bot's source. To agree, add --share-source."
        )
    sent = upload.send_to_event(site, options.event, options.name or "", options.source, options.share_source)
    print(f"Sent {sent['bot']} in time. Its checking match comes first.", flush=True)
    sent = upload.await_verdict(site, sent, options.wait, f"tournaments/{options.event}/submissions/")
    if sent["status"] == "rejected":
        reason = printable(sent["reason"].encode(errors="replace"))
        raise Failure(f"The bot was rejected. Any earlier one that passed stays entered.\n{reason}")
    print("It passed, and is entered." if sent["status"] == "accepted" else "It has not been checked yet.")
    print(site.address + event["url"])
