"""The panel that stands beside a replay, for the author of a bot that played."""

import re
from itertools import groupby

from django.http import HttpRequest
from django.template.loader import render_to_string

from bots.models import Upload, Version
from bots.traces.reading import OwnMatch, own_side_of
from games.models import Match

# A file's name that any shell takes as it stands.
PLAIN_NAME = re.compile(r"\w[\w.-]*")


def panel_for(request: HttpRequest, match: Match) -> str:
    """Its HTML, or nothing for anyone else."""
    own = own_side_of(match, request.user)
    if own is None:
        return ""
    by_deal = groupby(own.decisions, lambda decision: decision.view["deal"])
    context = {
        "own": own,
        "deals": [(deal, list(decisions)) for deal, decisions in by_deal],
        "files": {seat.seat: _likely_file(seat.version) for seat in own.seats},
        "fault": _fault_in_brief(own),
        "fault_has_move": any(not decision.actions for decision in own.decisions),
    }
    return render_to_string("bots/traces/panel.html", context, request)


def _fault_in_brief(own: OwnMatch) -> str:
    """A traceback is in the last decision's log too, so only its last line is kept here."""
    logged = (own.decisions[-1].log or "").strip().splitlines()[:-1] if own.decisions else []
    return "\n".join(line for line in own.fault.splitlines() if line not in logged)


def _likely_file(version: Version) -> str:
    """`submit` names a bot after its file, so this is what the author most likely calls it."""
    entry = Upload.objects.filter(version=version).values_list("entry", flat=True).first() or ""
    name = version.bot.name if PLAIN_NAME.fullmatch(version.bot.name) else "bot"
    return f"{name}.wasm" if entry.endswith(".wasm") else f"{name}.py"
