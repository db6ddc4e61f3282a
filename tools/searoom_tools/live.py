"""The real service, as a process of its own, against the simulator in real time."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from searoom_hil.scenario import Scenario
from searoom_hil.wires import Pty, play
from searoom_hil.world import World
from searoom_tools.bench_setup import write_setup

START_LIMIT_S = 300.0  # a Raspberry Pi compiles slowly


class Cable:
    """A pseudo-terminal under a lasting name, as a USB adapter is in /dev/serial/by-id."""

    def __init__(self, link: Path) -> None:
        self.path, self.arrivals_s = str(link), list[float]()
        self.plug_in()

    def plug_in(self) -> None:
        self._pty: Pty | None = Pty()
        Path(self.path).symlink_to(self._pty.path)

    def fileno(self) -> int:
        return self._pty.fileno() if self._pty else -1

    def read(self) -> bytes:
        self.arrivals_s.append(time.monotonic())
        return self._pty.read() if self._pty else b""

    def write(self, data: bytes) -> None:
        if self._pty:
            self._pty.write(data)

    def close(self) -> None:
        if self._pty:
            Path(self.path).unlink()
            self._pty.close()
            self._pty = None


class Live:
    """The service is started engaged. The world runs only inside `until`."""

    def __init__(self, scenario: Scenario, folder: Path, more_inputs: Sequence[str] = ()) -> None:
        self.sensors, self.autopilot, self.log = Cable(folder / "sensors"), Cable(folder / "autopilot"), folder / "log"
        config = write_setup(folder, scenario, [self.sensors.path, *more_inputs], self.autopilot.path, 38400)
        command = [sys.executable, "-m", "searoom_tools", "run", str(config), "--engage", "--json"]
        with (folder / "decisions").open("wb") as output, self.log.open("wb") as log:
            self.service = subprocess.Popen(command, stdout=output, stderr=log)
        self.decisions: list[dict[str, Any]] = []
        self._output, self._unfinished = (folder / "decisions").open("rb"), b""
        self.world = World(scenario)
        self._steps = play(self.world, self.sensors, self.sensors, self.autopilot)

    def until(self, condition: Callable[[], object], within_s: float = START_LIMIT_S) -> bool:
        give_up_s = time.monotonic() + within_s
        while not condition():
            if time.monotonic() > give_up_s:
                return False
            next(self._steps)
            *lines, self._unfinished = (self._unfinished + self._output.read()).split(b"\n")
            self.decisions += map(json.loads, lines)
        return True

    def wait(self, seconds: float) -> None:
        """Of the scene's time, which starts at the first command."""
        until_s = self.world.now_s + seconds
        self.until(lambda: self.world.now_s >= until_s, seconds + START_LIMIT_S)

    def has_ended(self) -> bool:
        return self.service.poll() is not None

    def worker_pids(self) -> list[int]:
        return list(map(int, Path(f"/proc/{self.service.pid}/task/{self.service.pid}/children").read_text().split()))

    def close(self) -> None:
        self.service.kill()
        self.service.wait()
        for opened in (self.sensors, self.autopilot, self._output):
            opened.close()
