"""A program's pipes on Windows, where waiting on a pipe takes a thread."""

import contextlib
import queue
import threading
import time
from typing import IO

from .pipes import CHUNK, Sink
from .processes import Child

CHUNKS_AHEAD = 64
GLANCE_SECONDS = 0.05
LAST_WORDS_SECONDS = 1


class ThreadedPipes:
    """`Pipes`, with a thread for each. Only the caller's thread touches the log."""

    def __init__(self, child: Child, log: Sink) -> None:
        self._child = child
        self._log = log
        self._closed = False
        self._log_ended = False
        self._input: queue.Queue[bytes | None] = queue.Queue()
        self._output: queue.Queue[bytes] = queue.Queue(CHUNKS_AHEAD)
        self._errors: queue.Queue[bytes] = queue.Queue(CHUNKS_AHEAD)
        threading.Thread(target=self._write_all, args=(child.stdin,), daemon=True).start()
        threading.Thread(target=self._read_all, args=(child.stdout, self._output), daemon=True).start()
        threading.Thread(target=self._read_all, args=(child.stderr, self._errors), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._input.put(data)

    def receive(self, seconds: float) -> bytes | None:
        self._take_waiting_log()
        try:
            return self._output.get(timeout=seconds)
        except queue.Empty:
            return None

    def drain_log(self) -> None:
        self._take_waiting_log()
        if self._child.poll() is None:
            return
        # It has ended, but its traceback may still be on the way through the thread.
        give_up = time.monotonic() + LAST_WORDS_SECONDS
        while not self._log_ended and time.monotonic() < give_up:
            time.sleep(0.002)
            self._take_waiting_log()
        self._log_ended = True

    def close_input(self) -> None:
        self._input.put(None)

    def close(self) -> None:
        self._closed = True
        self.close_input()

    def _take_waiting_log(self) -> None:
        for _ in range(self._errors.qsize()):
            data = self._errors.get()
            self._log_ended |= not data
            self._log.write(data)

    def _write_all(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError, ValueError), pipe:
            for data in iter(self._input.get, None):
                while data:
                    data = data[pipe.write(data) :]

    def _read_all(self, pipe: IO[bytes], chunks: queue.Queue[bytes]) -> None:
        with contextlib.suppress(OSError, ValueError):
            while not self._closed and (data := pipe.read(CHUNK)):
                self._hand_over(data, chunks)
        self._hand_over(b"", chunks)

    def _hand_over(self, data: bytes, chunks: queue.Queue[bytes]) -> None:
        while not self._closed:
            with contextlib.suppress(queue.Full):
                return chunks.put(data, timeout=GLANCE_SECONDS)
        return None
