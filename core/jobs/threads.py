"""Long, mostly idle jobs (`at_once`), each on a thread of its own beside the worker's one slot."""

import contextlib
import logging
import sys
import threading
from collections.abc import Collection
from typing import Any

from celery.signals import task_postrun, task_prerun
from django.db import DatabaseError, connection

from core.jobs import connections, fairness
from core.jobs.kinds import KINDS, Kind
from core.jobs.worker import attempt, claim_next, put_back, run_of
from core.models.jobs import Job
from core.refusals import OUTAGES

# A worker hears no messages while its slot is busy, so it also looks at the rows this often.
LOOK_EVERY = 0.25
# Otherwise it looks only when woken, and this often for a job whose rest is over.
IDLE_LOOK_EVERY = 2
# Python's own 5 ms would be paid for every query and pipe read, while the slot's job is thinking.
SWITCH_SECONDS = 0.0005

logger = logging.getLogger(__name__)
_woken = threading.Event()
_slot_is_busy = threading.Event()


def wake() -> None:
    """Have this worker look for such jobs now."""
    _woken.set()


def slot_is_busy() -> bool:
    """Whether this worker is running a task in its slot, for which a thread's own work may stand still."""
    return _slot_is_busy.is_set()


@task_prerun.connect
def _note_busy(**kwargs: Any) -> None:
    _slot_is_busy.set()


@task_postrun.connect
def _note_free(**kwargs: Any) -> None:
    _slot_is_busy.clear()


def _wait_for_cause() -> None:
    for _ in range(round(IDLE_LOOK_EVERY / LOOK_EVERY)):
        if _woken.wait(LOOK_EVERY) or _slot_is_busy.is_set():
            return


class JobThreads:
    """Starts the `at_once` jobs of some queues, whenever this worker has room for one."""

    def __init__(self, queues: Collection[str]) -> None:
        self._kinds = [kind for kind in KINDS.values() if kind.at_once and kind.queue in queues]
        self._running: dict[threading.Thread, Job] = {}
        self._stopping = False
        self._watcher = threading.Thread(target=self._watch, name="job-threads", daemon=True)

    def start(self) -> None:
        """Begin to watch for jobs, if these queues have any such kind."""
        if self._kinds:
            sys.setswitchinterval(SWITCH_SECONDS)
            self._watcher.start()

    def stop(self) -> None:
        """Start no more, and hand over those that are running, so that nobody waits for their leases."""
        self._stopping = True
        wake()
        if self._watcher.is_alive():
            self._watcher.join(timeout=1)
        with contextlib.suppress(DatabaseError):  # then their leases run out instead
            for row in list(self._running.values()):
                put_back(run_of(row))

    def fill(self) -> None:
        """Start waiting jobs until there are none, or no room."""
        for kind in self._kinds:
            while self._has_room(kind) and fairness.waiting([kind]).exists():
                if row := claim_next([kind]):
                    self._begin(row)

    def _has_room(self, kind: Kind) -> bool:
        running = [row for row in list(self._running.values()) if row.kind == kind.name]
        return len(running) < kind.at_once and not self._stopping

    def _begin(self, row: Job) -> None:
        thread = threading.Thread(target=self._run, args=[row], name=str(row), daemon=True)
        self._running[thread] = row
        try:
            thread.start()
        except RuntimeError:  # the machine has no thread to spare
            del self._running[thread]
            put_back(run_of(row))
            raise

    def _run(self, row: Job) -> None:
        try:
            attempt(row)
        except OUTAGES as error:
            logger.warning("Job %s lost the database, and will run again when its lease ends: %s", row, error)
        finally:
            del self._running[threading.current_thread()]
            wake()
            connection.close()

    def _watch(self) -> None:
        while not self._stopping:
            _woken.clear()
            try:
                self.fill()
            except OUTAGES as error:
                logger.debug("Jobs wait for the database: %s", error)  # the roll has said so
            except Exception:
                logger.exception("A job could not be started")
            connections.release()
            _wait_for_cause()
        connection.close()
