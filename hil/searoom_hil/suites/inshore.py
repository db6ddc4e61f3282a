"""Coasts with traffic: up to three ships that meet the boat on its way round the land, and stay afloat themselves."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from searoom.bridge import bridge_from
from searoom.config.boat import Helm
from searoom.helm.navigator import Navigator
from searoom.picture.globe import offset
from searoom.units import KNOT_MPS
from searoom_hil.geography import voyage_of
from searoom_hil.scenario import Scenario, Ship
from searoom_hil.suites.coast import BOATS, LAYOUTS, Boat, coast, with_real
from searoom_hil.suites.crowds import START_APART
from searoom_hil.suites.single import KINDS, meeting_ship

MOST_SHIPS, TRIES = 3, 300
AFLOAT_FOR = 1.3  # of the passage with no traffic


def _planned_way(scenario: Scenario) -> list[tuple[float, float]]:
    bridge, place = bridge_from(scenario.config(Helm())), scenario.place
    navigator = Navigator(*voyage_of(scenario), bridge.hull, bridge.limits, bridge.margins, bridge.legs)
    return [offset(math.radians(place.lat), math.radians(place.lon), *mark.fix)[:2] for mark in navigator.route.plan]


def _traffic(random: Random, scenario: Scenario) -> list[Ship]:
    import shapely

    way, speed_mps = shapely.LineString(_planned_way(scenario)), scenario.vessel.cruise_speed_kn * KNOT_MPS
    land = shapely.STRtree([shapely.Polygon(ring) for ring in scenario.land])
    passing_m, ships, count = (
        scenario.safety.passing_distance_m or 0.0,
        [*scenario.traffic],
        random.randint(1, MOST_SHIPS),
    )
    for _ in range(TRIES):
        if len(ships) >= count:
            break
        run_m = random.uniform(0.15, 0.9) * way.length
        there, onward = (complex(*way.interpolate(run_m + more_m).coords[0]) for more_m in (0.0, 1.0))
        own, meet_s = cmath.rect(speed_mps, cmath.phase(onward - there)), run_m / speed_mps
        ship = meeting_ship(random, random.choice(list(KINDS)), len(ships), own, meet_s, passing_m)
        start = complex(ship.north_m, ship.east_m) + there - own * meet_s
        end = (
            start
            + cmath.rect(ship.speed_kn * KNOT_MPS, math.radians(ship.course_deg)) * AFLOAT_FOR * way.length / speed_mps
        )
        track = shapely.LineString([(start.real, start.imag), (end.real, end.imag)])
        if abs(start) > START_APART * passing_m and not len(land.query(track, "dwithin", ship.length_m)):
            ships.append(replace(ship, north_m=start.real, east_m=start.imag))
    return ships


def inshore(seed: int, kinds: Sequence[str] = (), boats: Sequence[Boat] = BOATS) -> Scenario:
    """Every sixth is on real coastline, if that is installed. A coast with no water for a ship is drawn again."""
    random, kinds = Random(f"inshore {seed}"), kinds or with_real(*LAYOUTS)
    kind = kinds[seed % len(kinds)]
    while True:
        scenario = coast(random.getrandbits(48), [kind], boats)
        if ships := _traffic(random, scenario):
            return replace(scenario, name=f"{kind}/{seed}", traffic=tuple(ships))
