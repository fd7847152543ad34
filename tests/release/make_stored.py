"""Makes a stored data set with a commit's own code: `python -m tests.release.make_stored NAME COMMIT`.

Never remake a released one.
"""

import argparse
import functools
import json
import re
import shutil
import socket
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from tests.release.making import (
    answers,
    backstage,
    bots,
    clubs,
    competitions,
    events,
    moderation,
    online,
    pages,
    pending,
    tables,
)
from tests.release.playing import keep_seats, people_at, wait_for_pending_jobs
from tests.support.baseline import commit_site
from tests.support.server import ROOT, wait_for

SECRET_KEY = "the key of a stored data set, which guards nothing"


def sign_up(site):
    """Makes the accounts, and gives the first facts."""
    tokens = {"ann": site.add_user("ann", "--admin")}
    tokens |= {name: site.add_user(name) for name in ("bob", "cy", "dee")}
    return {"secret_key": SECRET_KEY, "tokens": tokens, "cookies": pages.sign_in(site, "ann")}


def make_club(people):
    """A club that ann directs, with bob and cy in it."""
    club = people["ann"].post("clubs/", name="Stored club", about="Thursdays at seven", season_start=1)["id"]
    for name, role in (("bob", "member"), ("cy", "director")):
        key = people["ann"].post(f"clubs/{club}/invitations/", role=role)["key"]
        people[name].post(f"invitations/{key}/accept/")
    return club


def fill(site):
    """Fills a running site, leaves it stopped with jobs pending, and gives the facts about it."""
    facts = sign_up(site)
    people = people_at(site, facts)
    people["browser"].client.headers["X-CSRFToken"] = facts["cookies"]["csrftoken"]
    ann = people["ann"]
    facts["club"] = make_club(people)
    facts["year"] = datetime.now(UTC).year
    bot = bots.make_bots(people, site)
    facts["series"] = [1, 2, 3, 4]

    new = functools.partial(events.Event, people, facts["club"])
    facts["sheets"] = events.make_swisses(new, site)
    events.make_cuts(new)
    events.make_round_robins(new)
    events.make_knockouts(new)
    events.make_mixers(new)
    events.make_leagues_and_groups(new)
    events.make_registration(new)
    events.make_finished_online_events(new)
    private = ann.post("clubs/", name="Private club", is_public=False, time_zone="Europe/Berlin")["id"]
    events.Event(people, private, "Round robin, in private", "round_robin", 3).play(1)
    ann.get(f"clubs/{private}/calendar/")
    people["dee"].send("PATCH", "me/", {"language": "ug"})

    years = clubs.make_club_of_years(people)
    later = functools.partial(events.Event, people, years)
    facts["questions"] = [
        *clubs.fill_club(people, years, later),
        *competitions.make_competitions(people, site, later),
        *online.make_arena(later),
    ]

    # Tables come last, since stand-ins take over from people who have been silent for a while.
    facts["browser_table"], (unreviewed, facts["reviewed"]) = tables.make_tables(people)
    events.make_running_online_events(new)
    facts["questions"] += online.make_directed_event(new)
    facts["questions"] += moderation.moderate(people, site)
    facts["questions"] += tables.study(people, facts["reviewed"])
    moving = tables.new_table(people)
    tables.play_into_deal(people, moving)
    # The host of a table with an upload stays for the whole match.
    wait_for(lambda: backstage.pending_kinds(site) == {"host_table_with_people"}, "the workers to finish")
    still = [table["id"] for table in ann.rows("tables/") if table["id"] != moving]
    site.stop()

    with pending.web_alone(site):
        keep_seats(people, still, facts["browser_table"])
        # A club of their own keeps results that are yet to come out of the first club's season.
        new = functools.partial(events.Event, people, ann.post("clubs/", name="Second club")["id"])
        facts["pending"], facts["moving_events"] = pending.leave_jobs(
            people, site, new, bot, moving, unreviewed
        )
        # Those of the club of years are far ahead or over for good, so nobody can play them on.
        facts["events"] = sorted(one["id"] for one in ann.rows("tournaments/") if one["club"] != years)
        facts["tables"] = sorted(table["id"] for table in ann.rows("tables/"))
        facts["moving_tables"] = sorted(set(facts["tables"]) - set(still))
        keep_seats(people, still, facts["browser_table"])
    backstage.strand_job(site, "score_match")
    return facts


def store(site, folder):
    """Writes a stopped site's backup and data folder."""
    backstage.prepare_for_keeping(site)
    left_out = backstage.empty_tables(site) - backstage.MAY_BE_EMPTY
    assert not left_out, f"Make a row of each of these: {sorted(left_out)}"
    site.manage("backup", str(folder / "backup.zip"))
    backstage.sql(site, "VACUUM INTO ?", str(site.data / "compact"))
    with zipfile.ZipFile(folder / "data-folder.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        archive.write(site.data / "compact", backstage.DATABASE)
        archive.write(site.data / "secret-key", "secret-key")
        for message in sorted((site.data / "broker").glob("*.msg")):
            text = message.read_text().replace(f"@{socket.gethostname()}", "@localhost")
            archive.writestr(f"broker/{message.name}", text)


def write_facts(facts, path):
    """One fact or answer a line, so that a search shows what was recorded."""

    def lines(mapping, nested=()):
        for key, value in mapping.items():
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            yield f'"{key}":' + (block(value) if key in nested else text)

    def block(mapping, nested=()):
        return "{\n" + ",\n".join(lines(mapping, nested)) + "\n}"

    path.write_text(block(facts, nested=("answers", "endings")) + "\n", encoding="utf-8")


def require_no_trace(folder, scratch):
    """Fails if the set names this machine or a path on it."""
    host = re.escape(socket.gethostname())
    traces = "|".join([re.escape(str(scratch)), re.escape(str(ROOT)), rf"@{host}\b", rf"\b{host}:\d"])
    contents = {"facts.json": (folder / "facts.json").read_bytes()}
    for path in folder.glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            contents |= {name: archive.read(name) for name in archive.namelist()}
    found = [name for name, content in contents.items() if re.search(traces.encode(), content)]
    assert not found, f"These name this machine: {found}"


def record(site, folder, facts):
    """The commit itself opens the set, and what it makes of it joins the facts."""
    shutil.rmtree(site.data)
    shutil.unpack_archive(folder / "data-folder.zip", site.data)
    try:
        people = people_at(site.start(), facts)
        wait_for_pending_jobs(people, facts)
        facts["answers"] = answers.record_answers(people, facts)
        facts["endings"] = answers.record_endings(people, facts)
    finally:
        site.stop()
    assert "Traceback" not in site.log, site.log


def make(commit, scratch):
    """Makes a set in a scratch folder, and gives the folder that holds it."""
    made = scratch / "set"
    made.mkdir()
    site = commit_site(commit, scratch)
    site.data.mkdir()
    (site.data / "secret-key").write_text(SECRET_KEY)
    try:
        facts = {"commit": commit, **fill(site.start())}
        store(site, made)
    finally:
        site.stop()
    record(site, made, facts)
    write_facts(facts, made / "facts.json")
    require_no_trace(made, scratch)
    return made


def main():
    """Reads the command line, and makes the set beside this file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="The folder to make, such as 1.1")
    parser.add_argument("commit", help="The commit whose code makes the data")
    wanted = parser.parse_args()
    folder = Path(__file__).parent / wanted.name
    if folder.exists():
        parser.error(f"{folder} exists, and a released set is never remade.")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(make(wanted.commit, Path(scratch)), folder)


if __name__ == "__main__":
    main()
