"""A tick among thousands of vessels within a few kilometres. The first tick loads them, and is left out."""

import math
from itertools import chain, repeat
from random import Random

import numpy as np
from msgspec.structs import replace
from pyais import encode_dict
from tick import our_ticks_ms

from searoom.picture.table import MAX_TRACKS
from searoom_hil.scenario import Place, load_scenario

SAILED_S, WITHIN_DEG = 30.0, 0.03


def reports(random: Random, count: int, centre: Place, speed_kn: float) -> bytes:
    def one() -> dict[str, str | int | float | bytes | bool]:
        north, east = random.uniform(-WITHIN_DEG, WITHIN_DEG), random.uniform(-WITHIN_DEG, WITHIN_DEG)
        place = {"lat": centre.lat + north, "lon": centre.lon + east / math.cos(math.radians(centre.lat))}
        return {"type": 1, "mmsi": random.randrange(10**9), "speed": speed_kn, "course": random.randrange(360), **place}

    return "".join(f"{encode_dict(one(), sentence_type='VDM')[0]}\r\n" for _ in range(count)).encode()


def main() -> None:
    scenario = replace(load_scenario("demo"), time_limit_s=SAILED_S)
    for count, new_each_tick in ((1000, 0), (MAX_TRACKS, 20)):
        for speed_kn in (0.0, 10.0):
            random = Random(1)
            more = (reports(random, size, scenario.place, speed_kn) for size in chain([count], repeat(new_each_tick)))
            median, p99, most = np.percentile(our_ticks_ms(scenario, more)[1:], (50, 99, 100))
            print(f"crowd of {count} at {speed_kn:g} kn: median {median:.1f} ms, p99 {p99:.1f} ms, most {most:.1f} ms")


if __name__ == "__main__":
    main()
