"""A season's table, on the screen, on paper and as a file, and its settings."""

from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.services.access import find_club, require_director
from accounts.views.clubs import club_context
from core.feedback import refusal_on
from core.forms import number_in
from core.languages import in_english
from core.refusals import NotFound, Refusal
from core.templatetags.site import trimmed
from tournaments import exports, limits
from tournaments.models import Season, Tournament
from tournaments.season_exports import season_rows
from tournaments.season_forms import SeasonForm
from tournaments.services import seasons
from tournaments.services.people import may_see_people
from tournaments.services.season_tables import GridRow, SeasonTable
from tournaments.views.event import XLSX

NIGHTS_A_PAGE = 20
PEOPLE_A_PAGE = 100


def _asked_for(request: HttpRequest, club_id: int | None, season_id: int | None) -> Season:
    """A season by its id, or a club's year, or else the club's present season."""
    if season_id is not None:
        return seasons.find_season(request.user, season_id)
    club = find_club(request.user, club_id or 0)
    year = number_in(request.GET, "year") or 0
    return Season.of_year(club, year) if year in limits.YEARS else seasons.season_on(club)


def _context(request: HttpRequest, season: Season) -> dict[str, Any]:
    path, mark, query = season.get_absolute_url().partition("?")
    links = {
        name: f"{path}{leaf}{mark}{query}"
        for name, leaf in (("print", "print/"), ("csv", "table.csv"), ("xlsx", "table.xlsx"))
    }
    awards = ", ".join(map(trimmed, season.placing_points))
    return {
        **club_context(request, season.club, "season"),
        "season": season,
        "links": links,
        "awards": awards,
    }


def _drawn(nights: list[Tournament], grid: list[GridRow]) -> dict[str, Any]:
    """A grid for its template. Each different score is worded once, since there may be thousands of cells."""
    scores = {cell for row in grid for cell in row.cells if cell}
    worded = {cell: {**cell._asdict(), "text": trimmed(cell.points)} for cell in scores}
    rows = [(row.record, [worded[cell] if cell else None for cell in row.cells]) for row in grid]
    return {"nights": nights, "rows": rows}


def season_page(
    request: HttpRequest, club_id: int | None = None, season_id: int | None = None
) -> HttpResponse:
    """The standings, with the latest nights or an earlier run of them."""
    season = _asked_for(request, club_id, season_id)
    table = SeasonTable(season)
    page = Paginator(table.standings, PEOPLE_A_PAGE).get_page(request.GET.get("page"))
    run = Paginator(range(table.night_count), NIGHTS_A_PAGE).get_page(request.GET.get("nights"))
    nights = table.nights((run.number - 1) * NIGHTS_A_PAGE, NIGHTS_A_PAGE)
    context = {
        "page": page,
        "run": run,
        "links_people": may_see_people(request.user, season.club),
        "grid": _drawn(nights, table.grid(list(page), nights, run.number == 1)),
        "night_count": table.night_count,
        "defined": season.club.seasons.all(),
        "years": seasons.years_played(season.club),
    }
    return render(request, "tournaments/club/season.html", {**_context(request, season), **context})


def _table_within(season: Season, most: int) -> SeasonTable:
    table = SeasonTable(season)
    if table.night_count * len(table.standings) > most or table.night_count > limits.GRID_NIGHTS:
        message = _("That is more than %(most)d scores or %(nights)d nights. Define a shorter season.")
        raise Refusal(message % {"most": most, "nights": limits.GRID_NIGHTS})
    return table


def _whole(table: SeasonTable) -> tuple[list[Tournament], list[GridRow]]:
    nights = table.nights()
    return nights, table.grid(table.standings, nights, is_latest=True)


def printed_season(
    request: HttpRequest, club_id: int | None = None, season_id: int | None = None
) -> HttpResponse:
    """The whole grid, with as many nights to a sheet as fit across it."""
    season = _asked_for(request, club_id, season_id)
    nights, grid = _whole(_table_within(season, limits.PRINTED_SCORES))
    runs = [slice(start, start + NIGHTS_A_PAGE) for start in range(0, len(nights), NIGHTS_A_PAGE)]
    sheets = [_drawn(nights[run], [GridRow(row.record, row.cells[run]) for row in grid]) for run in runs]
    context = {"sheets": sheets, "night_count": len(nights)}
    return render(request, "tournaments/club/print_season.html", {**_context(request, season), **context})


def export_season(
    request: HttpRequest, kind: str, club_id: int | None = None, season_id: int | None = None
) -> HttpResponse:
    """The whole grid as CSV or as a workbook."""
    season = _asked_for(request, club_id, season_id)
    if kind not in ("csv", "xlsx"):
        raise NotFound(_("There is no such export."))
    table = _table_within(season, limits.EXPORTED_SCORES)
    # A hidden night is named in the file's language.
    with in_english() if kind == "csv" else nullcontext():
        rows = season_rows(*_whole(table))
    if kind == "csv":
        response = HttpResponse(exports.as_csv(rows), "text/csv; charset=utf-8")
    else:
        response = HttpResponse(exports.as_workbook({_("Season"): rows}, wide="B"), XLSX)
    response["Content-Disposition"] = (
        content_disposition_header(True, f"{season.club} - {season}.{kind}") or ""
    )
    return response


@login_required
def new_season(request: HttpRequest, club_id: int) -> HttpResponse:
    """The form for a new season. It starts from the club's year, and the rules of its last season."""
    club = find_club(request.user, club_id)
    require_director(request.user, club)
    draft = Season.of_year(club, seasons.year_of(club))
    draft.placing_points = seasons.USUAL_PLACING_POINTS
    last = club.seasons.first()
    for name in ("scoring", "placing_points", "best", "byes_count", "venue", "named") if last else ():
        setattr(draft, name, getattr(last, name))
    form = SeasonForm(request.POST or None, instance=draft)
    if form.is_valid():
        with refusal_on(form):
            return redirect(seasons.create_season(request.user, club, **form.cleaned_data))
    context = {**club_context(request, club, "season"), "form": form}
    return render(request, "tournaments/club/season_form.html", context)


@login_required
def season_settings(request: HttpRequest, season_id: int) -> HttpResponse:
    """Changes or deletes a season."""
    season = seasons.find_season(request.user, season_id)
    require_director(request.user, season.club)
    if "delete" in request.POST:
        seasons.delete_season(request.user, season)
        messages.success(request, _("The season is deleted. Its events are as they were."))
        return redirect("tournaments:season", season.club_id)
    # The form gets its own copy, since it writes even refused settings onto its instance.
    form = SeasonForm(request.POST or None, instance=seasons.find_season(request.user, season_id))
    if form.is_valid():
        with refusal_on(form):
            return redirect(seasons.change_season(request.user, season, **form.changes))
    return render(request, "tournaments/club/season_form.html", {**_context(request, season), "form": form})
