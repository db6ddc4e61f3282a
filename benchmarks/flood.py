"""The real service under a real shore feed, played in a loop by UDP at ten times its rate and more."""

import math
import os
import socket
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np
from wire import TimedPty

from searoom.logs import LogClock, lines_of
from searoom_hil.scenario import Place, load_scenario
from searoom_hil.wires import Pty, play
from searoom_hil.world import World
from searoom_tools.bench_setup import write_setup

PLAYED_S = 30.0
THE_SOUND = Place(55.72, 12.68)  # the thickest of that feed's traffic


def timed_lines(path: Path) -> list[tuple[float, bytes]]:
    clock = LogClock()
    return [(clock.read(line), line) for line in lines_of(path)]


def flood(lines: list[tuple[float, bytes]], times: float, folder: Path) -> str:
    world = World(msgspec.structs.replace(load_scenario("demo"), place=THE_SOUND, time_limit_s=math.inf))
    with closing(Pty()) as sensors, closing(TimedPty()) as autopilot, socket.socket(type=socket.SOCK_DGRAM) as sender:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            address = probe.getsockname()
        config = write_setup(
            folder, world.scenario, [sensors.path, "udp://{}:{}".format(*address)], autopilot.path, 38400
        )
        due = (((lap * lines[-1][0] + at_s) / times, line) for lap in count() for at_s, line in lines)
        command, output = (
            [sys.executable, "-m", "searoom_tools", "run", str(config), "--engage", "--json"],
            folder / "out",
        )
        with output.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=subprocess.PIPE) as service:
            due_s, line = next(due)
            for _ in play(world, sensors, sensors, autopilot):
                while due_s < world.now_s:
                    datagram = b""
                    while due_s < world.now_s and len(datagram) < 1300:
                        datagram, (due_s, line) = datagram + line, next(due)
                    sender.sendto(datagram, address)
                if world.now_s > PLAYED_S or service.poll() is not None:
                    break
            service.terminate()
            missed = service.communicate()[1].count(b"missed")
    arrivals_s = np.array(autopilot.arrivals_s)
    late_ms = (arrivals_s - np.arange(len(arrivals_s)) / world.scenario.loop.rate_hz) * 1e3
    late_ms -= late_ms.min()
    targets = len(msgspec.json.decode(output.read_bytes().splitlines()[-1])["targets"])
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
