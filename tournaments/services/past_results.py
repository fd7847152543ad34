"""Previewing and importing a spreadsheet of past results. A night that the club has already is never added again."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.ratelimit import spend
from core.refusals import Conflict, Refusal, TooLarge
from core.text import visible
from tournaments import limits
from tournaments.models import Pairing, PastTotal, Person, Tournament
from tournaments.past.sheet import PastChoices, PastResult, PastSheet, RowRemark, read_sheet
from tournaments.roster import Choices, read_cells
from tournaments.services.past_nights import PastNight, store_nights
from tournaments.services.past_people import SheetPeople
from tournaments.services.seasons import today_at


@dataclass
class PastImport:
    """What importing a sheet would add, or has added."""

    sheet: PastSheet
    nights: list[PastNight]
    events: list[Tournament]

    @property
    def new_people(self) -> list[Person]:
        """Those whom the club does not have yet."""
        people = {id(person): person for night in self.nights for person in night.people if not person.pk}
        return sorted(people.values(), key=lambda person: person.name)


def preview(user: Viewer, club: Club, source: bytes | str, choices: PastChoices) -> PastImport:
    """Reads a sheet, and stores nothing."""
    return _plan(club, _read(user, club, source, choices), choices)


def import_results(user: Viewer, club: Club, source: bytes | str, choices: PastChoices) -> PastImport:
    """Stores all of a sheet's new nights, or none. Refuses while a question is open or a row is in error."""
    sheet = _read(user, club, source, choices)
    spend(f"past:{user.pk}", limits.PAST_IMPORTS_AN_HOUR, 3600)
    with transaction.atomic():
        # Two copies of one request take turns here, and the second finds the first one's nights.
        Club.objects.select_for_update().filter(pk=club.pk).first()
        plan = _plan(club, sheet, choices)
        if sheet.open_questions:
            raise Conflict(sheet.open_questions[0].text, code="unanswered")
        if sheet.errors and not choices.skip_errors:
            first = sheet.errors[0]
            message = _("Nothing was imported. Row %(row)d: %(reason)s")
            raise Refusal(message % {"row": first.row, "reason": first.reason}, code="rows_in_error")
        plan.events = store_nights(user, club, plan.nights, choices.wins == "low")
    return plan


def _read(user: Viewer, club: Club, source: bytes | str, choices: PastChoices) -> PastSheet:
    require_director(user, club)
    if len(source) > limits.PAST_BYTES:
        raise TooLarge(
            _("A sheet of results may be at most %(size)d MB.") % {"size": limits.PAST_BYTES // 10**6}
        )
    grid = read_cells(source, Choices(encoding=choices.encoding or None, sheet=choices.sheet or None))
    return read_sheet(grid, choices, today_at(club))


def _plan(club: Club, sheet: PastSheet, choices: PastChoices) -> PastImport:
    found: dict[tuple[date, str], PastNight] = {}
    first_rows: dict[str, int] = {}
    for result in sheet.results:
        same = repr(
            [result.day, result.event, sorted(zip(map(sorted, result.sides), result.totals, strict=True))]
        )
        if first_rows.setdefault(same, result.row) != result.row:
            sheet.skipped.append(_remark(result, _("The same as row %(row)d") % {"row": first_rows[same]}))
            continue
        found.setdefault((result.day, result.event), PastNight(result.day, result.event)).results.append(
            result
        )
    if len(found) > limits.PAST_NIGHTS:
        raise Refusal(_("Import at most %(most)d nights at a time.") % {"most": limits.PAST_NIGHTS})
    nights = _not_yet_stored(club, sheet, [found[key] for key in sorted(found)])
    answers = {visible(name): answer for name, answer in choices.people.items()}
    people = SheetPeople(club.pk, [result for night in nights for result in night.results], answers)
    sheet.questions += people.questions
    for night in nights:
        _line_up(night, people, sheet)
    nights = [night for night in nights if night.results]
    sheet.results = [result for night in nights for result in night.results]
    sheet.skipped.sort(key=lambda remark: remark.row)
    sheet.errors.sort(key=lambda remark: remark.row)
    return PastImport(sheet, nights, [])


def _remark(result: PastResult, reason: str) -> RowRemark:
    sides = [f"{' & '.join(side)} {total:g}" for side, total in zip(result.sides, result.totals, strict=True)]
    return RowRemark(result.row, reason, " · ".join([date_format(result.day), *sides]))


def _stored_totals(events: list[Tournament]) -> dict[int, set[tuple[float, ...]]]:
    """What tells one night from another, whatever has since become of its name and its people."""
    totals: dict[int, set[tuple[float, ...]]] = defaultdict(set)
    played = Pairing.objects.filter(tournament__in=events, outcome=Pairing.Outcome.PLAYED)
    for event, both in played.values_list("tournament", "totals"):
        totals[event].add(tuple(sorted(both or ())))
    alone = PastTotal.objects.filter(entry__tournament__in=events)
    for event, total in alone.values_list("entry__tournament", "total"):
        totals[event].add((total,))
    return totals


def _not_yet_stored(club: Club, sheet: PastSheet, nights: list[PastNight]) -> list[PastNight]:
    held = club.tournaments.filter(played_on__in={night.day for night in nights})
    events = list(held.exclude(status=Tournament.Status.REGISTRATION))
    stored = _stored_totals(events)
    new = []
    for night in nights:
        totals = {tuple(sorted(result.totals)) for result in night.results}
        that_day = [event for event in events if event.played_on == night.day]
        same = [event for event in that_day if stored[event.pk] == totals]
        # Two nights' points are often alike by chance. Two matches' totals are not.
        clashing = [
            event
            for event in that_day
            if (event.is_imported and event.name == night.name)
            or (night.has_matches and stored[event.pk] & totals)
        ]
        words = {"day": date_format(night.day), "event": next(iter(same + clashing + that_day), "")}
        if same:
            events.remove(same[0])
            reason = _("The club has it already, in “%(event)s”") % words
            sheet.skipped += [_remark(result, reason) for result in night.results]
        elif clashing:
            reason = _(
                "“%(event)s” of %(day)s is here already, with other results. Correct it, or delete it first."
            )
            sheet.errors += [_remark(result, reason % words) for result in night.results]
        else:
            new.append(night)
            if that_day:
                sheet.notes.append(_("The club has “%(event)s” on %(day)s too. Both will count.") % words)
    return new


def _line_up(night: PastNight, people: SheetPeople, sheet: PastSheet) -> None:
    """Finds the people of each of a night's results, and takes out any result that cannot stand."""
    results = night.results
    night.results = []
    everyone: set[int] = set()
    for result in results:
        sides = [[people[name] for name in side] for side in result.sides]
        seated = [id(person) for side in sides for person in side]
        if len(set(seated)) < len(seated):
            reason = _("It names one person twice. If they are two people, make their names differ.")
        elif len(sides) == 1 and everyone.intersection(seated):
            reason = _("They have a total for that night already. Give one total a night, or a match a row.")
        elif len(everyone) + len(seated) > limits.ENTRIES or len(night.results) == limits.ROUNDS:
            reason = _("An imported night holds at most %(most)d people, and as many results.")
            reason %= {"most": limits.ENTRIES}
        else:
            everyone.update(seated)
            night.results.append(result)
            night.lineups.append(sides)
            continue
        sheet.errors.append(_remark(result, reason))
