"""Shares a duel's boards among several processes."""

import contextlib
import multiprocessing
import signal
from collections.abc import Generator
from multiprocessing.connection import Connection

from bots.runner import PlatformFault

from .schedule import Board, Duel

LEAVING_SECONDS = 10


def play_in_jobs(duel: Duel, boards: int, jobs: int) -> Generator[Board]:
    """The same boards, in the same order, as one process would give."""
    with contextlib.ExitStack() as stack:
        pipes = [stack.enter_context(_job(duel, range(first, boards, jobs))) for first in range(jobs)]
        for number in range(boards):
            yield _receive(pipes[number % jobs])
        for pipe in pipes:
            # It closes once the job's bots have had their moment to save their work. Windows raises then.
            with contextlib.suppress(ConnectionError):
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
    with contextlib.suppress(ConnectionError), contextlib.closing(duel.play(numbers)) as boards:
        try:
            for board in boards:
                pipe.send(board)
        except PlatformFault as fault:
            pipe.send(fault)


def _receive(pipe: Connection) -> Board:
    try:
        result: Board | PlatformFault = pipe.recv()
    except (EOFError, ConnectionError):
        raise PlatformFault("One of the jobs stopped before its matches were played.") from None
    if isinstance(result, PlatformFault):
        raise result
    return result
