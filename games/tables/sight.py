"""The one place that decides what a seat or a spectator is shown. A `seat` of None is a spectator."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from core import uptime
from core.refusals import NotFound
from engine import Deal, Event, Rules, View, fairness, read_action, scoring, seen_by
from games.models import LogEntry, Seat, Table
from games.tables import chat, timing
from games.tables.commentary import lines_for
from games.tables.log import Step, read_steps

Json = dict[str, Any]


def seat_json(seat: Seat) -> Json:
    return {
        "seat": seat.number,
        "name": seat.name,
        "user": seat.user_id,
        "username": seat.user.username if seat.user else None,
        "bot": seat.bot or None,
        "open": seat.is_open,
        "joined": seat.joined,
        "present": seat.present or bool(seat.bot),
        "stand_in": seat.stand_in or None,
        "bank": round(seat.bank, 1),
    }


def row_json(table: Table, seats: Sequence[Seat]) -> Json:
    return {
        "id": table.pk,
        "status": table.status,
        "title": table.title,
        "url": table.get_absolute_url(),
        "rules": table.rules,
        "pace": table.pace,
        "private": table.private,
        "tournament": table.tournament,
        "seats": [seat_json(seat) for seat in seats],
        "created_at": table.created_at.isoformat(),
    }


class Scene:
    """A table as it was at one revision. `steps` reach back at least to the start of the latest deal."""

    def __init__(self, table: Table, steps: list[Step] | None = None) -> None:
        self.table = table
        self.seats = list(Seat.objects.filter(table=table).select_related("user"))
        self.steps = read_steps(table) if steps is None else steps
        self.deal = self.steps[-1].after if self.steps else None
        self.names = [seat.name for seat in self.seats]

    def seat_of(self, user_id: int | None) -> int | None:
        return next(
            (seat.number for seat in self.seats if seat.joined and user_id and seat.user_id == user_id), None
        )

    @cached_property
    def this_deal(self) -> list[Step]:
        starts = [index for index, step in enumerate(self.steps) if step.kind == LogEntry.Kind.DEAL]
        return self.steps[starts[-1] if starts else 0 :]

    def view(self, seat: int | None) -> View | None:
        view = self.deal.view(seat) if self.deal else None
        return view._replace(turn=None) if view and self.table.result else view

    def events(self, seat: int | None, steps: Sequence[Step]) -> list[Event]:
        return seen_by(seat, [event for step in steps for event in step.events])

    def news(self, seat: int | None, steps: Sequence[Step]) -> Json:
        events: list[Event] = []
        lines: list[str] = []
        for step in steps:
            seen = seen_by(seat, step.events)
            events += seen
            lines += lines_for(seen, self.names, step.after.melds if step.after else ())
        return {"events": events, "lines": lines}

    def state(self, seat: int | None) -> Json:
        table, view, seated = self.table, self.view(seat), seat is not None
        return {
            **self._public,
            "seat": seat,
            "view": view.to_json() if view else None,
            "key": table.key if seated and table.private else None,
            "hints": seated and not table.tournament,
            "fairness": {
                **self._commitments,
                "sent": seat is not None and bool(self.seats[seat].shuffle_value),
            },
            "chat": chat.room_json(table, seat),
        }

    def state_for(self, user_id: int | None) -> Json:
        """A private table's maker may invite others without sitting at it."""
        state, table = self.state(self.seat_of(user_id)), self.table
        return (
            {**state, "key": table.key} if table.private and user_id and user_id == table.maker_id else state
        )

    @cached_property
    def _public(self) -> Json:
        table, match = self.table, self.table.match if self.table.match_id else None
        scored = match if match and self.steps[-1].kind == LogEntry.Kind.SCORE else None
        return {
            **row_json(table, self.seats),
            "seq": table.seq,
            "revision": table.revision,
            "maker": table.maker_id,
            "event_url": table.event_url,
            "lesson": table.lesson,
            "deals": len(Rules.from_json(table.rules).deals),
            "hands": [list(hand) for hand in self.deal.hands] if self.deal and table.open_hands else None,
            "clock": self._clock(),
            "sheet": {"deals": table.sheet, "totals": list(scoring.totals_of(table.sheet))},
            "summary": table.summary,
            "pause": self._pause(),
            "watchers": table.watchers,
            "result": table.result,
            "scorecard": scored.scorecard if scored else None,
            "match": scored.pk if scored else None,
            "next_table": table.next_table_id,
        }

    @cached_property
    def _commitments(self) -> Json:
        proof = self.this_deal[0].data.get("fairness") if self.this_deal else None
        upcoming = None if self.table.result else fairness.commitment_to(self.table.next_secret)
        return {"current": proof["commitment"] if proof else None, "next": upcoming}

    def _clock(self) -> Json | None:
        table, view = self.table, self.view(None)
        if table.clock_turn is None:
            return None
        clock = {
            "turn": table.clock_turn,
            "bank": table.clock_bank,
            "seat": None,
            "turn_left": None,
            "bank_left": None,
        }
        if view is None or view.turn is None or self.seats[view.turn].played_by_bot:
            return clock
        turn, bank = timing.time_left(table, self.seats[view.turn], uptime.now())
        return {**clock, "seat": view.turn, "turn_left": round(turn, 1), "bank_left": round(bank, 1)}

    def _pause(self) -> Json | None:
        table = self.table
        if table.result or not self.deal or not self.deal.end:
            return None
        seconds = round(max((table.due_at - uptime.now()).total_seconds(), 0), 1) if table.due_at else None
        return {
            "waiting_for": [seat.number for seat in timing.readers(self.seats) if not seat.ready],
            "seconds": seconds,
        }


def frame_of(deal: Deal, events: list[Event], names: Sequence[str]) -> Json:
    """A position with every hand open. Only for a deal that is over."""
    public = seen_by(None, events)
    hands = [list(hand) for hand in deal.hands]
    return {
        "view": deal.view(None).to_json(),
        "hands": hands,
        "events": public,
        "lines": lines_for(public, names, deal.melds),
    }


def broadcast(table: Table, number: int | None) -> Json:
    """A finished deal with open hands, action by action."""
    number = number or len(table.sheet)
    if not 1 <= number <= len(table.sheet):
        raise NotFound(_("That deal has not been played to its end."))
    names = [seat.name for seat in table.seats.all()]
    first, *steps = read_steps(table, number, number)
    deal = first.after
    assert deal
    frames = [frame_of(deal, first.events, names)]
    for action in (action for step in steps for action in step.data.get("actions", ())):
        deal, events = deal.apply(read_action(action))
        frames.append(frame_of(deal, events, names))
    return {"deal": number, "frames": frames}
