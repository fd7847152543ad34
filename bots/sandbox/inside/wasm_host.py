"""Runs a compiled WebAssembly bot, with this process's three pipes and its own folder to read."""

import os
import signal
import sys
import time
from typing import NoReturn

from .wasm_setup import ARGUMENTS, enter_sandbox, in_background, make_engine, wasmtime

TABLES, TABLE_ELEMENTS = 4, 1 << 20
# A bot that fails while it holds this much of its memory is taken to have run out.
NEARLY_ALL = 0.75
TRAP_SECONDS = 0.3


def main() -> None:
    folder, entry, compiled, limit = ARGUMENTS
    memory_bytes = int(limit)
    engine = make_engine(memory_bytes)
    with open(compiled, "rb") as file:
        module = wasmtime.Module.deserialize(engine, file.read())
    store = _make_store(engine, folder, entry, memory_bytes)
    linker = wasmtime.Linker(engine)
    linker.define_wasi()
    can_be_interrupted = hasattr(signal, "sigwait")
    if can_be_interrupted:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # workers may hand down "ignore"
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    enter_sandbox([folder])
    if can_be_interrupted:
        in_background(lambda: _trap_when_interrupted(engine))
    _run(store, linker, module, memory_bytes)


def _make_store(engine: wasmtime.Engine, folder: str, entry: str, memory_bytes: int) -> wasmtime.Store:
    wasi = wasmtime.WasiConfig()
    wasi.argv = [entry]
    wasi.inherit_stdin()
    wasi.inherit_stdout()
    wasi.inherit_stderr()
    wasi.preopen_dir(folder, "/", fs_mutable=False)  # C would take "." too, but Go would not
    store = wasmtime.Store(engine)
    store.set_wasi(wasi)
    store.set_limits(memory_size=memory_bytes, memories=1, tables=TABLES, table_elements=TABLE_ELEMENTS)
    store.set_epoch_deadline(1)
    return store


def _run(store: wasmtime.Store, linker: wasmtime.Linker, module: wasmtime.Module, memory_bytes: int) -> None:
    memory = None
    try:
        exports = linker.instantiate(store, module).exports(store)
        memory = exports["memory"]
        start = exports["_start"]
        assert isinstance(start, wasmtime.Func), "the compiler has checked"
        start(store)
        _leave(0)
    except wasmtime.ExitTrap as leaving:
        status = leaving.code
        last_words = ""
    except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
        status = 1
        last_words = str(error).strip()
    # To the bot, a refusal of memory is only malloc's null, so we can go by nothing but how much it holds.
    is_full = isinstance(memory, wasmtime.Memory) and memory.data_len(store) > NEARLY_ALL * memory_bytes
    if status and (is_full or "exceeds memory limits" in last_words):
        last_words += f"\nMemoryError: a bot may have {memory_bytes >> 20} MB."
    _leave(status, last_words)


def _trap_when_interrupted(engine: wasmtime.Engine) -> None:
    """A bot that runs out of time is interrupted, and the trap's backtrace shows where it was."""
    signal.sigwait([signal.SIGINT])
    engine.increment_epoch()
    time.sleep(TRAP_SECONDS)
    _leave(1, "It was not computing: it was asleep, or waiting for more input.")


def _leave(status: int, last_words: str = "") -> NoReturn:
    if last_words:
        print(last_words, file=sys.stderr, flush=True)
    os._exit(status)  # at once: wasmtime's own thread may be waiting for input
