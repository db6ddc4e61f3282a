"""What else was about: the shore, moored boats and other ships. These are all that can excuse a fault."""

import math

import numpy as np

from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario
from searoom_hil.scoring.conduct import Circumstances, forbidden_side
from searoom_hil.scoring.encounter import Encounter, find_encounter, sailed_by
from searoom_hil.scoring.geometry import least_distances_m, times_to_closest_s
from searoom_hil.scoring.shore import Shore
from searoom_hil.scoring.standard import standard_for
from searoom_hil.truth import Truth

KEPT_SHARE, KEPT_SHARE_UNDER_PRESSURE = 0.9, 0.7
CLOSING_IN = 3.0  # of the distance owed
SEA_ROOM = 2.0  # of the passing distance and both hulls: what an alteration needs, to the side


class Surroundings:
    def __init__(self, scenario: Scenario, truth: Truth) -> None:
        self.scenario, self.truth = scenario, truth
        self.standard, self.own = standard_for(scenario), sailed_by(scenario, truth)
        self.cruise_mps = scenario.vessel.cruise_speed_kn * KNOT_MPS
        self._shore = Shore(scenario) if scenario.land or scenario.fence else None
        shore_m = self._shore.distances_m(truth.own) if self._shore else np.full(len(truth.own) - 1, math.inf)
        self.shore_gaps_m = shore_m - scenario.vessel.length_m / 2.0  # own hull is a circle of half its length
        self.hulls_m = np.array([(ship.length_m + scenario.vessel.length_m) / 2.0 for ship in scenario.traffic])
        self.gaps_m = least_distances_m(truth.ships - truth.own[:, None]) - self.hulls_m  # by step, then ship
        escorts = np.array([ship.behaviour == "escorts" for ship in scenario.traffic], dtype=bool)
        self.moored = truth.ship_velocities[:-1] == 0.0
        self.under_way = ~self.moored & ~escorts
        closing = self.under_way & (np.diff(self.gaps_m, axis=0, append=math.inf) < 0.0)
        self._closing_in = closing & (self.gaps_m < CLOSING_IN * self.standard.passing_m)
        self.encounters = [find_encounter(scenario, self.standard, truth, self.own, n) for n in range(len(escorts))]

    def share_owed(self, index: int, closest: int) -> float:
        """Of the passing distance, or of the moored distance."""
        standard, time_s = self.standard, self.truth.time_s
        lately = np.abs(time_s[:-1] - time_s[closest]) < standard.horizon_s / 2.0
        several = np.delete(self._closing_in[lately], index, axis=1).any()
        owed = KEPT_SHARE_UNDER_PRESSURE if several or self._turned_in(index, int(lately.argmax())) else KEPT_SHARE
        if self.under_way[closest, index]:
            return owed * min(1.0, float(self.gaps_m[0, index]) / standard.passing_m)  # it may have begun closer
        neighbours_m = np.delete(np.where(self.moored[closest], self.gaps_m[closest], math.inf), index)
        nearest_m = neighbours_m.min(initial=self.shore_gaps_m[closest])
        hemmed_in = nearest_m < CLOSING_IN * standard.moored_m  # in a berth or a fairway there may be no more room
        return 0.0 if hemmed_in else owed * min(1.0, float(self.gaps_m[0, index]) / standard.moored_m)

    def circumstances(self, index: int, encounter: Encounter, kept: float) -> Circumstances:
        standard, time_s = self.standard, self.truth.time_s
        aside_m = standard.passing_m + self.hulls_m[index]
        begins_s, ends_s = time_s[encounter.onset], time_s[encounter.closest]
        lately = (time_s[:-1] > begins_s - standard.horizon_s / 2.0) & (time_s[:-1] < ends_s + standard.horizon_s)
        others = [other for other in self.encounters if other is not None and other is not encounter]
        meanwhile = [other for other in others if time_s[other.onset] <= ends_s and time_s[other.closest] >= begins_s]
        near = np.delete(self._closing_in[lately], index, axis=1).any()
        return Circumstances(
            kept,
            aside_m,
            sidestep_s=standard.turn_s + aside_m / self.cruise_mps,
            crowded=bool(meanwhile or near or self._another_threatened(index, encounter)),
            torn=any(forbidden_side(other) * forbidden_side(encounter) < 0.0 for other in meanwhile),
            confined=self._lacks_sea_room(encounter, SEA_ROOM * aside_m),
        )

    def _turned_in(self, index: int, since: int) -> bool:
        """It altered, and would have passed farther off if it had not."""
        truth, closest = self.truth, int(self.gaps_m[:, index].argmin())
        velocity, run_s = truth.ship_velocities[since, index], truth.time_s[since:] - truth.time_s[since]
        if np.abs(truth.ship_velocities[since : closest + 1, index] - velocity).max() <= 0.15 * abs(velocity):
            return False
        unaltered_m = np.abs(truth.ships[since, index] + velocity * run_s - truth.own[since:]).min()
        return bool(unaltered_m - self.hulls_m[index] > self.gaps_m[closest, index])

    def _lacks_sea_room(self, encounter: Encounter, needed_m: float) -> bool:
        """The shore came near: close alongside, or ahead, or on the side that the rules send the boat to."""
        at, side, close_m = encounter.onset, forbidden_side(encounter), self.standard.land_m
        nearest_m = self.shore_gaps_m[max(at - 1, 0) : encounter.closest + 1].min()
        if self._shore is None or nearest_m >= needed_m:
            return False
        velocity = self.own.velocity[at]
        run_m = abs(velocity) * encounter.onset_tcpa_s + needed_m
        port_m, starboard_m = close_m if side < 0.0 else needed_m, close_m if side > 0.0 else needed_m
        strip = np.array([0.0, run_m, run_m, 0.0]) + 1j * np.array([-port_m, -port_m, starboard_m, starboard_m])
        return bool(nearest_m < 2.0 * close_m) or self._shore.enters(
            self.truth.own[at] + strip * velocity / abs(velocity)
        )

    def _another_threatened(self, index: int, encounter: Encounter) -> bool:
        """Just before own ship acted: which may have been too promptly for an encounter to be found."""
        at, truth = max(encounter.onset + (encounter.acted or 0) - 2 * round(self.standard.turn_s), 0), self.truth
        relative, closing = truth.ships[at] - truth.own[at], truth.ship_velocities[at] - self.own.velocity[at]
        when_s = np.clip(times_to_closest_s(relative, closing), 0.0, 1.2 * self.standard.horizon_s)
        return bool(
            np.delete(np.abs(relative + closing * when_s) - self.hulls_m < self.standard.passing_m, index).any()
        )
