"""Planning a 100 km leg through real coastline (GSHHG), as `Pilot.from_config` does it."""

import json
import math
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import shapely

from searoom import Pilot
from searoom.picture.globe import offset
from searoom.wire.fields import position_fields
from searoom.wire.framer import seal
from searoom.wire.reports import Fix
from searoom_hil.suites.real_coast import land_within

# Latitude and longitude of each end.
LEGS = {
    "Bergen's skerries": ((59.72, 5.45), (60.62, 4.93)),
    "Stockholm's archipelago": ((58.93, 18.02), (59.68, 19.05)),
    "Maine's bays": ((43.72, -69.97), (44.20, -68.85)),
    "Round Funen": ((55.20, 9.80), (55.60, 11.00)),
}


def worst_tick_ms(config: Path, start: tuple[float, float]) -> tuple[float, int]:
    """With only the far end given, the whole search happens under way, a slice in each tick."""
    pilot, times_ms = Pilot.from_config(config), list[float]()
    data = seal(f"GPRMC,120000,A,{position_fields(Fix(*map(math.radians, start)))},0,0,150626,,") + seal("HEHDT,0,T")
    pilot.engage()
    while not times_ms or pilot.navigator.busy:
        began_s = time.perf_counter()
        pilot.feed(data, len(times_ms) / 10.0)
        pilot.step(len(times_ms) / 10.0)
        times_ms.append((time.perf_counter() - began_s) * 1e3)
    return max(times_ms), len(times_ms)


def main() -> None:
    for name, ends in LEGS.items():
        (lat, lon), _ = ends
        land = land_within(math.floor(lon) - 2, math.floor(lat) - 1, math.floor(lon) + 3, math.floor(lat) + 3)
        points = "".join(f'<rtept lat="{lat}" lon="{lon}"/>' for lat, lon in ends)
        with TemporaryDirectory() as folder:
            Path(folder, "route.gpx").write_text(f"<gpx><rte>{points}</rte></gpx>")
            features = [{"type": "Feature", "geometry": polygon.__geo_interface__} for polygon in land]
            Path(folder, "land.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
            for preset in ("launch", "otter"):
                config = Path(folder, "boat.toml")
                config.write_text(f'[vessel]\npreset = "{preset}"')
                Pilot.from_config(config)  # so that loading the kernels is not counted
                config.write_text(
                    f'[vessel]\npreset = "{preset}"\n[mission]\nroute = "route.gpx"\nchart = "land.geojson"'
                )
                began_s = time.perf_counter()
                plan = Pilot.from_config(config).navigator.route.plan
                took_s = time.perf_counter() - began_s
                way_km = sum(math.hypot(*offset(*a.fix, *b.fix)[:2]) for a, b in pairwise(plan)) / 1e3
                print(
                    f"planning {name}, {preset}: {way_km:.0f} km in {len(plan) - 1} legs among "
                    f"{shapely.get_num_coordinates(land).sum():,} coast points, {took_s:.2f} s with reading the chart"
                )
            Path(folder, "route.gpx").write_text(f'<gpx><wpt lat="{ends[1][0]}" lon="{ends[1][1]}"/></gpx>')
            worst_ms, ticks = worst_tick_ms(config, ends[0])
            print(f"planning {name}, under way: {ticks} ticks, the longest {worst_ms:.1f} ms")


if __name__ == "__main__":
    main()
