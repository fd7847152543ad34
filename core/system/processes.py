"""Starting, slowing and stopping other processes, so that none outlives this one."""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import Any

if sys.platform == "win32":
    from . import windows

# Leads a child's process group and waits on a pipe that only we hold. The kernel closes the pipe however
# we end, kill -9 included, and the whole group goes. Unlike PR_SET_PDEATHSIG, this works on macOS too.
KEEPER = ["/bin/sh", "-c", "trap '' INT TERM HUP; read -r _; kill -s KILL 0"]
NICENESS = 10

Child = subprocess.Popen[bytes]


def start_child(
    arguments: Sequence[str],
    cleanup: contextlib.ExitStack,
    environment: Mapping[str, str] | None = None,
    *,
    ends_with_us: bool = False,
    **options: Any,
) -> Child:
    """Run a program out of Ctrl-C's reach. It and its children end when `cleanup` closes, or we die.

    `ends_with_us` says that it has no children and sees to its own end. `options` are Popen's. Raises OSError.
    """
    if sys.platform == "win32":
        arguments, environment = windows.past_the_launcher(arguments, environment)
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    elif ends_with_us:
        options["start_new_session"] = True
    else:
        nowhere = subprocess.DEVNULL
        keeper = subprocess.Popen(
            KEEPER, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0
        )
        options["process_group"] = cleanup.enter_context(keeper).pid
    child = cleanup.enter_context(subprocess.Popen(arguments, env=environment, **options))
    cleanup.callback(child.kill)
    if sys.platform == "win32":
        cleanup.enter_context(windows.job_around(child.pid))
    return child


def become(arguments: Sequence[str]) -> int:
    """Let a program take this one's place, with its terminal and its Ctrl-C. Gives the exit status."""
    if sys.platform == "win32":
        # Alone, or a browser that it opens would end with it, and all of its user's tabs.
        with subprocess.Popen(arguments) as child, windows.job_around(child.pid, alone=True):
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            return child.wait()
    return os.execv(arguments[0], list(arguments))


def ask_to_stop(child: Child, stop_signal: signal.Signals = signal.SIGTERM) -> None:
    """Ask a program to leave in its own time. On Windows, one that does not `hear_stop_requests` is killed."""
    if sys.platform != "win32":
        child.send_signal(stop_signal)
    elif not windows.request_stop(child.pid):
        child.kill()


def hear_stop_requests() -> None:
    """Have `ask_to_stop` reach this process as SIGTERM, also on Windows, which sends no signals."""
    if sys.platform == "win32":

        def listen() -> None:
            windows.wait_for_stop_request()
            signal.raise_signal(signal.SIGTERM)

        threading.Thread(target=listen, name="stop", daemon=True).start()


def stop_signals() -> list[signal.Signals]:
    """Those of Ctrl-C, `kill`, and the terminal closing."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        signals.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup means what it says
        signals.append(signal.SIGHUP)
    return signals


def freeze(child: Child) -> None:
    """Take the processor from a program, until it is interrupted or killed."""
    if sys.platform == "win32":
        windows.suspend(child.pid)
    else:
        child.send_signal(signal.SIGSTOP)


def interrupt(child: Child) -> None:
    """As Ctrl-C would, even if it is frozen. Windows has no Ctrl-C for one process, so there it is killed."""
    if sys.platform == "win32":
        child.kill()
    else:
        child.send_signal(signal.SIGINT)
        child.send_signal(signal.SIGCONT)


def was_killed(status: int) -> bool:
    """Whether this exit status is that of `kill`, or of a machine out of memory. Windows does not say."""
    return sys.platform != "win32" and -status in (signal.SIGKILL, signal.SIGTERM)


def lower_priority() -> None:
    """Let other programs go before this one and its children."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def split_command(command: str) -> list[str]:
    """The arguments of a command line, as its user would type it here. Raises ValueError."""
    # On Windows a backslash parts folders, and escapes nothing.
    return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
