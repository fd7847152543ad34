"""What a tournament does by itself after any change."""

from django.utils import timezone

from tournaments.models import Tournament
from tournaments.services import audit, drawing, knockout, online
from tournaments.services.field import Field

Status = Tournament.Status


def carry_on(tournament: Tournament) -> None:
    if tournament.status == Status.REGISTRATION:
        return
    field = Field(tournament)
    while True:
        if tournament.bracket_seeds and not tournament.ended_early:
            knockout.bring_up_to_date(tournament, field)
        busy = drawing.unsettled(tournament).exists()
        more = busy or drawing.what_is_next(tournament, field)
        if busy or not more or not (tournament.auto_advance or field.is_all_bots):
            break
        drawing.drop_draft(tournament)
        drawing.publish_round(tournament, drawing.draft(tournament, None), None)
    if tournament.is_online:
        online.open_tables(tournament)
    if not more and tournament.status == Status.RUNNING:
        tournament.status, tournament.finished_at = Status.FINISHED, timezone.now()
        tournament.timer_ends_at = tournament.timer_paused_seconds = None
        audit.note(tournament, None, "finished")
    elif more and tournament.status == Status.FINISHED:
        tournament.status, tournament.finished_at = Status.RUNNING, None
        audit.note(tournament, None, "resumed")
