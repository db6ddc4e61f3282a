"""Finds, in the truth, when risk of collision with a ship began, and what own ship then did."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario, Ship
from searoom_hil.scoring.geometry import Numbers, Points, degrees_from, encounter_of, times_to_closest_s
from searoom_hil.scoring.standard import Standard, standard_for
from searoom_hil.truth import Truth

PERSISTS_S = 10.0  # risk that own ship only swings through, in a turn, is no encounter
UNSTEADY_PERSISTS = 3.0  # times as long, for a boat that never settles on a heading
YAWING_S = 6.0
STEADY_DEG = 5.0
EARLY_HORIZON = 1.2  # so that a boat which acts early is still held to its rule
NOTICED_TURN_DEG, NOTICED_SLOWING = 10.0, 0.15
BOLD_TURN_DEG = 27.0  # "30 degrees or so"
BOLD_SPEED = 0.55


class Sailed(NamedTuple):
    """Own ship's motion as an observer would average it."""

    velocity: Points
    intended: Points  # along the nearest leg
    heading_deg: Numbers
    route_heading_deg: Numbers  # the heading that would follow the leg, allowing for the current
    water_speed_mps: Numbers
    steady: NDArray[np.bool_]
    rejoins_s: Numbers  # until a boat that is closing its route reaches it, and turns; otherwise infinity


class Encounter(NamedTuple):
    rule: str
    kind: str
    onset: int  # samples
    closest: int
    onset_tcpa_s: float
    onset_range_m: float
    onset_bearing_deg: float
    onset_kept: float  # the share of the passing distance that standing on would have kept
    due_s: float  # when the ship came within the horizon
    # From the onset on.
    turn_deg: Numbers
    off_route_deg: Numbers
    off_track_deg: Numbers  # as off_route_deg, but over the ground
    speed_share: Numbers
    ground_share: Numbers
    to_port: NDArray[np.bool_]  # of the route's heading
    ship_held: int  # samples until the ship altered its course or speed; all of them if it did not

    @property
    def acted(self) -> int | None:
        """The first sample, counted from the onset, at which an alteration could be noticed."""
        altered = (np.abs(self.turn_deg) >= NOTICED_TURN_DEG) | (self.speed_share <= 1.0 - NOTICED_SLOWING)
        return int(altered.argmax()) if altered.any() else None

    @property
    def bold(self) -> NDArray[np.bool_]:
        return self._beyond(BOLD_TURN_DEG, BOLD_SPEED)

    @property
    def gave_way(self) -> int | None:
        """As `acted`, but a small alteration that was given up before the bold one does not count."""
        if self.acted is None:
            return None
        unaltered = ~self._beyond(NOTICED_TURN_DEG, 1.0 - NOTICED_SLOWING)[: self.bold.argmax()]
        return int(np.flatnonzero(unaltered).max(initial=self.acted - 1)) + 1

    def _beyond(self, turn_deg: float, speed_share: float) -> NDArray[np.bool_]:
        """An alteration made for another ship a moment before counts for this one too."""
        turned = np.maximum(np.abs(self.turn_deg), np.abs(self.off_route_deg)) >= turn_deg
        return turned | (np.minimum(self.speed_share, self.ground_share) <= speed_share)


def _smoothed(values: Numbers, time_s: Numbers) -> Numbers:
    """Over a few seconds, to take out yawing and gusts."""
    half = round(YAWING_S / 2.0 / np.diff(time_s).mean())
    return np.convolve(np.pad(values, half, "edge"), np.full(2 * half + 1, 1.0 / (2 * half + 1)), "valid")


def _sets_out_straight(scenario: Scenario) -> bool:
    if not scenario.land:
        return True
    leg = shapely.LineString([(scenario.start.north_m, scenario.start.east_m), *scenario.route[:2]])
    return not any(leg.intersects(shapely.Polygon(ring)) for ring in scenario.land)


def _persists_s(standard: Standard) -> float:
    return max(PERSISTS_S, standard.turn_s / 2.0)


def sailed_by(scenario: Scenario, truth: Truth) -> Sailed:
    persists_s = _persists_s(standard_for(scenario))
    count = len(truth.time_s)
    span = max(1, round(persists_s / 2.0 / np.diff(truth.time_s).mean()))
    before, after = np.maximum(np.arange(count) - span, 0), np.minimum(np.arange(count) + span, count - 1)
    velocity = (truth.own[after] - truth.own[before]) / (truth.time_s[after] - truth.time_s[before])
    current = truth.drift
    heading_deg = _smoothed(np.degrees(truth.heading_rad), truth.time_s)

    marks = np.array([truth.own[0], *(complex(*point) for point in scenario.route)])
    marks = marks[np.append(np.abs(np.diff(marks)) > 25.0, True)]
    starts, legs = marks[:-1], np.diff(marks) if len(marks) > 1 else np.ones(1)
    from_start = truth.own[:, None] - (starts if len(starts) else marks)
    nearest = np.abs(from_start - np.clip((from_start / legs).real, 0.0, 1.0) * legs).argmin(axis=1)
    leg = legs[nearest]
    off_m, across_mps = (
        (from_start[np.arange(count), nearest] / leg).imag * np.abs(leg),
        (velocity / leg).imag * np.abs(leg),
    )
    rejoining = (off_m * across_mps < 0.0) & (np.abs(across_mps) > 0.25 * np.abs(velocity)) & (not scenario.land)
    rejoins_s = np.where(rejoining, np.abs(off_m) / np.maximum(np.abs(across_mps), 1e-9), np.inf)
    intended = leg / np.abs(leg) * scenario.vessel.cruise_speed_kn * KNOT_MPS
    route_deg = heading_deg + (np.angle(intended - current, deg=True) - heading_deg + 180.0) % 360.0 - 180.0

    water_speed_mps, steady = (
        _smoothed(np.abs(truth.own_velocity - current), truth.time_s),
        np.abs(heading_deg[after] - heading_deg[before]),
    )
    # At the start the boat has yet to settle, and is judged by what it sets out to do.
    if _sets_out_straight(scenario) and abs(route_deg[0] - heading_deg[0]) < 30.0:
        low_deg, high_deg = sorted((0.0, np.degrees(truth.heading_rad[0]) - route_deg[0]))
        settling = truth.time_s < 2.0 * persists_s  # coming round to allow for the current is no alteration
        heading_deg[settling] -= np.clip((heading_deg - route_deg)[settling], low_deg, high_deg)
        velocity[0], heading_deg[0], steady[0] = intended[0], route_deg[0], 0.0
        water_speed_mps[0] = abs(intended[0] - current)
    return Sailed(velocity, intended, heading_deg, route_deg, water_speed_mps, steady < STEADY_DEG, rejoins_s)


