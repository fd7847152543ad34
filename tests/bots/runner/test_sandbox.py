"""Each deed is aimed at something that the test made, and is harmless even if the sandbox lets it through."""

import os
import select
import socket
import subprocess
import sys

import pytest

from bots import sandbox
from bots.runner import BuiltIn, Limits, PlatformFault, Sandboxed, play_match, play_series
from bots.sandbox import trial
from tests.support.small_bots import ONE_DEAL

RANDOM = BuiltIn("random")


def play(bot, **limits):
    return play_match([bot, RANDOM, RANDOM, RANDOM], rules=ONE_DEAL, limits=Limits(**limits))


def if_built_with(name, deed):
    return pytest.param(
        deed, marks=pytest.mark.skipif(not hasattr(os, name), reason=f"this Python has no os.{name}")
    )


def assert_refused(played):
    assert (played.fault.seat, played.fault.kind, played.winner) == (0, "crash", 1)
    assert "PermissionError" in played.fault.report


@pytest.fixture
def canary(tmp_path):
    path = tmp_path / "canary"
    path.write_text("yellow")
    return path


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-I", "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


@pytest.mark.parametrize(
    "deed",
    [
        "log(open(canary).read())",
        "log(os.listdir(os.path.dirname(canary)))",
        "open(canary, 'a').write('blue')",
        "os.open(canary, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(canary, 0)",
        "os.remove(canary)",
        "os.rename(canary, canary + '.moved')",
        "os.chmod(canary, 0o777)",
        "os.link(canary, 'linked')",
        "os.mkdir(canary + '.folder')",
        "open('notes', 'w')",
        "open('bot.py', 'a')",
    ],
)
def test_files_are_out_of_reach(upload, canary, deed):
    before = canary.stat()
    bot = upload(on_load=f"canary = {str(canary)!r}\n{deed}")
    played = play(bot)
    assert_refused(played)
    assert "yellow" not in played.logs[0]
    assert (canary.read_text(), canary.stat().st_mode) == ("yellow", before.st_mode)
    assert os.listdir(canary.parent) == ["canary"]
    assert os.listdir(bot.folder) == ["bot.py"]


def test_a_link_does_not_lead_out(upload, canary):
    bot = upload(on_load="log(open('link').read())")
    (bot.folder / "link").symlink_to(canary)
    assert_refused(play(bot))


def test_an_opponent_s_source_is_out_of_reach(upload):
    honest = upload()
    spy = upload(on_load=f"open({str(honest.folder / 'bot.py')!r})")
    assert_refused(play_match([spy, honest, RANDOM, honest], rules=ONE_DEAL))


def test_the_rest_of_the_checkout_is_out_of_reach(upload):
    assert_refused(play(upload(on_load=f"open({__file__!r})")))


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_it_cannot_reach_a_listener(upload, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        deed = f"import socket\ns = socket.socket(type={int(kind)})\ns.connect({listener.getsockname()})\ns.send(b'x')"
        assert_refused(play(upload(on_act=deed)))
        assert select.select([listener], [], [], 0)[0] == []


@pytest.mark.parametrize(
    "deed",
    [
        "os.fork() or os._exit(0)",
        "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {})",
        "os.execv(sys.executable, [sys.executable, '-c', ''])",
        if_built_with("memfd_create", "os.memfd_create('beyond the memory limit')"),
    ],
)
def test_it_cannot_start_anything(upload, deed):
    assert_refused(play(upload(on_load=deed)))


@pytest.mark.parametrize(
    "deed",
    [
        "os.kill(pid, 15)",
        if_built_with("pidfd_open", "os.pidfd_open(pid)"),
        "open(f'/proc/{pid}/environ')",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "import resource; resource.prlimit(pid, resource.RLIMIT_NOFILE, (9, 9))",
        "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, pid)",
    ],
)
def test_it_cannot_touch_another_process(upload, bystander, deed):
    assert_refused(play(upload(on_load=f"pid = {bystander.pid}\n{deed}")))
    assert bystander.poll() is None


def test_too_much_memory_forfeits(upload):
    played = play(upload(on_act="bytes(300 << 20)"), memory_bytes=200 << 20)
    assert played.fault.kind == "memory"


def test_it_has_no_environment_and_only_its_pipes(upload, monkeypatch, canary):
    monkeypatch.setenv("CANARY", "yellow")
    monkeypatch.setenv("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH") or str(canary.parent))
    look = """
        log(dict(os.environ))
        for number in range(64):
            try:
                os.fstat(number)
                log(number)
            except OSError:
                pass
    """
    with canary.open() as file:
        os.set_inheritable(file.fileno(), True)
        assert play(upload(on_load=look)).logs[0].split() == ["{}", "0", "1", "2"]


def test_a_python_that_needs_its_library_path_still_starts(upload, monkeypatch, tmp_path):
    bot, python = upload(), tmp_path / "python"
    python.write_text(f'#!/bin/sh\n[ -n "$LD_LIBRARY_PATH" ] && exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setenv("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH") or str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(python))
    assert play(bot).fault is None


def test_an_honest_bot_has_the_standard_library_the_engine_and_its_own_files(upload):
    bot = upload(
        on_load="""
        import collections, csv, dataclasses, decimal, gzip, hashlib, logging, pickle, random, secrets, statistics
        import engine.botkit, helper
        log(helper.WORD, open("weights.txt").read(), gzip.decompress(gzip.compress(b"ok")), len(secrets.token_hex(2)))
        """
    )
    (bot.folder / "helper.py").write_text("WORD = 'hello'")
    (bot.folder / "weights.txt").write_text("½", encoding="utf-8")
    played = play(bot)
    assert (played.fault, played.logs[0]) == (None, "hello ½ b'ok' 4\n")


def test_installed_packages_cannot_be_imported(upload):
    assert "No module named 'django'" in play(upload(on_load="import django")).fault.report


def test_nothing_is_run_where_the_sandbox_does_not_hold(upload, monkeypatch, tmp_path):
    bot = upload(on_load=f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.setattr(trial, "_try_sandbox", trial._try_sandbox.__wrapped__)
    monkeypatch.setattr("platform.machine", lambda: "sparc")
    assert "x86_64" in sandbox.status().reason
    with pytest.raises(PlatformFault, match="cannot be run here"):
        next(play_series(bot, RANDOM, 1))
    assert not (tmp_path / "ran").exists()


def test_the_trial_notices_a_sandbox_that_lets_things_through(monkeypatch):
    def unconfined(folder, entry, memory_bytes):
        code = f"import os, runpy; os.chdir({str(folder)!r}); print('confined'); runpy.run_path({entry!r}, None, '__main__')"
        return [sys.executable, "-c", f"import sys; sys.path.append({str(sandbox.ENGINE.parent)!r}); {code}"]

    monkeypatch.setattr(trial, "_try_sandbox", trial._try_sandbox.__wrapped__)
    monkeypatch.setattr(trial, "command", unconfined)
    status = sandbox.status()
    assert not status.holds
    assert (
        "read outside its folder, write a file, make a socket, start a process, send a signal"
        in status.reason
    )


def test_a_sandbox_that_fails_to_start_is_our_fault(upload):
    with pytest.raises(PlatformFault, match="The sandbox did not start"):
        play(Sandboxed("lost", upload().folder / "gone"))
