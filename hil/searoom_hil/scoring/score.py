"""An episode's faults and marks."""

import math
from typing import NamedTuple

import numpy as np

from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario
from searoom_hil.scoring import hagen
from searoom_hil.scoring.conduct import Circumstances, breaches, forbidden_side
from searoom_hil.scoring.encounter import Encounter, Sailed, find_encounter, sailed_by
from searoom_hil.scoring.geometry import Numbers, least_distances_m, times_to_closest_s
from searoom_hil.scoring.standard import Standard, standard_for
from searoom_hil.truth import Truth

KEPT_SHARE, KEPT_SHARE_UNDER_PRESSURE = 0.9, 0.7
CLOSING_IN = 3.0  # passing distances


class Passing(NamedTuple):
    mmsi: int
    rule: str | None
    gap_m: float  # between circles round the two hulls
    kept: float  # the gap as a share of the distance asked for
    faults: tuple[str, ...]
    marks: dict[str, float]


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


def _shore_gaps_m(scenario: Scenario, truth: Truth) -> Numbers:
    """On each step. Own hull is a circle of half its length."""
    if not scenario.land and not scenario.fence:
        return np.full(len(truth.own) - 1, math.inf)
    import shapely

    rings = [np.array((*ring, ring[0])) for ring in (*scenario.land, scenario.fence) if ring]
    edges = shapely.linestrings(np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings]))
    track = np.column_stack([truth.own.real, truth.own.imag])
    steps = shapely.linestrings(np.stack([track[:-1], track[1:]], axis=1))
    _, distances_m = shapely.STRtree(edges).query_nearest(steps, return_distance=True, all_matches=False)
    return np.asarray(distances_m - scenario.vessel.length_m / 2.0)


