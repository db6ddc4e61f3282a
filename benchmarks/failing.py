"""How soon the boat is safe when a real process is killed or frozen, or a port goes and comes back."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from msgspec.structs import replace

from searoom_hil.scenario import load_scenario
from searoom_tools.live import Live

TRIALS = 5
random = Random(0)


@contextmanager
def under_way() -> Iterator[Live]:
    scenario = replace(load_scenario("demo"), link="helmbox")
    with TemporaryDirectory() as folder, closing(Live(scenario, Path(folder))) as live:
        live.wait(random.uniform(1.0, 1.1))
        yield live


def time_until(live: Live, condition: Callable[[], object]) -> float:
    began_s = time.monotonic()
    live.until(condition, 10.0)
    return time.monotonic() - began_s


def neutral_after_s(number: signal.Signals) -> float:
    """At the worst moment, just after a frame."""
    with under_way() as live:
        frames = len(live.autopilot.arrivals_s)
        live.until(lambda: len(live.autopilot.arrivals_s) > frames)
        live.service.send_signal(number)
        live.until(lambda: live.world.autopilot.thrust == 0.0, 10.0)
        return time.monotonic() - live.autopilot.arrivals_s[frames]


def longest_gap_s(number: signal.Signals) -> float:
    """Until a new worker has been running for a while."""
    with under_way() as live:
        os.kill(live.worker_pids()[0], number)
        live.until(lambda: "running again" in live.log.read_text())
        live.wait(1.0)
        return float(np.diff(live.autopilot.arrivals_s).max())


def back_after_s(gone_s: float) -> tuple[float, float]:
    """Until the service reads the sensors' port again, and writes to the autopilot's."""
    with under_way() as live:
        for cable in (live.sensors, live.autopilot):
            cable.close()
        live.wait(gone_s)
        frames, decided = len(live.autopilot.arrivals_s), len(live.decisions)
        for cable in (live.sensors, live.autopilot):
            cable.plug_in()
        written_s = time_until(live, lambda: len(live.autopilot.arrivals_s) > frames)
        read_s = time_until(
            live, lambda: any(one["own"]["heading_deg"] is not None for one in live.decisions[decided:])
        )
        return written_s + read_s, written_s


def main() -> None:
    for number in (signal.SIGKILL, signal.SIGSTOP):
        worst_ms = 1e3 * max(neutral_after_s(number) for _ in range(TRIALS))
        print(f"{number.name} of the service: the helm box is neutral within {worst_ms:.0f} ms")
        worst_ms = 1e3 * max(longest_gap_s(number) for _ in range(TRIALS))
        print(f"{number.name} of the worker: at most {worst_ms:.0f} ms between commands, which are due every 100")
    read_s, written_s = np.max([back_after_s(random.uniform(4.0, 9.0)) for _ in range(TRIALS)], axis=0)
    print(f"a port that comes back: written to within {written_s:.2f} s, and shown as read within {read_s:.2f} s")


if __name__ == "__main__":
    main()
