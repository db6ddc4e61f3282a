"""Text output that a stalled terminal or a full pipe cannot turn into a stalled boat."""

import os
import queue
import threading
from contextlib import suppress
from typing import TextIO

BACKLOG_LINES = 1000


class Outlet:
    """Writes from a thread that is idle between lines, and drops lines that the reader has no time for."""

    def __init__(self, stream: TextIO | None) -> None:
        self._descriptor = -1 if stream is None else stream.fileno()  # None if it was closed at the start
        self._lines: queue.Queue[str | None] = queue.Queue(BACKLOG_LINES)
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def write(self, line: str) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(timeout=0.5)

    def _drain(self) -> None:
        with suppress(OSError):
            while (line := self._lines.get()) is not None:
                data = line.encode()
                while data:
                    data = data[os.write(self._descriptor, data) :]
