"""Pairings and standings as plain lines, to paste into a group chat. Columns would not line up there."""

from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.direction import apart, plain_line
from core.languages import listed
from tournaments.models import Pairing, Tournament


def pairings_text(tournament: Tournament, pairings: list[Pairing], number: int | None, link: str) -> str:
    """A line for each table, with its result if it has one. `number` is their round, if they share one."""
    if not pairings:
        return _message(apart(tournament.name), [_("Round 1 has not been drawn yet.")], link)
    title = _("Round %(number)d") % {"number": number} if number else _("Playing now")
    if pairings[0].stage.format_class.any_order:
        title = _("Fixtures")
    return _message(
        f"{apart(tournament.name)} · {title}",
        [*map(_pairing_line, pairings), "", str(tournament.venue_rules.score_note)],
        link,
    )


def _pairing_line(pairing: Pairing) -> str:
    names = [apart(name or _("Not yet known")) for name in pairing.names]
    if pairing.status != Pairing.Status.WAITING and not all(pairing.names):
        return f"{pairing.stage.format_class.bye_label}: {apart(''.join(pairing.names))}"
    if pairing.score:
        names = [f"{name} ({total})" for name, total in zip(names, pairing.score, strict=True)]
    if pairing.winner is None:
        line = _("%(first)s against %(second)s") % {"first": names[0], "second": names[1]}
    else:
        line = _("%(winner)s beat %(loser)s") % {
            "winner": names[pairing.winner],
            "loser": names[1 - pairing.winner],
        }
    if pairing.absent:
        line += f" ({pairing.get_outcome_display()})"
    table = _("Table %(table)d") % {"table": pairing.shown_table} if pairing.shown_table else ""
    where = listed(filter(None, [table, str(pairing.title or "")]))
    return f"{where}: {line}" if where else line


def standings_text(tournament: Tournament, tables: list[dict[str, Any]], link: str) -> str:
    """A line for each entry, best first, under its group if it has one."""
    if tournament.status == Tournament.Status.REGISTRATION:
        return _message(apart(tournament.name), [_("Play has not begun yet.")], link)
    title = _("Final standings") if tournament.status == Tournament.Status.FINISHED else _("Standings")
    lines = []
    for table in tables:
        lines += [table["title"]] if table["title"] else []
        lines += map(_standing_line, table["rows"])
    return _message(f"{apart(tournament.name)} · {title}", lines, link)


def _standing_line(row: dict[str, Any]) -> str:
    points = ngettext("%(points)s point", "%(points)s points", 1 if row["points"] == 1 else 2)
    # “1.” would make some chat programs renumber a list that has shared places.
    place = _("Still in:") if row["still_in"] else f"{row['rank']})"
    line = f"{place} " + listed([apart(row["name"]), points % {"points": floatformat(row["points"])}])
    if row["group"]:
        line += " · " + _("group %(group)d, place %(place)d") % {
            "group": row["group"],
            "place": row["group_rank"],
        }
    if row["disqualified"]:
        return _("%(line)s (disqualified)") % {"line": line}
    return _("%(line)s (withdrawn)") % {"line": line} if row["withdrawn"] else line


def _message(title: str, lines: list[str], link: str) -> str:
    return "\n".join([*map(plain_line, [title, "", *lines]), link])
