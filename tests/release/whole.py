"""Checking a site that was opened from a full stored data set, through HTTP alone."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.release import corrections, playing
from tests.release.stored import facts_of
from tests.support.baseline import RELEASE


def differences(recorded, given, where=""):
    """Wherever `given` no longer says what was recorded. It may have more keys, but no more rows."""
    if isinstance(recorded, dict) and isinstance(given, dict):
        for key, value in recorded.items():
            if key in given:
                yield from differences(value, given[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(recorded, list) and isinstance(given, list) and len(recorded) == len(given):
        for place, value in enumerate(recorded):
            yield from differences(value, given[place], f"{where}[{place}]")
    elif recorded != given:
        yield f"{where}: {recorded!r:.300} became {given!r:.300}"


def _require_none(found):
    assert not found, f"{len(found)} differences:\n" + "\n".join(found[:40])


def check_answers(people, facts):
    """Every recorded answer is still given, but for those that were corrected."""
    is_first_release = facts["commit"] == RELEASE
    found = []
    for question, recorded in facts["answers"].items():
        asker, route = question.split()
        given = people[asker].get(route)
        if is_first_release:
            recorded, given = corrections.as_compared(route, recorded, given)
        found += differences(recorded, given, question)
    corrected = corrections.CORRECTED if is_first_release else []
    assert set(corrected) <= set(found)
    _require_none([difference for difference in found if difference not in corrected])


def check_sheets(site, facts):
    """The QR codes on sheets that were printed before the upgrade still lead somewhere."""
    for sheet in facts["sheets"]:
        assert httpx.get(site.url + sheet, verify=False).status_code == 200, sheet


def check_tables_play_on(people, facts):
    """Every table that was not called off reaches a scorecard, and keeps the deals that it had played."""
    ann = people["ann"]
    tables = [table for table in facts["tables"] if not _was_called_off(ann.get(f"tables/{table}/"))]
    playing.finish_tables(people, tables)
    for table in tables:
        record = ann.get(f"tables/{table}/record/")
        recorded = facts["answers"].get(f"ann tables/{table}/record/", {"deals": []})
        assert record["deals"][: len(recorded["deals"])] == recorded["deals"]
        assert record.get("stopped") == recorded.get("stopped"), f"Table {table} was stopped."


def _was_called_off(state):
    return state["status"] == "finished" and state["view"] is None


def check_events_play_on(people, facts):
    """Every event reaches its end, and one in person ends as it did when the release played it on."""
    playing.reopen_events(people, facts["events"])
    playing.finish_events(people, facts["events"])
    found = []
    for event, recorded in facts["endings"].items():
        found += differences(recorded, playing.ending_of(people["ann"], event), f"the end of event {event}")
    _require_none(found)
    for event in facts["events"]:
        standings = people["ann"].rows(f"tournaments/{event}/standings/")
        assert sum(row["played"] for row in standings) >= 2, f"Event {event} counted no match."


def check_whole(site, release):
    """The pending jobs run, nothing has changed, and everything plays on."""
    facts = facts_of(release)
    people = playing.people_at(site, facts)
    playing.wait_for_pending_jobs(people, facts)
    check_answers(people, facts)
    check_sheets(site, facts)
    # Bots that play with people take a second a move, which is time enough for the events in person.
    with ThreadPoolExecutor(1) as beside:
        tables = beside.submit(check_tables_play_on, people, facts)
        check_events_play_on(people, facts)
        tables.result()
    assert "Traceback" not in site.log, site.log
