"""A season's grid as rows for a spreadsheet."""

from django.utils.translation import gettext as _

from tournaments.exports import Rows
from tournaments.models import Tournament
from tournaments.services.season_tables import GridRow


def season_rows(nights: list[Tournament], grid: list[GridRow]) -> Rows:
    """Each night's column holds numbers, dropped or not, so they add up to the points and the dropped points."""
    yield [
        *(_("Rank"), _("Name"), _("Points"), _("Dropped points"), _("Dropped nights"), _("Nights")),
        *(_("Won"), _("Drawn"), _("Lost")),
        *(f"{night.played_on} {night.name}" for night in nights),
    ]
    for record, cells in grid:
        dropped = [night for night, cell in zip(nights, cells, strict=True) if cell and cell.is_dropped]
        yield [
            *(record.rank, record.person.label, record.points, record.dropped_points),
            "; ".join(f"{night.played_on} {night.name}" for night in dropped),
            *(record.events, record.wins, record.draws, record.losses),
            *(cell.points if cell else None for cell in cells),
        ]
