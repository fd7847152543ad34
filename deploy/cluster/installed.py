"""Finding the programs that a cluster needs."""

import os
import shutil
from pathlib import Path

from deploy.launch.supervisor import LaunchError

# Each program's package: on Debian and Ubuntu, then in Homebrew.
PACKAGES = {
    "postgres": ("postgresql", "postgresql"),
    "pgbouncer": ("pgbouncer", "pgbouncer"),
    "redis-server": ("redis-server", "redis"),
    "nginx": ("nginx", "nginx"),
}


def find(name: str) -> Path | None:
    """Looks on PATH, then where Debian puts servers: off an ordinary user's PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*os.get_exec_path(), *map(str, versions), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join(folders))
    return Path(found) if found else None


def require(*names: str) -> list[Path]:
    found = {name: find(name) for name in names}
    if missing := [name for name, path in found.items() if path is None]:
        debian, homebrew = zip(*(PACKAGES[name] for name in missing), strict=True)
        raise LaunchError(
            f"Not installed: {', '.join(missing)}. Run `sudo apt install {' '.join(debian)}` "
            f"(Debian, Ubuntu) or `brew install {' '.join(homebrew)}` (macOS)."
        )
    return [path for path in found.values() if path]
