"""A tick with the track table full, and more arriving: every vessel within a few kilometres."""

import math
import time
from random import Random

import numpy as np
from pyais import encode_dict

from searoom.picture.table import MAX_TRACKS
from searoom.wire import htc
from searoom_hil.helms.roster import pilot_for
from searoom_hil.scenario import load_scenario
from searoom_hil.world import World

TICKS, NEW_EACH_TICK, WITHIN_DEG = 300, 20, 0.03


def reports(random: Random, count: int, lat: float, lon: float, speed_kn: float) -> bytes:
    def one() -> dict[str, str | int | float | bytes | bool]:
        north, east = random.uniform(-WITHIN_DEG, WITHIN_DEG), random.uniform(-WITHIN_DEG, WITHIN_DEG)
        place = {"lat": lat + north, "lon": lon + east / math.cos(math.radians(lat))}
        return {"type": 1, "mmsi": random.randrange(10**9), "speed": speed_kn, "course": random.randrange(360), **place}

    return "".join(f"{encode_dict(one(), sentence_type='VDM')[0]}\r\n" for _ in range(count)).encode()


def main() -> None:
    scenario = load_scenario("demo")
    for count in (1000, MAX_TRACKS):
        for speed_kn in (0.0, 10.0):
            world, pilot, random, ticks_ms = World(scenario), pilot_for(scenario), Random(1), []
            pilot.feed(
                world.instruments() + reports(random, count, scenario.place.lat, scenario.place.lon, speed_kn), 0.0
            )
            pilot.engage()
            for _ in range(TICKS):
                new = NEW_EACH_TICK * (count == MAX_TRACKS)
                data = world.instruments() + reports(random, new, scenario.place.lat, scenario.place.lon, speed_kn)
                began_s = time.perf_counter()
                pilot.feed(data, world.now_s)
                command = pilot.step(world.now_s).command
                ticks_ms.append((time.perf_counter() - began_s) * 1e3)
                world.autopilot.obey(htc.encode(command or htc.NEUTRAL))
                world.advance(0.1)
            median, p99, most = np.percentile(ticks_ms, (50, 99, 100))
            print(f"crowd of {count} at {speed_kn:g} kn: median {median:.1f} ms, p99 {p99:.1f} ms, most {most:.1f} ms")


if __name__ == "__main__":
    main()
