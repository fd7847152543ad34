"""`match --sandbox`: takes a bot's files through all that a site would, before its matches."""

import contextlib
import sys
import tempfile
from pathlib import Path

from bots import sandbox
from bots.remote.site import SiteError
from bots.remote.upload import as_one_file, name_of
from bots.runner import Entrant, Sandboxed, play_checking_match
from bots.runner.entrants import built_in_meant, find_entrant
from bots.uploads import PYTHON, BadUpload, read_upload

from .failure import Failure


def checked_entrant(text: str, cleanup: contextlib.ExitStack) -> Entrant:
    """The bot that `text` names, as a ladder would run it. Its files last as long as `cleanup`."""
    path = Path(text)
    if text.startswith("exec:"):
        print(
            f"{text} is not a file that could be uploaded, so it runs outside the sandbox.", file=sys.stderr
        )
        return find_entrant(text)
    if built_in := built_in_meant(text):
        return built_in
    if not text or not path.exists():
        return find_entrant(text)  # which says what is wrong
    name = name_of(path.resolve())
    try:
        source = read_upload(*as_one_file(path))
    except SiteError as error:
        raise Failure(error) from None
    except BadUpload as error:
        raise Failure(f"{text} would be refused.\n{error}") from None
    if source.kind == PYTHON and not (status := sandbox.status()).holds:
        raise Failure(
            f"This machine cannot put Python in the sandbox: {status.reason}.\n"
            f"The files of {text} are fit to upload. Play without --sandbox, and leave the rest to the site's check."
        )
    scratch = tempfile.TemporaryDirectory(prefix="pushtable-match-", ignore_cleanup_errors=True)
    folder = Path(cleanup.enter_context(scratch))
    source.write_to(folder)
    entrant = Sandboxed(name, folder, source.entry)
    if fault := play_checking_match(entrant).fault:
        raise Failure(f"{text} would be rejected.\n{fault.report}")
    print(f"{text} passed its checking match.", file=sys.stderr)
    return entrant
