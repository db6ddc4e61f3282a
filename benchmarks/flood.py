"""The real service under a real shore feed, played in a loop by UDP at ten times its rate and more."""

import math
import os
import socket
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np

from searoom.logs import LogClock, lines_of
from searoom_hil.scenario import Place, load_scenario
from searoom_hil.wires import STEP_S
from searoom_tools.live import Live

PLAYED_S = 30.0
THE_SOUND = Place(55.72, 12.68)  # the thickest of that feed's traffic


def timed_lines(path: Path) -> list[tuple[float, bytes]]:
    clock = LogClock()
    return [(clock.read(line), line) for line in lines_of(path)]


def flood(lines: list[tuple[float, bytes]], times: float, folder: Path) -> str:
    scenario = msgspec.structs.replace(load_scenario("demo"), place=THE_SOUND, time_limit_s=math.inf)
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        address = probe.getsockname()
    due = (((lap * lines[-1][0] + at_s) / times, line) for lap in count() for at_s, line in lines)
    due_s, line = next(due)
    with (
        closing(Live(scenario, folder, ["udp://{}:{}".format(*address)])) as live,
        socket.socket(type=socket.SOCK_DGRAM) as sender,
    ):
        while live.world.now_s < PLAYED_S:
            live.wait(STEP_S / 2.0)
            while due_s < live.world.now_s:
                datagram = b""
                while due_s < live.world.now_s and len(datagram) < 1300:
                    datagram, (due_s, line) = datagram + line, next(due)
                sender.sendto(datagram, address)
    arrivals_s, missed = np.array(live.autopilot.arrivals_s), live.log.read_text().count("missed")
    late_ms = (arrivals_s - np.arange(len(arrivals_s)) / scenario.loop.rate_hz) * 1e3
    late_ms -= late_ms.min()
    targets = len(live.decisions[-1]["targets"])
    return (
        f"flood at {times:g} times: {targets} targets, {len(arrivals_s)} commands, {missed} missed ticks, "
        f"late by {np.percentile(late_ms, 99):.1f} ms at p99 and {late_ms.max():.1f} ms at most"
    )


def main() -> None:
    if not (data := os.environ.get("SEAROOM_TEST_DATA")):
        print("flood: not timed, since SEAROOM_TEST_DATA is not set")
        return
    lines = timed_lines(Path(data, "data/ais/dma-stream_example.txt"))
    for times in (10.0, 200.0):
        with TemporaryDirectory() as folder:
            print(flood(lines, times, Path(folder)))


if __name__ == "__main__":
    main()
