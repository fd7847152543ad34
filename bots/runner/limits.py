"""What a bot's process may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """The ladder's limits, unless others are given."""

    move_seconds: float = 0.5  # free for each reply; what is not used is not kept
    bank_seconds: float = 10  # for each match, drawn on by replies that take longer
    start_seconds: float = 10  # to load and answer `start`
    memory_bytes: int = 512 << 20  # Python's address space, in the sandbox only, or a module's memory
    line_bytes: int = 64 << 10
    log_bytes: int = 32 << 10  # kept of each match's log
    compile_seconds: float = 60  # to turn a WebAssembly module into machine code, which is done once
    compile_bytes: int = 1 << 30
