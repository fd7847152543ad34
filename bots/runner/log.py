"""What a bot writes to standard error, kept within a limit."""

import re
from itertools import pairwise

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
        self._cuts: list[int] = []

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

    def cut(self) -> None:
        """What is written from now on is a new part."""
        self._cuts.append(len(self._kept) + self._dropped)

    def take(self) -> str:
        """All that was kept, which is then forgotten."""
        return "".join(filter(None, self.take_parts()))

    def take_parts(self) -> list[str | None]:
        """As `take`, in the parts that `cut` made. One that was wholly dropped is None."""
        edges = [0, *self._cuts, len(self._kept) + self._dropped]
        parts = [self._part(start, end) if start < end else "" for start, end in pairwise(edges)]
        self._kept = bytearray()
        self._dropped = 0
        self._cuts = []
        return parts

    def _part(self, start: int, end: int) -> str | None:
        """`start` and `end` count every byte that was written, kept or not."""
        if not self._dropped:
            return printable(self._kept[start:end])
        gap = self._half
        before = self._kept[start : min(end, gap)]
        notice = b"\n[%d bytes left out]\n" % self._dropped if start <= gap < end else b""
        after = self._kept[max(start - self._dropped, gap) : max(end - self._dropped, gap)]
        return printable(before + notice + after) or None
