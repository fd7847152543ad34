"""Hosts a table that has an upload: one job plays all of its bots, so that each upload lives for its match.

A host has a thread of its own, which starts its sandboxes and must outlast them. A worker runs only so many
hosts at once, and the other tables wait their turn. An event's tables with people have places of their own, and so
do friendly tables.

A host's payload holds `table`, and what a later host of that table needs: `banks`, each upload's time by seat;
`logs`, the id of each version's log; and `quiet_at`, the table's `seq` if it was left because nobody moved.
"""

import contextlib
import time
from collections import Counter
from datetime import timedelta
from typing import Any

from django.utils import timezone

from bots.ladder.history import keep_logs
from bots.models import BotLog, Version
from bots.runner import Limits
from bots.runner.log import Log
from bots.services.backend import UploadPlayer
from core.jobs import Run, fairness
from core.models import Job
from core.refusals import NotFound
from engine.seats import SeatPlayer
from games.players import player_for
from games.services.tables import STAND_IN
from games.tables import store
from games.tables.croupier import Croupier
from games.tables.machine.play import Note
from games.tables.machine.state import SeatState, TableState
from games.tables.machine.step import HOST_FRIENDLY_TABLE

WATCH_SECONDS = 1.0
# With no move for this long, a table gives its place to one that waits.
QUIET_SECONDS = 120.0
# It then stays out of the queue for this long, or it would be offered the place that it has just left.
REST_SECONDS = 3
# Any worker that has room takes a table sooner than this.
REALLY_WAITING = timedelta(seconds=2)
LOG_BYTES = 4 * Limits.log_bytes  # one version may hold every seat


def _needs_host(payload: dict[str, Any]) -> bool:
    """False for a table that was left for being quiet, and still waits for a person."""
    if "quiet_at" not in payload:
        return True
    try:
        table = store.load(payload["table"])
    except NotFound:
        return False
    return _has_stirred(table, payload["quiet_at"])


def _has_stirred(table: TableState, seq: int | None) -> bool:
    seat = table.seat_to_play
    return table.seq != seq or bool(seat and seat.played_by_bot and not table.paused_at)


class TableHost:
    """One turn at hosting a table: until its match ends, or until it should make way for another."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._table_id = run.payload["table"]
        self._uploads: dict[int, UploadPlayer] = {}
        self._seq = run.payload.get("quiet_at")
        self._quiet_from = 0.0  # if it still stands at `quiet_at`, it is quiet already

    def serve(self) -> None:
        """Play the bots' moves as they fall due. No sandbox outlasts this call."""
        try:
            self._tell_table(hosted=True)
            with contextlib.closing(Croupier(self._table_id, self._player_for)) as croupier:
                is_over = self._play(croupier)
            self._tell_table(hosted=False)
        except NotFound:  # the table has been deleted
            return
        finally:
            self._keep_logs()
        if not is_over:
            self._run.give_way(rest=REST_SECONDS, quiet_at=self._seq)

    def _tell_table(self, hosted: bool) -> None:
        if not store.load(self._table_id).result:
            store.run(self._table_id, Note({"hosted": hosted}))

    def _play(self, croupier: Croupier) -> bool:
        next_watch = 0.0
        while True:
            wait = croupier.play_due()
            if wait is None:
                return True
            self._note_banks()
            if time.monotonic() >= next_watch:
                next_watch = time.monotonic() + WATCH_SECONDS
                for upload in self._uploads.values():
                    upload.watch()
                if (self._is_quiet() and self._accounts_waiting()) or self._is_over_its_share():
                    return False
            self._run.pulse()
            time.sleep(min(wait, WATCH_SECONDS))

    def _player_for(self, seat: SeatState) -> SeatPlayer:
        player = player_for(seat.bot or STAND_IN, self._run.pulse)
        if isinstance(player, UploadPlayer):
            # A substitute is not charged for the time that the bot before it used.
            if seat.number not in self._uploads:
                player.bank = self._run.payload.get("banks", {}).get(str(seat.number), player.bank)
            self._uploads[seat.number] = player
        return player

    def _is_quiet(self) -> bool:
        table = store.load(self._table_id)
        if _has_stirred(table, self._seq):
            self._seq = table.seq
            self._quiet_from = time.monotonic() + QUIET_SECONDS
            return False
        return time.monotonic() >= self._quiet_from

    def _accounts_waiting(self) -> set[str]:
        waiting = fairness.waiting([self._run.kind]).filter(created_at__lte=timezone.now() - REALLY_WAITING)
        return {
            account for account, payload in waiting.values_list("account", "payload") if _needs_host(payload)
        }

    def _is_over_its_share(self) -> bool:
        """Whether this is the newest friendly table of someone who has two places more than someone who waits."""
        if self._run.kind.name != HOST_FRIENDLY_TABLE:
            return False
        running = Job.objects.filter(kind=HOST_FRIENDLY_TABLE, status=Job.Status.RUNNING)
        hosts = list(running.order_by("pk").values_list("account", "pk"))
        own = [job_id for account, job_id in hosts if account == self._run.account]
        if len(own) < 2 or own[-1] != self._run.job_id:
            return False
        places = Counter(account for account, _job_id in hosts)
        return any(places[account] + 2 <= len(own) for account in self._accounts_waiting())

    def _note_banks(self) -> None:
        banks = {str(seat): upload.bank for seat, upload in self._uploads.items()}
        self._remember("banks", banks)

    def _keep_logs(self) -> None:
        seats_of: dict[Version, list[int]] = {}
        for seat, upload in sorted(self._uploads.items()):
            if upload.version:
                seats_of.setdefault(upload.version, []).append(seat)
        for version, seats in seats_of.items():
            self._keep_log(version, seats)

    def _keep_log(self, version: Version, seats: list[int]) -> None:
        """One for the match, however many seats the version holds and however many hosts it has had."""
        log_id = self._run.payload.get("logs", {}).get(str(version.pk))
        log = BotLog.objects.filter(pk=log_id).first() or BotLog(version=version, in_event=True)
        parts = [log.text] if log.text else []
        for seat in seats:
            upload = self._uploads[seat]
            log.fault = upload.fault or log.fault
            if upload.log:
                parts.append(f"Seat {seat}:\n{upload.log}")
        text = Log(LOG_BYTES)
        text.write("\n".join(parts).encode())
        log.text = text.take()
        if log.pk:
            BotLog.objects.filter(pk=log.pk).update(text=log.text, fault=log.fault)
        else:
            keep_logs([log])
        if log.pk:
            self._remember("logs", {str(version.pk): log.pk})

    def _remember(self, name: str, news: dict[str, Any]) -> None:
        """Write to the job's row, where the next host finds it even if this worker is killed."""
        known = self._run.payload.get(name, {})
        if not news.items() <= known.items():
            self._run.payload[name] = {**known, **news}
            self._run.held().update(payload=self._run.payload)
