"""The one way to change a table: lock it, change it, work out what happens next, commit, and then say so."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import transaction
from django.forms.models import model_to_dict
from django.utils.translation import gettext as _

from core import uptime
from core.jobs import enqueue
from core.live import publish
from core.live.hub import hint
from core.refusals import NotFound
from engine import Action, Deal, Illegal, Rules, fairness, points, scoring
from engine.deal import OUT
from games.models import LogEntry, Seat, Table
from games.services import matches
from games.signals import table_started
from games.tables import timing
from games.tables.log import Step, read_steps, record_of

LOBBY_TOPIC, DUE_TOPIC = "lobby", "due"
BOT_MOVE, BOT_MATCH = "bot_move", "bot_match"


def topic_of(table_id: int) -> str:
    return f"table.{table_id}"


def new_secret() -> str:
    return secrets.token_hex(32)


def lock(table_id: int) -> Table:
    # Two moves at one seq, or a move and its time-out, take turns here.
    table = Table.objects.select_for_update().filter(pk=table_id).first()
    if table is None:
        raise NotFound(_("There is no such table."))
    return table


def announce(table: Table, fields: Sequence[str] | None = None) -> None:
    """Save a locked table as a new revision, and tell its listeners once that is committed."""
    table.revision += 1
    table.save(update_fields=None if fields is None else ["revision", *fields])
    revision = str(table.revision)
    transaction.on_commit(lambda: hint(topic_of(table.pk), revision))


@contextmanager
def sitting_at(table_id: int) -> Iterator["Sitting"]:
    with transaction.atomic():
        sitting = Sitting(lock(table_id))
        yield sitting
        sitting.rise()


class Sitting:
    def __init__(self, table: Table) -> None:
        self.table, self.seats, self.now = table, list(table.seats.all()), uptime.now()
        self.rules = Rules.from_json(table.rules)
        # Set by a job that will itself make any bot's move that is due at once.
        self.bots_are_driven = False
        self._as_found = [model_to_dict(seat) for seat in self.seats]
        self._lobby_row = self._in_lobby()

    @cached_property
    def steps(self) -> list[Step]:
        """The latest deal's log, as the lock found it."""
        return read_steps(self.table)

    @cached_property
    def deal(self) -> Deal | None:
        return self.steps[-1].after if self.steps else None

    @property
    def seat_to_play(self) -> Seat | None:
        playing = self.table.status == Table.Status.PLAYING
        return self.seats[self.deal.turn] if playing and self.deal and not self.deal.end else None

    def seat_of(self, user: Any) -> Seat | None:
        return next(
            (seat for seat in self.seats if seat.joined and user.pk and seat.user_id == user.pk), None
        )

    def append(self, kind: str, data: dict[str, Any], seat: int | None = None, move_id: str = "") -> None:
        table = self.table
        table.seq += 1
        table.waiting_since = self.now
        LogEntry.objects.create(
            table=table, seq=table.seq, deal=table.deal, kind=kind, seat=seat, move_id=move_id, data=data
        )

    def play(self, actions: Sequence[Action], move_id: str = "") -> None:
        """Apply the actions of the seat whose turn it is, all or none. Raises Illegal."""
        deal, seat = self.deal, self.seat_to_play
        assert deal and seat
        for action in actions:
            if deal.turn != seat.number:
                raise Illegal(_("A discard ends the turn, so nothing may follow it."))
            deal = deal.apply(action)[0]
        self.append(
            LogEntry.Kind.MOVE, {"actions": [action.to_json() for action in actions]}, seat.number, move_id
        )
        self.deal = deal
        if deal.end or deal.turn != seat.number:
            if not seat.played_by_bot:
                seat.bank = timing.time_left(self.table, seat, self.now)[1]
            self.table.turn_started_at = self.now
        if deal.end:
            self.table.sheet = [*self.table.sheet, list(deal.points)]
            self.table.summary = _summary_of(deal)

    def stop(self, reason: str, seat: int | None = None, detail: str = "") -> None:
        if self.table.status != Table.Status.FINISHED:
            self.append(LogEntry.Kind.STOP, {"reason": reason, "seat": seat, "detail": detail})
            self._finish()

    def rise(self) -> None:
        table = self.table
        if table.status == Table.Status.WAITING and all(seat.joined for seat in self.seats):
            table.status, table.waiting_since = Table.Status.PLAYING, self.now
            table_started.send(Table, table=table)
        table.due_at = self._move_on() if table.status == Table.Status.PLAYING else None
        for seat, as_found in zip(self.seats, self._as_found, strict=True):
            if model_to_dict(seat) != as_found:
                seat.save()
        announce(table)
        # The timers look every second anyway.
        if table.due_at and table.due_at < self.now + timedelta(seconds=2):
            transaction.on_commit(lambda: hint(DUE_TOPIC, f"{table.pk}/{table.revision}"))
        if self._in_lobby() != self._lobby_row:
            publish(LOBBY_TOPIC)

    def _in_lobby(self) -> tuple[object, ...]:
        return self.table.status, *((seat.name, seat.joined) for seat in self.seats)

    def _move_on(self) -> datetime | None:
        """Do whatever is due, and say when something next will be."""
        table = self.table
        self._stand_in_for_the_absent()
        if self.deal is None or self.deal.end:
            if not scoring.needs_deal(table.sheet, self.rules, table.tie_break):
                self._finish()
                return None
            due = timing.next_deal_at(table, self.seats)
            if due is None or due > self.now:
                return due
            self._deal_next()
        seat = self.seat_to_play
        assert seat
        if not seat.played_by_bot:
            due = timing.deadline(table, seat)
            if due is None or due > self.now:
                return due
            seat.stand_in, seat.bank = Seat.StandIn.TIMEOUT, 0
        due = timing.bot_moves_at(table)
        if due > self.now:
            return due
        if not self.bots_are_driven:
            unwatched = table.tournament and not table.pace and all(seat.bot for seat in self.seats)
            payload = {"table": table.pk, "seq": table.seq}
            enqueue(BOT_MATCH if unwatched else BOT_MOVE, f"{table.pk}/{table.revision}", payload)
        return None

    def _stand_in_for_the_absent(self) -> None:
        if self.table.tournament or any(seat.present and not seat.played_by_bot for seat in self.seats):
            for seat in self.seats:
                if not seat.present and not seat.played_by_bot:
                    seat.stand_in = Seat.StandIn.ABSENT

    def _deal_next(self) -> None:
        table, values = self.table, [seat.shuffle_value for seat in self.seats]
        dealer = fairness.first_dealer(table.next_secret, values)
        data: dict[str, Any] = {"dealer": dealer, "totals": scoring.totals_of(table.sheet)}
        if table.deal < len(table.fixed_deals):
            data |= {**table.fixed_deals[table.deal], "fairness": None}
        else:
            data["deck"] = fairness.fair_deck(table.next_secret, values)
            data["fairness"] = fairness.proof_of(table.next_secret, values)
        if self.deal:
            data["dealer"] = (self.deal.dealer + 1) % 4
        table.deal += 1
        # A secret of its own for each deal, so that one's reveal says nothing of the next.
        table.next_secret, table.turn_started_at = new_secret(), self.now
        for seat in self.seats:
            seat.shuffle_value, seat.ready = "", False
        self.append(LogEntry.Kind.DEAL, data)
        self.deal = Deal.start(data["deck"], data["dealer"], self.rules, table.deal, data["totals"])[0]

    def _finish(self) -> None:
        table, record = self.table, record_of(self.table)
        table.status = Table.Status.FINISHED
        table.result = {"winner": record["winner"], "stopped": record.get("stopped")}
        if table.deal:
            table.match = matches.submit_record(
                record,
                origin=table.origin,
                title=table.title,
                users=[seat.user_id for seat in self.seats],
                private=table.private,
                key=table.key,
            )


def _summary_of(deal: Deal) -> dict[str, Any]:
    return {
        "deal": deal.number,
        "end": deal.end,
        "seat": deal.turn if deal.end == OUT else None,
        "hands": [list(hand) for hand in deal.hands],
        "card_points": [[points([card]) for card in hand] for hand in deal.hands],
        "hand_points": [points(hand) for hand in deal.hands],
        "points": list(deal.points),
    }
