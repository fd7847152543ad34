"""The embedded mode's Celery broker: kombu's filesystem transport, with whole-file writes."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        # kombu creates the file and then fills it, and a worker that reads it in between crashes.
        folder = Path(self.data_folder_out)
        draft = folder / f"{time.time_ns()}_{uuid.uuid4()}"
        draft.write_text(dumps(message), encoding="utf-8")
        draft.rename(folder / f"{draft.name}.{queue}.msg")


class Transport(filesystem.Transport):
    Channel = Channel
