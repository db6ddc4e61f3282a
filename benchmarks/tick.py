"""feed() plus step() beside colregs-planner, on the same collision courses, in one run."""

import cmath
import math
import statistics
import time
from collections.abc import Iterable
from random import Random

import numpy as np
from colregs_planner.planner_api import ColregsDPPlanner, Route
from msgspec.structs import replace

from searoom.config.boat import Safety, Vessel
from searoom.units import KNOT_MPS
from searoom_hil.helms.roster import pilot_for
from searoom_hil.scenario import Scenario, Start
from searoom_hil.suites.single import meeting_ship
from searoom_hil.world import World

PASSING_M = 100.0
VESSEL = Vessel(preset="launch", mmsi=999_000_001)
SPEED_MPS = VESSEL.cruise_speed_kn * KNOT_MPS
SAILED_S = 120.0  # while every threat is still ahead
PEER_DECISIONS = 5
KINDS = ("head-on", "crossing", "stand-on", "overtaking", "crossing")


def threats(count: int, seed: int) -> Scenario:
    random = Random(f"tick {count} {seed}")
    ships = [
        meeting_ship(random, KINDS[n % len(KINDS)], n, complex(SPEED_MPS), random.uniform(130.0, 280.0), PASSING_M)
        for n in range(count)
    ]
    return Scenario(
        vessel=VESSEL,
        route=((0.0, 0.0), (4000.0, 0.0)),
        seed=seed,
        time_limit_s=SAILED_S,
        start=Start(speed_kn=VESSEL.cruise_speed_kn),
        safety=Safety(passing_distance_m=PASSING_M),
        traffic=tuple(replace(ship, ais_class="A") for ship in ships),
    )


def our_ticks_ms(scenario: Scenario, more: Iterable[bytes] = ()) -> list[float]:
    """Closed loop, with the default helm. Parsing and both models are inside the timed part. `more` is fed too."""
    world, pilot, times_ms = World(scenario), pilot_for(scenario), []
    pilot.engage()
    more = iter(more)
    while not world.over:
        data = world.instruments() + world.ais() + next(more, b"")
        began_s = time.perf_counter()
        pilot.feed(data, world.now_s)
        said = pilot.step(world.now_s).to_autopilot
        times_ms.append((time.perf_counter() - began_s) * 1e3)
        world.autopilot.obey(said)
        world.advance(0.1)
    return times_ms


def peer_decisions_ms(scenario: Scenario) -> list[float]:
    """With the peer's defaults, given true states. Each timed update is one that replans."""
    route = Route(north=0.0, east=0.0, course_deg=0.0, speed=SPEED_MPS)
    planner, times_ms = ColregsDPPlanner(own_id="own", route=route, dt=5.0), []
    for now_s in np.arange(PEER_DECISIONS) * 5.0:
        seen = {"own": {"north": SPEED_MPS * now_s, "east": 0.0, "speed": SPEED_MPS, "course_deg": 0.0}}
        for ship in scenario.traffic:
            speed_mps = ship.speed_kn * KNOT_MPS
            at = complex(ship.north_m, ship.east_m) + cmath.rect(speed_mps * now_s, math.radians(ship.course_deg))
            seen[str(ship.mmsi)] = {
                "north": at.real,
                "east": at.imag,
                "speed": speed_mps,
                "course_deg": ship.course_deg,
            }
        began_s = time.perf_counter()
        planner.update(now_s, seen, force_replan=True)
        times_ms.append((time.perf_counter() - began_s) * 1e3)
    return times_ms


def main() -> None:
    print("threats  our median  our p99  our worst  peer median  peer median / our p99   (ms)")
    for count in (1, 3, 10, 50):
        ours = [tick for seed in range(5) for tick in our_ticks_ms(threats(count, seed))]
        median, p99 = np.percentile(ours, (50, 99))
        row = f"{count:7d}  {median:10.3f}  {p99:7.3f}  {max(ours):9.3f}"
        if count <= 10:  # with 50 the peer takes minutes
            peer = statistics.median(ms for seed in range(2) for ms in peer_decisions_ms(threats(count, seed)))
            row += f"  {peer:11.0f}  {peer / p99:21.0f}"
        print(row, flush=True)


if __name__ == "__main__":
    main()
