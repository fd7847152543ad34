"""Checks a WebAssembly module and writes its machine code to standard output. It runs none of it."""

import sys
from typing import NoReturn

from . import REFUSED
from .wasm_setup import ARGUMENTS, enter_sandbox, make_engine, wasmtime

WASI = "wasi_snapshot_preview1"
IMPORTS_NAMED = 10


def main() -> None:
    with open(ARGUMENTS[0], "rb") as file:
        source = file.read()
    engine = make_engine()
    enter_sandbox([])
    if not source.startswith(b"\0asm"):  # wasmtime would read it as WebAssembly's text format
        _refuse("invalid", "It does not begin as a WebAssembly file does.")
    try:
        module = wasmtime.Module(engine, source)
    except wasmtime.WasmtimeError as error:
        _refuse("invalid", str(error))
    _check_imports(engine, module)
    _check_exports(module)
    sys.stdout.buffer.write(module.serialize())
    sys.stdout.buffer.flush()


def _check_imports(engine: wasmtime.Engine, module: wasmtime.Module) -> None:
    linker = wasmtime.Linker(engine)
    linker.define_wasi()
    if foreign := [f"{one.module}.{one.name}" for one in module.imports if one.module != WASI]:
        _refuse("imports", f"It imports {', '.join(foreign[:IMPORTS_NAMED])}.")
    try:
        linker.instantiate_pre(module)
    except wasmtime.WasmtimeError as error:
        _refuse("imports", str(error))


def _check_exports(module: wasmtime.Module) -> None:
    exports = {one.name: one for one in module.exports}
    start = exports["_start"].type if "_start" in exports else None
    if not isinstance(start, wasmtime.FuncType) or start.params or start.results:
        _refuse("exports", "It exports no function _start that takes and returns nothing.")
    if "memory" not in exports or not isinstance(exports["memory"].type, wasmtime.MemoryType):
        _refuse("exports", "It does not export its memory.")


def _refuse(cause: str, detail: str) -> NoReturn:
    print(cause, detail[:2000], sep="\n", file=sys.stderr)
    sys.exit(REFUSED)
