"""The window in which a command runs."""

import contextlib
import io
import os
import sys

# What people type to run Python.
USUAL_PYTHON = "py" if sys.platform == "win32" else "python3"


def write_utf8() -> None:
    """Windows would write to a file or a pipe in an old code page, which cannot spell every name."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def ignoring_clicks() -> contextlib.AbstractContextManager[None]:
    """A stray click in a Windows console begins a selection, which stops every process that writes to it."""
    if sys.platform == "win32":
        from .windows import without_quick_edit

        return without_quick_edit()
    return contextlib.nullcontext()
