"""What `start.py` does. It runs before any library is installed, so it uses the standard library alone."""

import contextlib
import hashlib
import sqlite3
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

from core.system.console import USUAL_PYTHON
from core.system.processes import become
from deploy.launch.programs import CODE_FOLDER

ENVIRONMENT = CODE_FOLDER / ".venv" / "start"
PINS = CODE_FOLDER / "constraints.txt"
# Written last, so that an install which is cut short begins again.
RECEIPT = ENVIRONMENT / "installed.txt"
LONGEST_INSTALL_SECONDS = 3600
NOT_INSTALLED = """
Pushtable's libraries could not be installed; the lines above say why.
This first start needs the internet, and about 400 MB of disk. Later ones need neither."""


def main() -> None:
    """Install what is missing, then run the command: `up`, unless another is named."""
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--version"):
        arguments.insert(0, "up")
    if sys.maxsize < 2**32:
        sys.exit("Pushtable needs a 64-bit Python, and this one is 32-bit. Get one at python.org.")
    if sysconfig.get_platform() == "win-arm64":  # rustworkx has no wheel for it
        sys.exit(
            'Pushtable needs the "64-bit" Python from python.org, which also runs here, not the ARM64 one.'
        )
    try:
        if not _is_installed():
            _install_alone()
    except subprocess.CalledProcessError:
        sys.exit(NOT_INSTALLED)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Pushtable could not be installed in {ENVIRONMENT}: {error}")
    except KeyboardInterrupt:
        sys.exit("The install was stopped. It begins again at the next start.")
    sys.exit(become([_python(), str(CODE_FOLDER / "manage.py"), *arguments]))


def typed_command() -> str:
    """What this site's owner types to run a command. `start.py` installs none called `pushtable`."""
    return f"{USUAL_PYTHON} start.py" if Path(sys.prefix).resolve() == ENVIRONMENT.resolve() else "pushtable"


def _python() -> str:
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(ENVIRONMENT)})
    return str(Path(scripts, f"python{sysconfig.get_config_var('EXE')}"))


def _libraries() -> list[str]:
    with (CODE_FOLDER / "pyproject.toml").open("rb") as file:
        return list(tomllib.load(file)["project"]["dependencies"])


def _receipt() -> bytes:
    """It changes with the libraries and their pins, and with the Python that the environment rests on."""
    python = (sys.base_prefix, sys.version_info[:2])
    return hashlib.sha256(repr((python, _libraries(), PINS.read_bytes())).encode()).hexdigest().encode()


def _is_installed() -> bool:
    return RECEIPT.exists() and RECEIPT.read_bytes() == _receipt()


def _install_alone() -> None:
    print("Installing Pushtable's libraries. This happens once, and takes a few minutes.", flush=True)
    ENVIRONMENT.parent.mkdir(exist_ok=True)
    # A second double-click waits here. SQLite's is the one file lock that Python has on every system.
    lock = sqlite3.connect(ENVIRONMENT.with_suffix(".lock"), timeout=LONGEST_INSTALL_SECONDS)
    with contextlib.closing(lock):
        lock.execute("BEGIN EXCLUSIVE")
        if not _is_installed():
            _install()


def _install() -> None:
    RECEIPT.unlink(missing_ok=True)
    subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], check=True)
    pip = [_python(), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Python compiles what it uses as it goes, which is far less than all that pip would.
    flags = ["--no-compile", "--only-binary=:all:", "--constraint", PINS.name]
    subprocess.run([*pip, *flags, *_libraries()], cwd=CODE_FOLDER, check=True)
    RECEIPT.write_bytes(_receipt())
