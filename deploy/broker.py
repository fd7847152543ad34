"""The embedded mode's Celery broker: kombu's filesystem transport, with whole-file writes."""

import contextlib
import os
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # kombu creates the file and then fills it, and a worker that reads it in between crashes.
        folder = Path(self.data_folder_out)
        draft = folder / f"{time.time_ns()}_{uuid.uuid4()}"
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.rename(folder / f"{draft.name}.{queue}.msg")

    def _get(self, queue: str, timeout: Any = None) -> Any:
        # kombu passes each message through /tmp, where two workers can trip over one file.
        folder = Path(self.data_folder_in)
        for name in sorted(name for name in os.listdir(folder) if name.endswith(f".{queue}.msg")):
            # Whoever unlinks it has it. One left empty by a power cut is dropped: the sweeper sends another.
            with contextlib.suppress(FileNotFoundError, ValueError):
                text = (folder / name).read_bytes()
                (folder / name).unlink()
                return loads(text)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
