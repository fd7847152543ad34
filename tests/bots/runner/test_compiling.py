"""Modules that cannot be run, and the cache of those that can."""

import os
import tempfile
import time

import pytest
from wasmtime import wat2wasm

from bots.runner import BuiltIn, Limits, Sandboxed, play_series
from bots.runner.compiling import Compilation
from bots.runner.faults import BotFault
from bots.sandbox import compiled_cache
from tests.support.small_bots import ONE_DEAL, require_sandbox

COMMAND = '(memory (export "memory") 1) (func (export "_start"))'


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@pytest.fixture
def compilers(monkeypatch):
    """Grows by one for each compiler that is started."""
    started = []
    run = Compilation._run_compiler
    monkeypatch.setattr(Compilation, "_run_compiler", lambda *given: started.append(1) or run(*given))
    return started


@pytest.fixture
def module(tmp_path):
    def write(content):
        (tmp_path / "bot.wasm").write_bytes(
            wat2wasm(f"(module {content})") if isinstance(content, str) else content
        )
        return tmp_path / "bot.wasm"

    return write


@pytest.mark.parametrize(
    ("content", "summary", "told"),
    [
        (bytes(wat2wasm(f"(module {COMMAND})"))[:-3], "not a WebAssembly module", "unexpected end"),
        (f"(module {COMMAND})".encode(), "not a WebAssembly module", "does not begin"),
        (f'(import "env" "system" (func)) {COMMAND}', "imports something", "env.system"),
        (f'(import "wasi" "thread-spawn" (func)) {COMMAND}', "imports something", "wasi.thread-spawn"),
        (f'(import "wasi_snapshot_preview1" "sock_open" (func)) {COMMAND}', "imports something", "sock_open"),
        (f"(memory 1 1 shared) {COMMAND}", "not a WebAssembly module", "may not use threads"),
        ('(memory (export "memory") 1) (func (export "main"))', "not a WASI command", "_start"),
        ('(func (export "_start"))', "not a WASI command", "its memory"),
        ('(memory (export "memory") 9000) (func (export "_start"))', "ran out of memory", "512 MB"),
    ],
    ids=["cut", "text", "foreign", "thread", "socket", "shared", "library", "no memory", "huge memory"],
)
def test_a_module_that_cannot_run_forfeits_with_the_cause(module, compilers, content, summary, told):
    bot = Sandboxed("bad", module(content).parent, "bot.wasm")
    [played] = play_series(bot, BuiltIn("random"), 1, rules=ONE_DEAL)
    assert summary in played.fault.summary and told not in played.fault.summary
    assert told in played.fault.report
    assert len(compilers) == 1


@pytest.mark.parametrize(
    ("limits", "confined"),
    [
        (Limits(compile_seconds=0.2), True),
        (Limits(compile_bytes=130 << 20), True),
        (Limits(compile_bytes=60 << 20), False),
    ],
    ids=["time", "addresses", "memory"],
)
def test_compiling_is_bounded(module, limits, confined):
    require_sandbox()
    steps = "(local.set 0 (i32.div_u (i32.load (local.get 0)) (local.get 0)))" * 60_000
    path = module(f'{COMMAND} (func (export "f") (param i32) {steps})')
    with pytest.raises(BotFault, match="too big to compile"):
        Compilation(path, limits, confined).machine_code(lambda: None)
    assert not os.listdir(compiled_cache.folder())


def test_a_module_with_as_many_data_segments_as_go_makes_is_small_to_compile(module):
    segments = "".join(f'(data (i32.const {2 * place}) "x")' for place in range(30_000))
    limits = Limits(compile_seconds=2, compile_bytes=200 << 20)
    assert Compilation(module(COMMAND + segments), limits, False).machine_code(lambda: None).exists()


def test_a_module_is_compiled_once_and_again_if_its_code_is_lost(module, compilers):
    def machine_code(content):
        return Compilation(module(content), Limits(), False).machine_code(lambda: None)

    first = machine_code(COMMAND)
    assert (machine_code(COMMAND), len(compilers)) == (first, 1)
    first.unlink()
    assert (machine_code(COMMAND).exists(), len(compilers)) == (True, 2)
    assert compiled_cache.name_for(b"one") != compiled_cache.name_for(b"other")


@pytest.mark.parametrize("spoil", ["open to all", "a link"])
def test_a_folder_that_others_could_write_to_is_not_used(tmp_path, spoil):
    usual = compiled_cache.folder()
    if spoil == "a link":
        usual.rename(tmp_path / "elsewhere")
        usual.symlink_to(tmp_path / "elsewhere")
    else:
        usual.chmod(0o777)
    assert compiled_cache.folder() != usual
    assert not compiled_cache.folder().stat().st_mode & 0o077


def test_the_cache_keeps_what_is_in_use_and_stays_within_its_size(monkeypatch):
    def kept_after(most_bytes):
        monkeypatch.setattr(compiled_cache, "MOST_BYTES", most_bytes)
        compiled_cache.prune()
        return sorted(map(int, os.listdir(compiled_cache.folder())))

    for hours in (0, 1, 2, 25):
        path = compiled_cache.folder() / str(hours)
        path.write_bytes(bytes(10))
        os.utime(path, (time.time() - 3600 * hours,) * 2)
    assert [kept_after(size) for size in (100, 20, 0)] == [[0, 1, 2], [0, 1], [0]]
