"""How a command says that it cannot go on."""


class Failure(Exception):
    """Ends a command with status 1. The message is all that the user sees, so it names the cause."""
