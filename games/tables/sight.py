"""The one place that decides what a seat or a spectator is shown. A `seat` of None is a spectator."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext as _

from accounts.site_names import shown_name
from core.refusals import NotFound
from engine import Deal, Event, View, fairness, read_action, scoring, seen_by
from engine.evaluation import public_chance
from games.tables import presets, rows, wording
from games.tables.commentary import lines_for
from games.tables.machine import log, timing
from games.tables.machine.state import Json, SeatState, Step, TableState
from games.tables.machine.step import HOST_JOBS
from games.titles import shown_title


def row_json(table: TableState) -> Json:
    """A table as the lobby lists it."""
    return {
        "id": table.id,
        "status": table.status,
        "title": shown_title(table.title),
        "url": table.url,
        "rules": table.rules,
        "pace": table.pace,
        "private": table.private,
        "tournament": table.tournament,
        "seats": [_seat_json(seat) for seat in table.seats],
        "created_at": table.created_at.isoformat(),
    }


def _seat_json(seat: SeatState) -> Json:
    return {
        "seat": seat.number,
        "name": shown_name(seat.name),
        "user": seat.user_id,
        "username": seat.username,
        "bot": seat.bot or None,
        "open": seat.is_open,
        "joined": seat.joined,
        "present": seat.present or bool(seat.bot),
        "disconnected": seat.disconnected,
        "stand_in": seat.stand_in or None,
        "bank": round(float(seat.bank), 1),
    }


def clock_json(table: TableState) -> Json | None:
    """The clock of the person whose turn it is, or None if the table has no clock."""
    if table.clock_turn is None:
        return None
    clock = {"turn": table.clock_turn, "bank": table.clock_bank}
    seat = table.seat_to_play
    if seat is None or seat.played_by_bot:
        return {**clock, "seat": None, "turn_left": None, "bank_left": None}
    turn, bank = timing.time_left(table, seat)
    return {**clock, "seat": seat.number, "turn_left": round(turn, 1), "bank_left": round(bank, 1)}


def events_for(seat: int | None, steps: Sequence[Step]) -> list[Event]:
    """What this seat saw of those steps."""
    return seen_by(seat, [event for step in steps for event in step.events])


class Scene:
    """One revision of a table, ready to be shown. What everyone sees alike is worked out once."""

    def __init__(self, table: TableState) -> None:
        self.table = table
        self._public_lines: dict[int, list[str]] = {}

    def view(self, seat: int | None) -> View | None:
        """The engine's view of the latest deal, or None before the first."""
        if self.table.position is None:
            return None
        view = self.table.position.view(seat)
        return view._replace(turn=None) if self.table.result else view

    def news(self, seat: int | None, steps: Sequence[Step]) -> Json:
        """The events of those steps, and their commentary."""
        events: list[Event] = []
        lines: list[str] = []
        for step in steps:
            seen = seen_by(seat, step.events)
            events += seen
            if seen != seen_by(None, step.events):
                lines += lines_for(seen, self._names, step.melds)
                continue
            if step.seq not in self._public_lines:
                self._public_lines[step.seq] = lines_for(seen, self._names, step.melds)
            lines += self._public_lines[step.seq]
        return {"events": events, "lines": lines}

    def state(self, seat: int | None) -> Json:
        """The table, as docs/api-tables.md describes it."""
        return {**self.shared, **self.own(seat)}

    def state_for(self, user_id: int | None) -> Json:
        """As `state`, by account. A private table's maker may invite others without sitting at it."""
        table = self.table
        seat = table.seat_of(user_id)
        state = self.state(seat.number if seat else None)
        if table.private and table.key and user_id and user_id == table.maker_id:
            state["key"] = table.key
        return state

    def own(self, seat: int | None) -> Json:
        """The part of `state` that differs from seat to seat."""
        table = self.table
        view = self.view(seat)
        seated = seat is not None
        sent = seat is not None and bool(table.seats[seat].shuffle_value)
        return {
            "seat": seat,
            "view": view.to_json() if view else None,
            "key": table.key if seated and table.private and table.key else None,
            "chance": None if seated else self._chance,
            "hints": seated and not table.tournament,
            "fairness": {**self._commitments, "sent": sent},
            "chat": {
                "room": "players" if seated else "spectators",
                "free_text": not table.tournament,
                "presets": self._presets,
            },
        }

    @cached_property
    def shared(self) -> Json:
        """The part of `state` that is the same for everyone."""
        table = self.table
        open_hands = table.position.hands if table.position and table.open_hands else None
        return {
            **self._row,
            "seq": table.seq,
            "revision": table.revision,
            "maker": table.maker_id,
            "event_url": table.event_url,
            "lesson": table.lesson,
            "retry": wording.retry_json(table),
            "deals": len(table.house_rules.deals),
            "hands": [list(hand) for hand in open_hands] if open_hands else None,
            "clock": clock_json(table),
            "sheet": {"deals": table.sheet, "totals": list(scoring.totals_of(table.sheet))},
            "summary": table.summary,
            "pause": self._pause(),
            "paused": bool(table.paused_at),
            "awaits_sandbox": table.bot_job in HOST_JOBS and not table.hosted and not table.result,
            "notices": wording.notices_json(table),
            "watchers": table.watchers,
            "result": wording.result_json(table),
            "cause": table.cause or None,
            "stand_ins": wording.shares_json(table.stand_ins, self._names),
            "scorecard": table.scorecard,
            "match": table.match_id if table.scorecard else None,
            "next_table": table.next_table_id,
        }

    @cached_property
    def _row(self) -> Json:
        return row_json(self.table)

    @cached_property
    def _names(self) -> list[str]:
        return [seat["name"] for seat in self._row["seats"]]

    @cached_property
    def _chance(self) -> float | None:
        """Team 0's chance of winning. It is given only a spectator's view, and is worked out only for one."""
        table = self.table
        if table.position is None or table.retry or (table.result and table.result["stopped"]):
            return None
        return round(public_chance(table.position.view(None)), 3)

    @cached_property
    def _presets(self) -> list[Json]:
        return presets.on_offer()

    @cached_property
    def _commitments(self) -> Json:
        steps = self.table.this_deal
        proof = steps[0].data.get("fairness") if steps else None
        is_last = self.table.result or self.table.retry
        upcoming = None if is_last else fairness.commitment_to(self.table.next_secret)
        return {"current": proof["commitment"] if proof else None, "next": upcoming}

    def _pause(self) -> Json | None:
        table = self.table
        if table.result or not table.position or not table.position.end:
            return None
        deals_at = timing.next_deal_at(table)
        return {
            "waiting_for": [seat.number for seat in timing.readers(table) if not seat.ready],
            "seconds": round(max((deals_at - table.clock_time).total_seconds(), 0), 1) if deals_at else None,
        }


def frame_of(deal: Deal, events: list[Event], names: Sequence[str]) -> Json:
    """A position with every hand open. Only for a deal that is over."""
    public = seen_by(None, events)
    return {
        "view": deal.view(None).to_json(),
        "hands": [list(hand) for hand in deal.hands],
        "events": public,
        "lines": lines_for(public, names, deal.melds),
    }


def broadcast(table: TableState, number: int | None) -> Json:
    """A finished deal with open hands, action by action."""
    number = number or len(table.sheet)
    if not 1 <= number <= len(table.sheet):
        raise NotFound(_("That deal has not been played to its end."))
    names = [shown_name(seat.name) for seat in table.seats]
    dealing, *moves = (one for one in rows.read_log(table.id, 0, table.seq, number) if one.deal == number)
    [dealt], deal = log.replay([dealing], table.house_rules)
    assert deal
    frames = [frame_of(deal, dealt.events, names)]
    for move in moves:
        for action in move.data.get("actions", ()):
            deal, events = deal.apply(read_action(action))
            frames.append(frame_of(deal, events, names))
    return {"deal": number, "frames": frames}
