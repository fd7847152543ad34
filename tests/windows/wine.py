"""Windows' own Python on Linux. `python -m tests.windows.wine` sets it up inside this Python's environment."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOME = Path(sys.prefix, "wine")
PREFIX = HOME / "prefix"
PYTHON = HOME / "python" / "python.exe"
WHEELS = HOME / "wheels"
# The wheels, unpacked. Environments borrow them, for time; only the double-click installs its own.
LIBRARIES = HOME / "libraries"
VERSION = "3.11"
# Wheels that are built with Rust call this function, which Wine 8 lacks.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# NumPy needs Microsoft's own C library. The rest keeps Wine from offering downloads and making menu entries.
OVERRIDES = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
# Nothing else is handed on: pip's settings, for one, would name Linux's paths.
INHERITED = ("PATH", "HOME", "USER", "TMPDIR")


def environment(**extra):
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    wine = {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": OVERRIDES, "LANG": "C.UTF-8"}
    # A Windows user's pip finds the libraries on the internet. This one finds the same wheels on the disk.
    pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": WHEELS.as_uri().replace("file://", "file:///Z:")}
    return {**inherited, **wine, **pip, **extra}


def path_of(path):
    """A Linux path as Windows programs know it."""
    return "Z:" + str(path).replace("/", "\\")


def start(*command, folder=None, **extra):
    """Pipes, because Python cannot write to a file that Linux opened. Its own session, so no signal strays."""
    return subprocess.Popen(
        ["wine", *command],
        cwd=folder,
        env=environment(**extra),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )


def run(*command, status=0, folder=None, **extra):
    """What a Windows program prints."""
    with start(*command, folder=folder, **extra) as process:
        printed = process.communicate()[0].decode(errors="replace").replace("\r\n", "\n")
    assert process.returncode == status, printed
    return printed


def _unheard():
    return {
        "env": environment(),
        "start_new_session": True,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }


@contextlib.contextmanager
def booted():
    """Wine's own services, which would otherwise hold the first program's pipes. They leave after its last program."""
    with subprocess.Popen(["wine", "cmd"], stdin=subprocess.PIPE, **_unheard()):
        subprocess.run(["wine", "cmd", "/c", "exit"], stdin=subprocess.DEVNULL, check=True, **_unheard())
        yield


def make_prefix():
    PREFIX.mkdir(parents=True, exist_ok=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], stdin=subprocess.DEVNULL, check=True, **_unheard())
    subprocess.run(["wineserver", "--wait"], **_unheard())


def fetch_python():
    create = ["micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", PYTHON.parent]
    create += ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*create, f"python={VERSION}"], check=True)
    for library in PYTHON.parent.glob("Library/bin/*.dll"):  # to where python.org's installer puts them
        shutil.copy(library, PYTHON.parent / "DLLs")
    with tempfile.TemporaryDirectory() as folder:
        exports = Path(folder, "exports.def")
        exports.write_text(FORWARDER)
        made = PYTHON.with_name("bcryptprimitives.dll")
        subprocess.run(["ld", "-m", "i386pep", "--shared", "--entry", "0", exports, "-o", made], check=True)


def fetch_wheels():
    # uv lists them, since pip would take the packages that Linux needs.
    listing = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    listing += [
        "--constraints",
        "constraints.txt",
        "--python-platform",
        "windows",
        "--python-version",
        VERSION,
    ]
    wanted = HOME / "wheels.txt"
    subprocess.run([*listing, "--output-file", wanted], cwd=ROOT, check=True)
    download = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--only-binary=:all:"]
    download += ["--platform", "win_amd64", "--python-version", VERSION, "--dest", WHEELS]
    subprocess.run([*download, "--requirement", wanted], check=True)


if __name__ == "__main__":
    if os.uname().machine != "x86_64" or not all(
        map(shutil.which, ["wine", "wineserver", "ld", "micromamba"])
    ):
        sys.exit("This needs x86-64 Linux, micromamba, and Debian's wine, wine64 and binutils or their like.")
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir()
    with ThreadPoolExecutor() as threads:
        for step in [threads.submit(work) for work in (make_prefix, fetch_python, fetch_wheels)]:
            step.result()
    for wheel in [*WHEELS.iterdir(), *PYTHON.parent.glob("Lib/ensurepip/_bundled/pip-*.whl")]:
        shutil.unpack_archive(wheel, LIBRARIES, "zip")
