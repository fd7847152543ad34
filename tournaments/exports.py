"""Standings and results as CSV and XLSX, in which no name can become a formula."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from core.languages import in_english
from tournaments.models import Pairing, PairingMatch, Tournament
from tournaments.ranking.series import BY_MATCHES, BY_POINTS, BY_SEED, seating_of
from tournaments.ranking.tiebreaks import TIEBREAKS
from tournaments.reading import Event
from tournaments.services.series import with_results

Rows = Iterator[list[Any]]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def _two(names: list[str]) -> list[str]:
    return [*names, "", ""][:2]


def standings_rows(event: Event) -> Rows:
    """The standings, under a row of headers."""
    tiebreaks = event.tournament.tiebreaks_in_use
    labels = [str(TIEBREAKS[key].label) for key in tiebreaks]
    rows = event.standings()
    in_groups = any(row["group"] for row in rows)
    yield [
        _("Rank"),
        _("Team"),
        _("Player 1"),
        _("Player 2"),
        _("Points"),
        _("Won"),
        _("Drawn"),
        _("Lost"),
        *labels,
        *([_("Group"), _("Place in group")] if in_groups else []),
        _("Status"),
    ]
    for row in rows:
        record = [row[key] for key in ("points", "wins", "draws", "losses")]
        values = [None if one["value"] is None else round(one["value"], 2) for one in row["tiebreaks"]]
        group = [row["group"], row["group_rank"]] if in_groups else []
        yield [row["rank"], row["name"], *_two(row["players"]), *record, *values, *group, _status(row)]


def _status(row: dict[str, Any]) -> str:
    """What a rank alone does not say."""
    marks = {"disqualified": _("Disqualified"), "withdrawn": _("Withdrawn"), "still_in": _("Still in")}
    return next((mark for key, mark in marks.items() if row[key]), "")


def results_rows(event: Event) -> Rows:
    """Every published match, under a row of headers."""
    yield [
        _("Round"),
        _("Table"),
        _("Side A"),
        _("Side B"),
        _("Points A"),
        _("Points B"),
        _("Winner"),
        _("Outcome"),
        _("Match"),
    ]
    for one in event.pairings():
        winner = _name_of(one, one.winner)
        outcome = one.get_outcome_display() or one.get_status_display()
        totals = one.totals or [None, None]
        yield [one.round.number, one.table_number, *one.names, *totals, winner, outcome, one.title]


def series_rows(event: Event) -> Rows:
    """Every pairing of a competition, under a row of headers."""
    yield [
        *(_("Series"), _("Round"), _("Side A"), _("Side B"), _("Won by A"), _("Won by B"), _("Drawn")),
        *(_("Points A"), _("Points B"), _("Forfeits by A"), _("Forfeits by B")),
        *(_("Winner"), _("Decided by"), _("Outcome"), _("Stage")),
    ]
    deciders = {BY_MATCHES: _("Matches won"), BY_POINTS: _("Fewer points"), BY_SEED: _("Higher seed")}
    for one in event.pairings():
        score = one.series
        figures = (
            [*score["wins"], score["draws"], *score["points"], *score["forfeits"]] if score else [None] * 7
        )
        decided_by = deciders.get(score["decided_by"]) if score else None
        outcome = one.get_outcome_display() or one.get_status_display()
        yield [
            one.pk,
            one.round.number,
            *one.names,
            *figures,
            _name_of(one, one.winner),
            decided_by,
            outcome,
            one.title,
        ]


def series_match_rows(event: Event) -> Rows:
    """Every match that counts in a competition, under a row of headers."""
    yield [
        *(
            _("Series"),
            _("Round"),
            _("Side A"),
            _("Side B"),
            _("Match"),
            _("Decks"),
            _("Points A"),
            _("Points B"),
        ),
        *(_("Winner"), _("Forfeited by"), _("Why"), _("Replay")),
    ]
    played = defaultdict(list)
    for row in with_results(PairingMatch.objects.filter(pairing__tournament=event.tournament)):
        played[row.pairing_id].append(row)
    for one in event.pairings(series__isnull=False):
        for row in played[one.pk]:
            result = row.result
            decks = seating_of(row.number, one.series["length"]).decks
            yield [
                *(one.pk, one.round.number, *one.names, row.number + 1, decks + 1, *result.totals),
                *(
                    _name_of(one, result.winner),
                    _name_of(one, result.forfeited_by),
                    row.fault,
                    row.replay_url,
                ),
            ]


def _name_of(pairing: Pairing, side: int | None) -> str | None:
    return None if side is None else pairing.names[side]


def sheets_of(tournament: Tournament) -> dict[str, Callable[[Event], Rows]]:
    """The sheets that an event exports, by name."""
    if tournament.venue_rules.takes_bots:
        return {"standings": standings_rows, "results": series_rows, "matches": series_match_rows}
    return {"standings": standings_rows, "results": results_rows}


def as_csv(rows: Rows) -> bytes:
    """A CSV file that Excel opens rightly. Programs read it too, so its words are English for everyone."""

    def guarded(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    text = io.StringIO()
    # Quoted, because where a semicolon parts cells, one inside a name could start a formula.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # Rows are made as they are asked for.
    with in_english():
        writer.writerows([guarded(cell) for cell in row] for row in rows)
    # Without the BOM, Excel misreads every accent.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(event: Event) -> bytes:
    """A workbook with a sheet for each of the event's."""
    sheets = sheets_of(event.tournament)
    titles = {"standings": _("Standings"), "results": _("Results"), "matches": _("Matches")}
    return as_workbook({titles[name]: rows(event) for name, rows in sheets.items()}, wide="BCD")


def as_workbook(sheets: dict[str, Rows], wide: str) -> bytes:
    """A workbook of these sheets, by name. `wide` has the letters of the columns that hold names."""
    # Imported here, since it takes 15 MB with the NumPy that it loads.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        if get_language_bidi():
            sheet.sheet_view.rightToLeft = True
        for column in wide:
            sheet.column_dimensions[column].width = 26
        for row in rows:
            cells = [WriteOnlyCell(sheet, value) for value in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
            sheet.append(cells)
    made = io.BytesIO()
    book.save(made)
    return made.getvalue()
