"""Landlock: the process may read the given paths and touch no other file."""

import os
import stat
import struct
from collections.abc import Iterable

from .kernel import call

# These three have the same numbers on every architecture.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = 1
PATH_BENEATH = 1
READ_FILE, READ_DIR = 1 << 2, 1 << 3
# A right that a ruleset does not name stays allowed, so we name all that this kernel knows.
RIGHTS_IN_VERSION = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}


def restrict(readable: Iterable[str], listable: Iterable[str]) -> None:
    version = call("this kernel does not offer Landlock", "syscall", CREATE_RULESET, None, 0, ASK_VERSION)
    handled = struct.pack("=Q", (1 << RIGHTS_IN_VERSION[min(version, max(RIGHTS_IN_VERSION))]) - 1)
    ruleset = call("making a Landlock ruleset", "syscall", CREATE_RULESET, handled, len(handled), 0)
    for path in readable:
        _allow(ruleset, path, READ_FILE | READ_DIR)
    for path in listable:
        _allow(ruleset, path, READ_DIR)
    call("enforcing Landlock", "syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        target = os.open(path, os.O_PATH)
    except (FileNotFoundError, PermissionError):
        return  # a dangling link, or a library upgraded away: it stays unreadable
    if not stat.S_ISDIR(os.fstat(target).st_mode):
        rights &= READ_FILE
    rule = struct.pack("=Qi", rights, target)
    call(f"allowing {path}", "syscall", ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
    os.close(target)
