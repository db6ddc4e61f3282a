"""When the real service's commands arrive at the autopilot, from the first to the last."""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from searoom_hil.scenario import load_scenario
from searoom_hil.wires import Pty, play
from searoom_hil.world import World
from searoom_tools.bench_setup import write_setup


class TimedPty(Pty):
    def __init__(self) -> None:
        super().__init__()
        self.arrivals_s: list[float] = []

    def read(self) -> bytes:
        data = super().read()
        self.arrivals_s += [time.monotonic()] * data.count(b"HTC")
        return data


def main() -> None:
    world = World(load_scenario("demo"))
    with TemporaryDirectory() as folder, closing(Pty()) as sensors, closing(TimedPty()) as autopilot:
        config = write_setup(Path(folder), world.scenario, [sensors.path], autopilot.path, 38400)
        command = [sys.executable, "-m", "searoom_tools", "run", str(config), "--engage"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as service:
            for _ in play(world, sensors, sensors, autopilot):
                if service.poll() is not None:
                    break
                if world.over:
                    service.terminate()
    gaps_ms = np.diff(autopilot.arrivals_s) * 1e3
    print(
        f"wire: {len(gaps_ms) + 1} commands at {1e3 / gaps_ms.mean():.3f} Hz, "
        f"gaps from {gaps_ms.min():.1f} to {gaps_ms.max():.1f} ms, last thrust {world.autopilot.thrust}"
    )


if __name__ == "__main__":
    main()
