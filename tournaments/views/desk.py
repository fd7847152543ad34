"""The director's board, and what is done from it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.feedback import refusal_as_message
from core.forms import number_in, numbers_in
from engine import CONTRACTS
from engine.rules import HAND_SIZES
from engine.words import contract_name
from tournaments import limits
from tournaments.formats.settings import ROUNDS
from tournaments.models import Entry, Pairing, Tournament
from tournaments.reading import Event
from tournaments.services import deadline, events, rounds
from tournaments.views.address import address_choice
from tournaments.views.base import director_page, show
from tournaments.views.event import chosen_pairings

Status = Pairing.Status
URGENCY = [Status.DISPUTED, Status.REPORTED, Status.READY, Status.PLAYING, Status.SCORING]


@director_page
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """What the director should do next, and the tables that are still out."""
    event = Event(tournament)
    snapshot = event.snapshot
    number = number_in(request.GET, "table")
    if number:
        return open_table(request, event, number)
    outstanding = outstanding_in(event)
    latest = event.rounds[-1] if event.rounds else None
    draft = event.pairings(status=Status.DRAFT)
    in_rounds = not (event.league or tournament.format_class.drop_in)
    current = event.pairings(round=latest) if latest and in_rounds and not latest.knockout else []
    unseated = [event.entries[entry] for waiting in rounds.unseated(snapshot).values() for entry in waiting]
    coming = [] if outstanding else snapshot.next_stages()
    first_of_bracket = next((drawn.number for drawn in event.rounds if drawn.knockout), None)
    return show(
        request,
        tournament,
        "desk",
        outstanding=outstanding,
        by_fixtures=bool(event.league),
        begun=[pairing for pairing in outstanding if pairing.status != Status.READY or pairing.table_id],
        latest=latest if current else None,
        finished=[pairing for pairing in current if pairing.status in Pairing.SETTLED],
        top=event.podium(),
        draft=draft,
        drafted=sorted((entry for pairing in draft for side in pairing.entries for entry in side), key=str),
        number=(latest.number if latest else 0) + 1,
        next_stage=coming[0] if coming else None,
        planned=max((snapshot.format_of(stage).planned_rounds() for stage in coming), default=0),
        takes_rounds=tournament.format_class.takes(ROUNDS),
        takes_bots_still=deadline.is_ahead(tournament),
        checked_in=len(snapshot.active),
        latecomers=_latecomers(event),
        not_checked_in=sum(entry.status == Entry.Status.REGISTERED for entry in event.entries.values()),
        unseated=unseated,
        address_choice=address_choice(request),
        take_back=first_of_bracket or (latest.number if latest else None),
    )


def _latecomers(event: Event) -> int:
    if event.tournament.status != Tournament.Status.RUNNING:
        return 0
    return sum(entry.status == Entry.Status.WAITING for entry in event.entries.values())


def outstanding_in(event: Event) -> list[Pairing]:
    """The matches with no result yet, the most urgent first."""
    return sorted(
        event.pairings(status__in=URGENCY), key=lambda pairing: URGENCY.index(Status(pairing.status))
    )


def open_table(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    """Sheets come to the desk in any order, so each is found by typing its table's number."""
    for pairing in [*outstanding_in(event), *event.current()]:
        if pairing.table_number == number:
            return redirect(pairing)
    messages.error(request, _("There is no table %(table)d in this round.") % {"table": number})
    return redirect(request.path)


@require_POST
@director_page
def act(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Do what a button at the desk asks."""
    form = request.POST
    user = request.user
    action = form.get("act", "")
    number = number_in(form, "number") or 0
    entries = numbers_in(form, "entry")
    with refusal_as_message(request):
        if action in ("draft", "publish"):
            rounds.draw_round(user, tournament, number, action == "publish", number_in(form, "draft"))
        elif action == "swap":
            rounds.swap(user, tournament, number, *[*entries, 0, 0][:2])
        elif action == "take_back":
            rounds.take_back(user, tournament, number)
        elif action == "add_table":
            for added in Event(tournament).named(rounds.seat_unseated(user, tournament, entries)):
                seats = {"table": added.table_number, "first": added.names[0], "second": added.names[1]}
                messages.success(
                    request, _("They are at table %(table)d: %(first)s against %(second)s.") % seats
                )
        elif action == "end":
            events.end_early(user, tournament)
        elif action == "try_again":
            events.try_again(user, tournament)
        elif action == "resume":
            events.resume(user, tournament)
        elif action in ("start", "pause", "clear"):
            events.set_timer(user, tournament, action, min(number_in(form, "minutes") or 0, limits.MINUTES))
        elif action in ("longer", "shorter"):
            events.set_timer(user, tournament, "move", 5 if action == "longer" else -5)
    return redirect("tournaments:desk", tournament.pk)


@director_page
def audit_log(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Who changed what, newest first."""
    page = Paginator(tournament.audit_lines.select_related("actor"), 100).get_page(request.GET.get("page"))
    return show(request, tournament, "log", page=page)


@director_page
def printed_sheets(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """For directors alone, because a sheet's QR code lets its holder write the score."""
    event = Event(tournament)
    match = number_in(request.GET, "match")
    in_round = chosen_pairings(event, number_in(request.GET, "round"), event.current())["pairings"]
    chosen = event.pairings(pk=match) if match else in_round
    pairings = [one for one in chosen if one.table_number]
    deals = [(contract_name(CONTRACTS[number]), HAND_SIZES[number]) for number in tournament.contracts]
    return show(request, tournament, "print_sheets", pairings=pairings, deals=deals)