class _Judge:
    def __init__(self, scenario: Scenario, truth: Truth) -> None:
        self.scenario, self.truth = scenario, truth
        self.standard: Standard = standard_for(scenario)
        self.own: Sailed = sailed_by(scenario, truth)
        self.shore_gaps_m = _shore_gaps_m(scenario, truth)
        self.cruise_mps = scenario.vessel.cruise_speed_kn * KNOT_MPS
        ships = range(len(scenario.traffic))
        self.hulls_m = np.array([(ship.length_m + scenario.vessel.length_m) / 2.0 for ship in scenario.traffic])
        self.gaps_m = [least_distances_m(truth.ships[:, n] - truth.own) - self.hulls_m[n] for n in ships]
        self.encounters = [find_encounter(scenario, self.standard, truth, self.own, n) for n in ships]

    def passing(self, index: int) -> Passing:
        ship, standard, encounter = self.scenario.traffic[index], self.standard, self.encounters[index]
        closest = int(self.gaps_m[index].argmin())
        gap_m = float(self.gaps_m[index][closest])
        under_way = bool(self.truth.ship_velocities[closest, index]) and ship.behaviour != "escorts"
        kept = gap_m / (standard.passing_m if under_way else standard.moored_m)
        faults: list[str] = []
        marks: dict[str, float] = {}
        if encounter is not None:
            around = self._circumstances(index, encounter, kept)
            faults += breaches(encounter, self.truth, index, around)
            marks = hagen.marks(encounter, self.truth, index, around)
        if gap_m <= 0.0:
            faults.append("collided")
        elif kept < self._share_owed(index, closest, under_way=under_way):
            faults.append(f"kept only {kept:.0%} of the distance")
        return Passing(ship.mmsi, encounter and encounter.rule, gap_m, kept, tuple(faults), marks)

    def _share_owed(self, index: int, closest: int, *, under_way: bool) -> float:
        standard, time_s = self.standard, self.truth.time_s
        if not under_way:  # in a berth or a fairway there may be no more room than there is
            return KEPT_SHARE if len(self.scenario.traffic) == 1 and not self.scenario.land else 0.0
        lately = np.abs(time_s[:-1] - time_s[closest]) < standard.horizon_s / 2.0
        velocities = self.truth.ship_velocities[: closest + 1, index][lately[: closest + 1]]
        turned_in = np.abs(velocities - velocities[-1]).max() > 0.15 * abs(velocities[-1])
        several = sum(gaps_m[lately].min() < CLOSING_IN * standard.passing_m for gaps_m in self.gaps_m) > 1
        owed = KEPT_SHARE_UNDER_PRESSURE if turned_in or several else KEPT_SHARE
        return owed * min(1.0, float(self.gaps_m[index][0]) / standard.passing_m)  # it may have begun closer

    def _circumstances(self, index: int, encounter: Encounter, kept: float) -> Circumstances:
        standard, time_s = self.standard, self.truth.time_s
        aside_m = standard.passing_m + self.hulls_m[index]
        begins_s, ends_s = time_s[encounter.onset], time_s[encounter.closest]
        lately = (time_s[:-1] > begins_s - standard.horizon_s / 2.0) & (time_s[:-1] < ends_s + standard.horizon_s)
        others = [other for other in self.encounters if other is not None and other is not encounter]
        meanwhile = [other for other in others if time_s[other.onset] <= ends_s and time_s[other.closest] >= begins_s]
        near = [gaps_m[lately].min() < CLOSING_IN * standard.passing_m for gaps_m in self.gaps_m]
        crowded = bool(meanwhile) or any(near[:index] + near[index + 1 :]) or self._another_threatened(index, encounter)
        torn = any(forbidden_side(other) * forbidden_side(encounter) < 0.0 for other in meanwhile)
        confined = self.shore_gaps_m[max(encounter.onset - 1, 0) : encounter.closest + 1].min() < 2.0 * aside_m
        return Circumstances(kept, aside_m, standard.turn_s + aside_m / self.cruise_mps, crowded, torn, bool(confined))

    def _another_threatened(self, index: int, encounter: Encounter) -> bool:
        """Just before own ship acted: which may have been too promptly for an encounter to be found."""
        at, truth = max(encounter.onset + (encounter.acted or 0) - 2 * round(self.standard.turn_s), 0), self.truth
        relative, closing = truth.ships[at] - truth.own[at], truth.ship_velocities[at] - self.own.velocity[at]
        when_s = np.clip(times_to_closest_s(relative, closing), 0.0, 1.2 * self.standard.horizon_s)
        return bool(
            np.delete(np.abs(relative + closing * when_s) - self.hulls_m < self.standard.passing_m, index).any()
        )

    def dawdled(self) -> bool:
        """Lay stopped for long while no ship would have come near, had it sailed on."""
        truth, standard = self.truth, self.standard
        onward = self.cruise_mps * np.exp(1j * np.radians(self.own.route_heading_deg))
        relative, closing = truth.ships - truth.own[:, None], truth.ship_velocities - onward[:, None]
        when_s = np.clip(times_to_closest_s(relative, closing), 0.0, 2.0 * standard.horizon_s)
        threatened = (np.abs(relative + closing * when_s) - self.hulls_m < CLOSING_IN * standard.passing_m).any(axis=1)
        idle = (self.own.water_speed_mps < 0.1 * self.cruise_mps) & ~threatened
        return bool(
            np.diff(truth.time_s)[idle[1:]].sum() > standard.horizon_s / 5.0 + 3.0 * self.scenario.vessel.surge_t_s
        )


def score(scenario: Scenario, truth: Truth) -> Score:
    judge, duration_s = _Judge(scenario, truth), float(truth.time_s[-1])
    route = np.array([truth.own[0], *(complex(*point) for point in scenario.route)])
    route_m = float(np.abs(np.diff(route)).sum() - abs(route[-1] - truth.own[-1]))
    return Score(
        scenario.name,
        truth.arrived,
        tuple(judge.passing(index) for index in range(len(scenario.traffic))),
        shore_gap_m=float(judge.shore_gaps_m.min()),
        dawdled=judge.dawdled(),
        duration_s=duration_s,
        delay_s=duration_s - route_m / judge.cruise_mps,
        rudder_deg_s=math.degrees(truth.rudder_travel_rad) / duration_s,
    )
