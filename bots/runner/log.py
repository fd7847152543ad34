"""What a bot writes to standard error, kept within a limit."""

import re

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ROOM_FOR_NOTICE = 64


def printable(raw: bytes | bytearray) -> str:
    """A bot's bytes as text that is safe in a database and on a terminal, and no longer than they were."""
    text = raw.decode(errors="replace").replace("\r\n", "\n").replace("\ufffd", "?")
    return _CONTROLS.sub("?", text)


class Log:
    """Keeps the beginning and the end. The end is where a traceback is."""

    def __init__(self, limit: int) -> None:
        self._half = max(1, (limit - _ROOM_FOR_NOTICE) // 2)
        self._kept = bytearray()
        self._dropped = 0

    def write(self, raw: bytes) -> None:
        """Add to it, dropping from the middle whatever is over the limit."""
        self._kept += raw
        excess = len(self._kept) - 2 * self._half
        if excess > 0:
            del self._kept[self._half : self._half + excess]
            self._dropped += excess

    def tail(self, size: int = 4000) -> str:
        """The last traceback, if there is one near the end; otherwise the end."""
        end = self._kept[-min(size, self._half) :]
        return printable(end[max(0, end.find(b"Traceback (most recent call last)")) :]).strip()

    def take(self) -> str:
        """All that was kept, which is then forgotten."""
        if self._dropped:
            self._kept[self._half : self._half] = b"\n[%d bytes left out]\n" % self._dropped
        text = printable(self._kept)
        self._kept = bytearray()
        self._dropped = 0
        return text
