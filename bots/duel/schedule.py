"""Plays a duel's matches, in one process or several, with the same results in the same order."""

import contextlib
import multiprocessing
import random
import signal
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from bots.runner import Limits, PlatformFault, Played
from bots.runner.entrants import Entrant
from bots.runner.referee import Referee

LEAVING_SECONDS = 10


@dataclass(frozen=True)
class Duel:
    """Two bots, and all that decides their matches."""

    first: Entrant
    second: Entrant
    seed: int
    rules: dict[str, Any]
    limits: Limits

    def play(self, numbers: Iterable[int]) -> Generator[Played]:
        """Play the matches with these numbers, in this process."""
        with Referee([self.first, self.second] * 2, self.limits) as referee:
            for number in numbers:
                # Chance of its own for each match, so that it does not matter which job plays it.
                yield referee.play(self.rules, chance=random.Random(f"{self.seed}/{number}"))


def play_duel(duel: Duel, matches: int, jobs: int) -> Generator[Played]:
    """Play `matches` matches, `jobs` at a time, and give them in order."""
    jobs = min(jobs, matches)
    if jobs == 1:
        yield from duel.play(range(matches))
        return
    with contextlib.ExitStack() as stack:
        pipes = [stack.enter_context(_job(duel, range(first, matches, jobs))) for first in range(jobs)]
        for number in range(matches):
            yield _receive(pipes[number % jobs])
        for pipe in pipes:
            # It closes once the job's bots have had their moment to save their work.
            pipe.poll(LEAVING_SECONDS)


@contextlib.contextmanager
def _job(duel: Duel, numbers: range) -> Generator[Connection]:
    # Spawned, so that it holds no other job's pipe. Then its own breaks if we die, and it stops.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(duel, numbers, theirs))
    with ours:
        with theirs:
            process.start()
        try:
            yield ours
        finally:
            process.kill()  # its bots go with it
            process.join()


def _work(duel: Duel, numbers: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the parent's to deal with
    with contextlib.suppress(ConnectionError), contextlib.closing(duel.play(numbers)) as matches:
        try:
            for played in matches:
                pipe.send(played)
        except PlatformFault as fault:
            pipe.send(fault)


def _receive(pipe: Connection) -> Played:
    try:
        result: Played | PlatformFault = pipe.recv()
    except (EOFError, ConnectionError):
        raise PlatformFault("One of the jobs stopped before its matches were played.") from None
    if isinstance(result, PlatformFault):
        raise result
    return result
