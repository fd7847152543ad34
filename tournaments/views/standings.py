"""The standings page. Its many short lines are worded here, where it takes a fraction of a template's time."""

from typing import Any

from django.utils.translation import gettext as _

from core.forms import number_in
from core.live import Personal, Region, Shared
from tournaments.models import Tournament
from tournaments.ranking.scores import ABSENT, BYE, DRAW, FORFEIT_LOSS, FORFEIT_WIN, WIN
from tournaments.views.hall import EventView, Hall

# With more lines of results than this, the working of every entry would make the page too heavy for a phone.
MOST_ROUND_LINES = 600


def _wordings(tournament: Tournament) -> dict[Any, str]:
    """By the points of a match played, or else by the kind of round."""
    if tournament.format_class.any_order:
        return {
            WIN: _("Won %(own)d–%(theirs)d against"),
            DRAW: _("Drew %(own)d–%(theirs)d against"),
            0: _("Lost %(own)d–%(theirs)d against"),
            FORFEIT_WIN: _("Won by forfeit against"),
            FORFEIT_LOSS: _("Forfeited against"),
        }
    return {
        WIN: _("Round %(round)d: won %(own)d–%(theirs)d against"),
        DRAW: _("Round %(round)d: drew %(own)d–%(theirs)d against"),
        0: _("Round %(round)d: lost %(own)d–%(theirs)d against"),
        FORFEIT_WIN: _("Round %(round)d: won by forfeit against"),
        FORFEIT_LOSS: _("Round %(round)d: forfeited against"),
        BYE: str(tournament.format_class.bye_wording),
        ABSENT: _("Round %(round)d: absent"),
    }


def _worded(row: dict[str, Any], wordings: dict[Any, str]) -> dict[str, Any]:
    """The row, with the `words` of each of its rounds."""
    rounds = []
    for game in row["rounds"]:
        own, theirs = game["score"] or (0, 0)
        wording = wordings[game["points"] if game["totals"] else game["kind"]]
        rounds.append({**game, "words": wording % {"round": game["round"], "own": own, "theirs": theirs}})
    return {**row, "rounds": rounds}


def _tables(hall: Hall, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Groups have a table of them all only once a knockout has joined them."""
    groups = hall.event.group_tables(rows)
    if groups and not hall.event.brackets:
        return groups
    return [{"key": "entry", "title": _("Overall") if groups else "", "rows": rows, "through": 0}, *groups]


def _standings(hall: Hall) -> dict[str, Any]:
    rows = hall.standings
    with_working = sum(1 + len(row["rounds"]) for row in rows) <= MOST_ROUND_LINES
    if with_working:
        wordings = _wordings(hall.tournament)
        rows = [_worded(row, wordings) for row in rows]
    return {
        "tournament": hall.tournament,
        "rows": rows,
        "tables": _tables(hall, rows),
        "with_working": with_working,
    }


class StandingsView(EventView):
    """Everyone's place. In a large event, a name leads to its working instead of unfolding it."""

    template_name = "tournaments/standings.html"
    tab = "standings"

    def regions(self) -> list[Region]:
        """The working of the `entry` in the query, and the table."""
        return [
            *super().regions(),
            Personal("tournaments/regions/one_standing.html", row=self._chosen_row()),
            Shared("tournaments/regions/standings.html", _standings),
        ]

    def _chosen_row(self) -> dict[str, Any] | None:
        entry = number_in(self.request.GET, "entry")
        rows = self.subject.standings if entry else []
        row = next((row for row in rows if row["entry"] == entry), None)
        return row and _worded(row, _wordings(self.subject.tournament))
