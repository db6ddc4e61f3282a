"""The world in real time, on serial ports or pseudo-terminals."""

import os
import select
import time
import tty
from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from searoom_hil.world import World

STEP_S = 0.02


class Wire(Protocol):
    path: str

    def fileno(self) -> int: ...
    def read(self) -> bytes: ...
    def write(self, data: bytes) -> object: ...
    def close(self) -> None: ...


class Pty:
    """The bench's end of a pseudo-terminal. The service opens `path` as it would a serial port."""

    def __init__(self) -> None:
        # Holding the far end open lets the service come and go.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)

    def fileno(self) -> int:
        return self._near

    def read(self) -> bytes:
        return os.read(self._near, 4096)

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # nobody is listening
            os.write(self._near, data)

    def close(self) -> None:
        os.close(self._near)
        os.close(self._far)


def play(world: World, instruments: Wire, ais: Wire, autopilot: Wire, *, wait: bool = True) -> Iterator[None]:
    """Run for as long as the caller iterates, yielding after every step.

    With `wait`, the scene stands still until the first command, so that a service which is slow to start
    meets the same encounter. It is reported once a second meanwhile.
    """
    began_s = deadline_s = shown_at_s = time.monotonic()
    while True:
        if not wait or world.autopilot.commands:
            world.advance(STEP_S)
        elif deadline_s >= shown_at_s:
            shown_at_s += 1.0
            world.report_again()
        heard = ((ais, world.ais()), (instruments, world.instruments()))
        world.run_autopilot(deadline_s - began_s)
        for wire, data in (*heard, (autopilot, world.replies())):
            if data:
                wire.write(data)
        yield
        deadline_s += STEP_S
        while (left_s := deadline_s - time.monotonic()) > 0.0:
            if select.select([autopilot] if autopilot.fileno() >= 0 else [], [], [], left_s)[0]:
                world.send(autopilot.read())
