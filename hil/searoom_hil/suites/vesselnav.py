"""VesselNav-Bench's scenarios, in its five conditions."""

import cmath
import json
import math
from functools import cache
from importlib import resources
from typing import Any

from searoom.config.boat import Safety, Vessel
from searoom.units import KNOT_MPS
from searoom_hil.scenario import HullError, Outline, Scenario, Sea, Sensors, Ship, Start
from searoom_hil.suites.single import OWN_MMSI

CONDITIONS = ("calm", "disturbed", "degraded", "hull_randomized", "restricted_visibility")
EPISODES = len(CONDITIONS) * 11 * 20
CELL_M, WORLD_M = 10.0, 1000.0

# Its agents know their own state exactly; ours gets a good receiver and compass.
_OWN: dict[str, Any] = {"position_noise_m": 0.5, "velocity_noise_kn": 0.05, "first_static_within_s": 0.0}
_EXACT_AIS = Sensors(**_OWN, ais_position_noise_m=0.0, ais_course_noise_deg=0.0, ais_speed_noise_kn=0.0)


def _poor_ais(position_m: float, course_deg: float, speed_mps: float, interval_s: float, loss: float) -> Sensors:
    noise = {"ais_position_noise_m": position_m, "ais_course_noise_deg": course_deg}
    return Sensors(
        **_OWN, **noise, ais_speed_noise_kn=speed_mps / KNOT_MPS, ais_interval_s=interval_s, class_a_loss=loss
    )


_SENSORS = {
    "degraded": _poor_ais(12.0, 6.0, 0.5, 4.0, 0.05),
    "restricted_visibility": _poor_ais(20.0, 10.0, 0.8, 6.0, 0.1),
}


@cache
def _figures() -> Any:
    return json.loads(resources.files("searoom_hil").joinpath("scenarios/vesselnav.json").read_bytes())


def _land(layout: dict[str, Any]) -> tuple[Outline, ...]:
    """Whole cells, as there."""
    import shapely

    boxes = [shapely.box(north, east, north + high, east + wide) for north, east, high, wide in layout["blocks"]]
    for north, east, radius in layout["discs"]:
        for row in range(-radius, radius + 1):
            half = math.isqrt(radius**2 - row**2)
            boxes.append(shapely.box(north + row, east - half, north + row + 1, east + half + 1))
    islands = shapely.get_parts(shapely.union_all(boxes))
    return tuple(tuple((CELL_M * n, CELL_M * e) for n, e in island.exterior.coords[:-1]) for island in islands)


def vesselnav(number: int) -> Scenario:
    """Conditions change fastest, then layouts, then seeds, so that any first few episodes are a fair sample."""
    rest, condition = number // len(CONDITIONS), CONDITIONS[number % len(CONDITIONS)]
    seed = _figures()["seeds"][rest // 11 % 20]
    name, layout = [*_figures()["fixed"].items(), ("random", seed["random"])][rest % 11]
    current = complex(*seed["current_mps"])
    rough = Sea(math.degrees(cmath.phase(current)), abs(current) / KNOT_MPS, seed["waves_from_deg"], 0.0, 8.0, 1.25)
    return Scenario(
        name=f"{condition}/{name} {number}",
        seed=number,
        vessel=Vessel(preset="vesselnav", mmsi=OWN_MMSI),
        safety=Safety(passing_distance_m=60.0, land_clearance_m=20.0, horizon_s=150.0, stand_on=True),
        visibility="restricted" if condition == "restricted_visibility" else "good",
        start=Start(layout["start"][0], layout["start"][1], layout["heading_deg"], 2.5 / KNOT_MPS),
        route=(tuple(layout["start"]), tuple(layout["goal"])),
        arrival_m=50.0,
        time_limit_s=1200.0,
        land=_land(layout),
        fence=((0.0, 0.0), (0.0, WORLD_M), (WORLD_M, WORLD_M), (WORLD_M, 0.0)),
        sea=rough if condition == "disturbed" else Sea(),
        hull_error=HullError(**seed["hull_error"])
        if condition == "hull_randomized"
        else HullError(turn_speed_loss=4 / 3),
        sensors=_SENSORS.get(condition, _EXACT_AIS),
        traffic=tuple(
            Ship(
                999_000_100 + index,
                ship["at"][0],
                ship["at"][1],
                ship["course_deg"],
                ship["speed_mps"] / KNOT_MPS,
                length_m=20.0,
                waypoints=tuple(map(tuple, ship["waypoints"])),
                turn_rate_deg_s=math.degrees(0.1),
                drifts=True,
            )
            for index, ship in enumerate(layout["traffic"])
        ),
    )
