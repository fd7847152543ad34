"""Compiles the allow-list of system calls to a BPF program, and installs it."""

import ctypes
import errno
import struct

from .kernel import prctl
from .syscalls import (
    ARCHITECTURES,
    CONDITIONS,
    NUMBERS,
    WASMTIME_CONDITIONS,
    WASMTIME_NUMBERS,
    WITH_FALLBACKS,
    Conditions,
)

PR_SET_SECCOMP, MODE_FILTER = 22, 2
LOAD, AND, JUMP_IF_EQUAL, RETURN = 0x20, 0x54, 0x15, 0x06
NUMBER_AT, ARCHITECTURE_AT = 0, 4
# An error, not a kill, so that the author gets a traceback that points at the line.
ALLOW, REFUSE, KILL = 0x7FFF0000, 0x00050000 | errno.EPERM, 0x80000000
UNKNOWN = 0x00050000 | errno.ENOSYS

Instruction = tuple[int, int, int, int]  # operation, skip if true, skip if false, constant


def program(machine: str, for_wasmtime: bool) -> list[Instruction]:
    column = list(ARCHITECTURES).index(machine)
    # A process can make 32-bit calls too, whose numbers mean other things.
    code = [
        (LOAD, 0, 0, ARCHITECTURE_AT),
        (JUMP_IF_EQUAL, 1, 0, ARCHITECTURES[machine]),
        (RETURN, 0, 0, KILL),
        (LOAD, 0, 0, NUMBER_AT),
    ]
    calls = NUMBERS | WASMTIME_NUMBERS if for_wasmtime else NUMBERS
    conditions = CONDITIONS | WASMTIME_CONDITIONS if for_wasmtime else CONDITIONS
    if for_wasmtime:
        for unknown in WITH_FALLBACKS.values():
            code += [(JUMP_IF_EQUAL, 0, 1, unknown[column]), (RETURN, 0, 0, UNKNOWN)]
    for name, numbers in calls.items():
        if (number := numbers[column]) is not None:
            verdict = _verdict(conditions.get(name, []))
            code += [(JUMP_IF_EQUAL, 0, len(verdict), number), *verdict]
    return [*code, (RETURN, 0, 0, REFUSE)]


def _verdict(conditions: Conditions) -> list[Instruction]:
    code = []
    for offset, mask, values in conditions:
        code += [(LOAD, 0, 0, offset), (AND, 0, 0, mask)]
        code += [(JUMP_IF_EQUAL, len(values) - place, 0, value) for place, value in enumerate(values)]
        code.append((RETURN, 0, 0, REFUSE))
    return [*code, (RETURN, 0, 0, ALLOW)]


def restrict(machine: str, for_wasmtime: bool) -> None:
    code = program(machine, for_wasmtime)
    packed = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *step) for step in code))
    header = struct.pack("HP", len(code), ctypes.addressof(packed))
    prctl("installing the seccomp filter", PR_SET_SECCOMP, MODE_FILTER, header)
