"""A site that runs an earlier commit's code, for benchmarks and stored data to stand beside today's."""

import io
import subprocess
import tarfile
from pathlib import Path

from tests.support.server import ROOT, Site

RELEASE = "a42a5a2"  # 1.0


class MissingRelease(RuntimeError):
    """The code of an earlier commit cannot be had here."""


def export(commit, folder):
    """Writes a commit's files into `folder`, and returns it."""
    try:
        done = subprocess.run(["git", "archive", "--format=tar", commit], cwd=ROOT, capture_output=True)
    except FileNotFoundError:
        raise MissingRelease(f"Running {commit} needs git, which is not installed.") from None
    if done.returncode:
        raise MissingRelease(
            f"Running {commit} needs a clone that holds it; in a shallow one, run `git fetch --unshallow`. "
            f"git said: {done.stderr.decode(errors='replace').strip()}"
        )
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


def commit_site(commit, folder, *arguments, **environment):
    """A `Site`, not started, that runs `commit` with today's Python and packages."""
    code = export(commit, Path(folder).resolve() / "code")
    site = Site(folder, *arguments, **environment)
    site.folder = code
    # `up` puts its own folder last on its children's path, where the editable install would come first.
    site.environment["PYTHONPATH"] = str(code)
    return site


def release_site(folder, *arguments, **environment):
    """A `Site`, not started, that runs 1.0."""
    return commit_site(RELEASE, folder, *arguments, **environment)
