"""Pushtable installed under Wine, and a real `pushtable up` there."""

import contextlib
import signal
import subprocess
import sys
import threading

import psutil

from tests.support.club_night import files_left_out
from tests.support.server import Site, command_of, is_alive, wait_for
from tests.windows import wine

# Wine starts it for the first program that opens a browser.
DESKTOP = r"C:\windows\system32\explorer.exe"


def install(source, scripts):
    """Linux's pip builds the wheel, since there is no Windows git here."""
    folder = scripts.parent
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--no-build-isolation", "-w", folder]
    subprocess.run([*build, source], check=True)
    [wheel] = folder.glob("*.whl")
    wine.run(scripts / "python.exe", "-m", "pip", "install", "--no-compile", wheel.name, folder=folder)
    assert files_left_out(folder / "Lib" / "site-packages") == []


class WineSite(Site):
    """`command` is the Windows command line that stands for `pushtable`."""

    def __init__(self, folder, command, **environment):
        super().__init__(folder)
        self.command = command
        self.folder = folder
        self.environment = {
            "PUSHTABLE_DATA": wine.path_of(self.data),
            "PUSHTABLE_LADDER": "off",
            **environment,
        }
        self.lines = []

    @property
    def log(self):
        return b"".join(self.lines).decode(errors="replace").replace("\r\n", "\n")

    def start(self, up=None):
        command = [*(up or [*self.command, "up"]), "--port", str(self.port), *self.arguments]
        self.process = wine.start(*command, folder=self.folder, **self.environment)
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()
        wait_for(self._is_ready, "the site to start", timeout=900)
        return self

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line)

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        return "Ctrl-C" in self.log

    def manage(self, *arguments, status=0):
        return wine.run(*self.command, *arguments, status=status, folder=self.folder, **self.environment)

    def processes(self):
        """To Linux they are nobody's children, so they are known by their data folder."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if process.environ().get("PUSHTABLE_DATA") == self.environment["PUSHTABLE_DATA"]:
                    found.append(process)
        return [process for process in found if is_alive(process) and DESKTOP not in command_of(process)]

    def running(self, word):
        return [process for process in self.processes() if word in " ".join(command_of(process))]

    def press_ctrl_c(self):
        """Wine makes Ctrl-C of SIGINT. A console gives it to all that are not in a group of their own."""
        for process in self.running(" up "):
            process.send_signal(signal.SIGINT)

    def wait_until_gone(self, but=()):
        wait_for(lambda: self.processes() == list(but), "every process to end")
        for process in but:
            process.kill()
        self.process.wait()
        if not but:  # the desktop that a browser brings keeps the pipe open
            self.reader.join()

    def stop(self):
        if self.process:
            self.kill()
