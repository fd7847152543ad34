"""What to tell an author whose bot has stopped in one of the usual ways."""

import re
import sys
from pathlib import Path

from bots import sandbox

NEVER_ANSWERED = (
    "It ended without answering. A bot that uses the helper must call run(YourPlayer); "
    "any other must go on reading its input, line by line."
)
# By the last line of a traceback. Each of these works on the author's machine, and fails in the sandbox.
SANDBOX_ADVICE = {
    "ModuleNotFoundError: No module named 'numpy'": (
        "NumPy is not installed on this machine, though a site has it. To try the bot here: pip install numpy"
    ),
    "ModuleNotFoundError": (
        "An upload can import the standard library, NumPy, engine and its own files. "
        "To bring more files of your own, upload the whole folder as a .zip."
    ),
    "FileNotFoundError": "An upload has only the files that came with it. Upload the whole folder as a .zip.",
    "PermissionError": (
        "An upload can read its own folder. It cannot write a file, read any other, "
        "open a socket, start a process or send a signal. What it writes to standard error goes to its log."
    ),
    "RuntimeError: can't start new thread": "An upload has one thread, and cannot start more.",
}
# As Python and NumPy end a traceback with it, and as Rust, Go, Zig and C++ say it before they abort.
OUT_OF_MEMORY = re.compile(
    r"^[\w.]*MemoryError.*\Z|^memory allocation of \d+ bytes failed|^fatal error: .*out of memory"
    r"|^error: OutOfMemory|bad_alloc was thrown|^OpenBLAS.* Memory allocation",
    re.MULTILINE,
)
# What comes of importing one module in place of another.
WRONG_MODULE_ERRORS = ("ImportError", "ModuleNotFoundError", "AttributeError", "TypeError")


def with_advice(last_words: str, status: int, sandboxed: bool, folder: Path | None = None) -> str:
    """A stopped bot's last words, followed by what its author might do. `folder` holds its Python, if any."""
    advice = NEVER_ANSWERED if status == 0 else ""
    last_line = last_words.rpartition("\n")[2]
    if status and sandboxed:
        advice = next((text for error, text in SANDBOX_ADVICE.items() if last_line.startswith(error)), "")
    if folder:
        clashes = [
            f"Your {name} has the name of {other}, and Python imports one in place of the other. Rename yours."
            for name, other in _namesakes(folder).items()
            if last_line.startswith(WRONG_MODULE_ERRORS) or name in last_words
        ]
        advice = "\n".join([*clashes, advice])
    return f"{last_words}\n\n{advice}".strip()


def _namesakes(folder: Path) -> dict[str, str]:
    """The modules of a bot's own that are named as others are, each with what the other is."""
    others = dict.fromkeys(sys.stdlib_module_names, "a module of the standard library")
    others |= {"engine": "Push's engine", "numpy": "NumPy"}
    found = {path.name: others[path.stem] for path in folder.glob("*.py") if path.stem in others}
    for package in (path.parent for path in folder.glob("*/__init__.py")):
        is_our_engine = package.name == sandbox.ENGINE.name and (package / "botkit.py").exists()
        if package.name in others and not is_our_engine:
            found[f"{package.name}/"] = others[package.name]
    return dict(sorted(found.items()))
