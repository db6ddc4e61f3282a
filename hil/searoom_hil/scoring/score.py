"""An episode's faults and marks."""

import math
from typing import NamedTuple

import numpy as np

from searoom_hil.scenario import Scenario
from searoom_hil.scoring import hagen
from searoom_hil.scoring.conduct import breaches
from searoom_hil.scoring.geometry import times_to_closest_s
from searoom_hil.scoring.surroundings import CLOSING_IN, Surroundings
from searoom_hil.truth import Truth


class Passing(NamedTuple):
    mmsi: int
    rule: str | None
    gap_m: float  # between circles round the two hulls
    kept: float  # the gap as a share of the distance asked for
    faults: tuple[str, ...]
    marks: dict[str, float]
    during_s: tuple[float, float]  # from when it mattered until the closest approach


class Score(NamedTuple):
    name: str
    arrived: bool
    passings: tuple[Passing, ...]
    shore_gap_m: float  # from own hull to the land or the fence
    dawdled: bool
    duration_s: float
    delay_s: float
    rudder_deg_s: float

    @property
    def collided(self) -> bool:
        return any(passing.gap_m <= 0.0 for passing in self.passings)

    @property
    def grounded(self) -> bool:
        return self.shore_gap_m <= 0.0

    @property
    def faults(self) -> list[str]:
        found = [f"{passing.mmsi}: {fault}" for passing in self.passings for fault in passing.faults]
        checks = {"grounded": self.grounded, "waited for nobody": self.dawdled, "did not arrive": not self.arrived}
        return found + [fault for fault, failed in checks.items() if failed]


def _passing(scene: Surroundings, index: int) -> Passing:
    standard, encounter = scene.standard, scene.encounters[index]
    closest = int(scene.gaps_m[:, index].argmin())
    gap_m = float(scene.gaps_m[closest, index])
    kept = gap_m / (standard.passing_m if scene.under_way[closest, index] else standard.moored_m)
    faults: list[str] = []
    marks: dict[str, float] = {}
    if encounter is not None:
        around = scene.circumstances(index, encounter, kept)
        faults += breaches(encounter, scene.truth, index, around)
        marks = hagen.marks(encounter, scene.truth, index, around)
    if gap_m <= 0.0:
        faults.append("collided")
    elif kept < scene.share_owed(index, closest):
        faults.append(f"kept only {kept:.0%} of the distance")
    closest_s = float(scene.truth.time_s[closest])
    from_s = float(scene.truth.time_s[encounter.onset]) if encounter else closest_s - standard.horizon_s / 2.0
    mmsi, during_s = scene.scenario.traffic[index].mmsi, (min(from_s, closest_s), closest_s)
    return Passing(mmsi, encounter and encounter.rule, gap_m, kept, tuple(faults), marks, during_s)


def _dawdled(scene: Surroundings) -> bool:
    """Lay stopped for long while no ship would have come near, had it sailed on. A moored one will not go by."""
    truth, standard = scene.truth, scene.standard
    onward = scene.cruise_mps * np.exp(1j * np.radians(scene.own.route_heading_deg))
    relative, closing = truth.ships - truth.own[:, None], truth.ship_velocities - onward[:, None]
    when_s = np.clip(times_to_closest_s(relative, closing), 0.0, 2.0 * standard.horizon_s)
    gaps_m = np.abs(relative + closing * when_s * (truth.ship_velocities != 0.0)) - scene.hulls_m
    idle = (scene.own.water_speed_mps < 0.1 * scene.cruise_mps) & (gaps_m >= CLOSING_IN * standard.passing_m).all(
        axis=1
    )
    return bool(
        np.diff(truth.time_s)[idle[1:]].sum() > standard.horizon_s / 5.0 + 3.0 * scene.scenario.vessel.surge_t_s
    )


def score(scenario: Scenario, truth: Truth) -> Score:
    scene, duration_s = Surroundings(scenario, truth), float(truth.time_s[-1])
    route = np.array([truth.own[0], *(complex(*point) for point in scenario.route)])
    route_m = float(np.abs(np.diff(route)).sum() - abs(route[-1] - truth.own[-1]))
    return Score(
        scenario.name,
        truth.arrived,
        tuple(_passing(scene, index) for index in range(len(scenario.traffic))),
        shore_gap_m=float(scene.shore_gaps_m.min()),
        dawdled=_dawdled(scene),
        duration_s=duration_s,
        delay_s=duration_s - route_m / scene.cruise_mps,
        rudder_deg_s=math.degrees(truth.rudder_travel_rad) / duration_s,
    )
