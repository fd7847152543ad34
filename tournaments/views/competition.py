"""What a bot competition adds to an event's pages: sending a bot, a series' matches, and the sources."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.viewers import Viewer, account_of
from bots import limits as bot_limits
from bots.models import BotLog
from bots.services.availability import why_no_uploads
from core.forms import LimitedFileInput, number_in
from core.live import Personal, Region, Shared
from core.refusals import Refusal
from core.streaming import streamed_file
from tournaments.models import BotSubmission, Entry, Pairing, Tournament
from tournaments.ranking.series import FORFEIT_POINTS, seating_of
from tournaments.services import deadline, series, sources, submissions
from tournaments.views.base import director_page, event_page, show
from tournaments.views.hall import EventView, Hall

# A version's number follows a bot's name.
REF_LENGTH = bot_limits.NAME_LENGTH + 8


class SubmissionForm(forms.Form):
    """A file to upload, or one of the entrant's bots."""

    source = forms.FileField(required=False, widget=LimitedFileInput(bot_limits.UPLOAD_BYTES))
    bot = forms.CharField(max_length=REF_LENGTH, required=False)
    share_source = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        """One or the other."""
        if not self.errors and bool(self.cleaned_data["source"]) == bool(self.cleaned_data["bot"]):
            raise forms.ValidationError(_("Choose either a file or one of your bots."))
        return self.cleaned_data


def overview_regions(view: EventView) -> list[Region]:
    """The rules, the reader's own bot, and the series of the `entry` in the query."""
    entry = number_in(view.request.GET, "entry")
    return [
        Shared("tournaments/competition/regions/rules.html", _rules),
        Personal(
            "tournaments/competition/regions/own_bot.html", **_own_bot(view.subject, view.request.user.pk)
        ),
        Shared(
            "tournaments/competition/regions/entry_series.html",
            _entry_series,
            entry=entry if entry in view.subject.event.entries else None,
        ),
    ]


def door_for(view: EventView) -> dict[str, bool]:
    """What the form that sends a bot depends on. It is outside the regions, so that a chosen file stays chosen."""
    tournament = view.subject.tournament
    entry = _own_entry(view.subject, view.request.user.pk)
    is_in = entry is not None and entry.status not in Entry.GONE
    is_barred = entry is not None and entry.status == Entry.Status.DISQUALIFIED
    return {
        "is_open": deadline.is_ahead(tournament) and not is_barred,
        "is_welcome": is_in or tournament.registration_open,
        "replaces": is_in and entry is not None and entry.pk in view.subject.event.sent_bots,
        "open_sources": tournament.open_sources,
    }


def form_context(view: EventView) -> dict[str, Any]:
    """What the form that sends a bot needs. Each part is read only if the form is shown."""
    return {
        "sending": door_for(view),
        "no_uploads": why_no_uploads,
        "has_read_sources": lambda: submissions.has_read_sources(view.request.user, view.subject.tournament),
        "own_versions": lambda: submissions.versions_to_offer(view.request.user),
        "most_bytes": bot_limits.UPLOAD_BYTES,
    }


def _rules(hall: Hall) -> dict[str, Any]:
    tournament = hall.tournament
    return {"tournament": tournament, "is_open": deadline.is_ahead(tournament), "penalty": FORFEIT_POINTS}


def _own_entry(hall: Hall, user_id: int | None) -> Entry | None:
    own = [hall.event.entries[entry] for entry in hall.whereabouts.entries_of(user_id)]
    return max(own, key=lambda entry: (entry.status != Entry.Status.WITHDRAWN, entry.pk), default=None)


def _own_bot(hall: Hall, user_id: int | None) -> dict[str, Any]:
    entry = _own_entry(hall, user_id)
    if entry is None:
        return {}
    sent = hall.event.sent_bots.get(entry.pk)
    return {
        "tournament": {"pk": hall.id, "status": hall.tournament.status},
        "entry": {"id": entry.pk, "status": entry.status, "status_name": entry.get_status_display()},
        "playing": _described(sent.playing, hall) if sent and sent.playing else None,
        "newer": _described(sent.latest, hall) if sent and sent.latest != sent.playing else None,
    }


def _described(submission: BotSubmission, hall: Hall) -> dict[str, Any]:
    """For its author alone, since a rejection may quote the source."""
    version = submission.version
    return {
        "ref": version.ref,
        "url": version.get_absolute_url(),
        "status": submission.status,
        "sent": date_format(timezone.localtime(submission.sent_at, hall.zone), "DATETIME_FORMAT"),
        "source_shared": submission.source_shared,
        "report": version.report if submission.status == BotSubmission.Status.REJECTED else "",
    }


def _entry_series(hall: Hall, entry: int | None) -> dict[str, Any]:
    if entry is None:
        return {}
    return {"chosen": hall.event.entries[entry], "pairings": hall.event.pairings(members__entry=entry)}


def series_context(user: Viewer, pairing: Pairing) -> dict[str, Any]:
    """The matches of a pairing's series, each marked if the reader's own bot left a log in it."""
    played = list(series.scored_matches(pairing))
    logs = BotLog.objects.filter(match__in=[row.pk for row in played], version__bot__owner=user.pk or 0)
    logged = set(logs.values_list("match", flat=True))
    rows = []
    for row in played:
        result = row.result
        rows.append(
            {
                "number": row.number + 1,
                "decks": seating_of(row.number, pairing.tournament.series_length).decks + 1,
                "result": result,
                "forfeiter": "" if result.forfeited_by is None else pairing.names[result.forfeited_by],
                "fault": row.fault,
                "replay_url": row.replay_url,
                "has_log": row.pk in logged,
            }
        )
    return {"rows": rows, "penalty": FORFEIT_POINTS}


@require_POST
@login_required
@event_page
def send_bot(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Enter a bot, or replace the one that is entered."""
    form = SubmissionForm(request.POST, request.FILES)
    user = account_of(request)
    if not form.is_valid():
        messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
        return redirect(tournament)
    sent = form.cleaned_data
    try:
        if sent["source"]:
            submissions.upload_bot(user, tournament, sent["source"], share_source=sent["share_source"])
        else:
            submissions.choose_bot(user, tournament, sent["bot"], sent["share_source"])
    except (
        Refusal
    ) as refusal:  # even a Forbidden, which is from a stale page more likely than from a stranger
        messages.error(request, refusal.message)
    return redirect(tournament)


@director_page
def source(request: HttpRequest, tournament: Tournament, submission_id: int) -> HttpResponse:
    """One bot's files, as text."""
    submission, files = sources.read_source(request.user, tournament, submission_id)
    return show(request, tournament, "source", submission=submission, files=files)


def sources_response(request: HttpRequest, tournament: Tournament) -> StreamingHttpResponse:
    """Every source that the directors may read, as one download."""
    pieces = sources.zip_of_sources(request.user, tournament)
    return streamed_file(request, pieces, f"{tournament.name} - sources.zip", "application/zip")


@director_page
def all_sources(request: HttpRequest, tournament: Tournament) -> Any:
    """The download of every source."""
    return sources_response(request, tournament)
