"""What to tell an author whose bot has stopped in one of the usual ways."""

NEVER_ANSWERED = (
    "It ended without answering. A bot that uses the helper must call run(YourPlayer); "
    "any other must go on reading its input, line by line."
)
# By the last line of a traceback. Each of these works on the author's machine, and fails in the sandbox.
SANDBOX_ADVICE = {
    "ModuleNotFoundError": (
        "An upload can import the standard library, engine and its own files. "
        "To bring more files of your own, upload the whole folder as a .zip."
    ),
    "FileNotFoundError": "An upload has only the files that came with it. Upload the whole folder as a .zip.",
    "PermissionError": (
        "An upload can read its own folder. It cannot write a file, read any other, "
        "open a socket, start a process or send a signal. What it writes to standard error goes to its log."
    ),
    "RuntimeError: can't start new thread": "An upload has one thread, and cannot start more.",
}


def with_advice(last_words: str, status: int, sandboxed: bool) -> str:
    """A stopped bot's last words, followed by what its author might do about them."""
    advice = NEVER_ANSWERED if status == 0 else ""
    if status and sandboxed:
        last_line = last_words.rpartition("\n")[2]
        advice = next((text for error, text in SANDBOX_ADVICE.items() if last_line.startswith(error)), "")
    return f"{last_words}\n\n{advice}".strip()