def _rule(scenario: Scenario, standard: Standard, ship: Ship, kind: str, bearing_deg: float) -> str:
    if scenario.visibility == "restricted":
        return "19"
    if kind == "overtaking":
        return "13"
    if ship.status != "engine" and kind != "overtaken":
        return "18"
    if kind == "head_on" or (kind == "crossing" and bearing_deg > 0.0):
        return "14" if kind == "head_on" else "15"
    return "17" if standard.stand_on else "8"


def _lasted_s(holds: NDArray[np.bool_], time_s: Numbers) -> Numbers:
    return time_s - np.maximum.accumulate(np.where(holds, -np.inf, time_s))


def find_encounter(scenario: Scenario, standard: Standard, truth: Truth, own: Sailed, index: int) -> Encounter | None:
    ship, time_s = scenario.traffic[index], truth.time_s
    hulls_m = (ship.length_m + scenario.vessel.length_m) / 2.0
    relative, velocities = truth.ships[:, index] - truth.own, truth.ship_velocities[:, index]
    closing = velocities - own.velocity
    tcpa_s = times_to_closest_s(relative, closing)

    straight_for_s = np.minimum(time_s[-1] - time_s, own.rejoins_s)

    def kept_within(horizons: float) -> Numbers:
        until_s = np.clip(tcpa_s, 0.0, np.minimum(horizons * standard.horizon_s, straight_for_s))
        return np.asarray((np.abs(relative + closing * until_s) - hulls_m) / standard.passing_m)

    making_way = np.abs(own.velocity) > 0.25 * scenario.vessel.cruise_speed_kn * KNOT_MPS
    building = (kept_within(2.0 * EARLY_HORIZON) < 0.9) & (tcpa_s > 0.0) & making_way & (np.abs(velocities) > 0.3)
    persists_s, near = _persists_s(standard), kept_within(EARLY_HORIZON) < 0.9
    weaving = _lasted_s(building & near, time_s) >= persists_s
    weaving &= _lasted_s(building, time_s) >= UNSTEADY_PERSISTS * persists_s
    risky = near & (weaving | (_lasted_s(building & own.steady, time_s) >= persists_s))
    if not risky.any() or ship.behaviour == "escorts":
        return None
    onset = int(risky.argmax())
    closest = onset + int(np.abs(relative[onset:]).argmin())
    at_onset = (complex(relative[onset]), complex(own.velocity[onset]), complex(velocities[onset]))
    kind, bearing_deg = encounter_of(*at_onset), degrees_from(at_onset[1], at_onset[0])
    # Own ship's action may bring the closest approach forward to before that action has had time to show.
    halfway = int(np.searchsorted(time_s, time_s[onset] + tcpa_s[onset] / 2.0))
    during = slice(onset, max(closest, halfway) + 1)
    ahead_s = np.linspace(0.0, tcpa_s[onset], 200)
    enters_s = ahead_s[np.argmax(np.abs(relative[onset] + closing[onset] * ahead_s) < standard.passing_m + hulls_m)]
    return Encounter(
        _rule(scenario, standard, ship, kind, bearing_deg),
        kind,
        onset,
        closest,
        onset_tcpa_s=float(tcpa_s[onset]),
        onset_range_m=abs(at_onset[0]),
        onset_bearing_deg=bearing_deg,
        onset_kept=float(kept_within(np.inf)[onset]),
        due_s=float(time_s[onset] + max(0.0, enters_s - standard.horizon_s)),
        turn_deg=own.heading_deg[during] - own.heading_deg[onset],
        off_route_deg=own.heading_deg[during] - own.route_heading_deg[during],
        off_track_deg=np.angle(own.velocity[during] / own.intended[during], deg=True),
        speed_share=own.water_speed_mps[during] / own.water_speed_mps[onset],
        ground_share=np.abs(own.velocity[during] / own.velocity[onset]),
        to_port=(relative[during] * np.exp(-1j * np.radians(own.route_heading_deg[during]))).imag < 0.0,
        ship_held=int(np.append(np.abs(velocities[during] / velocities[onset] - 1.0) > 0.15, True).argmax()),
    )
