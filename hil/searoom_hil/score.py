"""Judges an episode from simulator truth alone. It shares no rule logic with the runtime."""

import math
from typing import NamedTuple

import numpy as np

from searoom.records import Floats
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario
from searoom_hil.truth import Points, Truth

KEPT_SHARE = 0.9
NOTICED_TURN_DEG = 10.0
BOLD_TURN_DEG = 27.0  # "30 degrees or so"


class Standard(NamedTuple):
    """What the boat was asked to keep to."""

    passing_m: float
    moored_m: float
    horizon_s: float


class Passing(NamedTuple):
    mmsi: int
    rule: str | None
    gap_m: float  # between circles round the two hulls
    kept: float  # the gap as a share of the distance asked for
    faults: tuple[str, ...]


class Score(NamedTuple):
    name: str
    arrived: bool
    passings: tuple[Passing, ...]
    delay_s: float
    rudder_deg_s: float

    @property
    def collided(self) -> bool:
        return any(passing.gap_m <= 0.0 for passing in self.passings)

    @property
    def faults(self) -> list[str]:
        found = [f"{passing.mmsi}: {fault}" for passing in self.passings for fault in passing.faults]
        return found if self.arrived else [*found, "did not arrive"]


def _deg(of: complex | Points, seen_along: complex | Points) -> Floats:
    """The direction of one vector, clockwise from another."""
    return np.asarray(np.angle(np.asarray(of) * np.conj(seen_along), deg=True))


def _distances_m(relative: Points) -> Floats:
    """The least distance on each step from one sample to the next."""
    start, step = relative[:-1], np.diff(relative)
    share = np.clip(-(start * step.conj()).real / np.maximum(np.abs(step) ** 2, 1e-12), 0.0, 1.0)
    return np.asarray(np.abs(start + share * step))


def _rule(relative: complex, own: complex, ship: complex) -> str:
    if abs(_deg(-relative, ship)) > 112.5 and abs(own) > abs(ship):
        return "13"
    bearing_deg = _deg(relative, own)
    if abs(bearing_deg) < 13.0 and abs(_deg(-relative, ship)) < 13.0:
        return "14"
    return "15" if 0.0 < bearing_deg <= 112.5 else "17"


def _conduct(
    truth: Truth,
    ship: int,
    closest: int,
    course: complex,
    current: complex,
    within_m: float,
    horizon_s: float,
) -> tuple[str | None, list[str]]:
    """The rule that governed an encounter, judged against the route's `course`, and how it was broken."""
    relative, velocities = truth.ships[:, ship] - truth.own, truth.ship_velocities[:, ship]
    closing = velocities - course
    tcpa_s = -(relative * closing.conj()).real / np.maximum(np.abs(closing) ** 2, 1e-12)
    risky = (tcpa_s > 0.0) & (np.abs(relative + closing * np.minimum(tcpa_s, horizon_s)) < within_m)
    # Risk is judged from the route, so a boat that acts early is still held to its rule.
    unmoved = truth.ships[0, ship] - truth.own[0] + closing[0] * np.maximum(tcpa_s[0], 0.0)
    if not (risky[: closest + 1].any() or abs(unmoved) < within_m) or not velocities[0]:
        return None, []
    rule = _rule(relative[0], course, velocities[0])
    # Others see the heading. On the route, it allows for the current.
    on_route_rad = np.angle(course) - np.arcsin(
        np.clip((current * np.conj(course)).imag / abs(course) / abs(course - current), -1, 1)
    )
    turn_deg = np.degrees(np.unwrap(np.angle(np.exp(1j * (truth.heading_rad[: closest + 1] - on_route_rad)))))
    turn_deg -= np.clip(turn_deg[0], -20.0, 20.0) * np.exp(-truth.time_s[: closest + 1] / 60.0)
    faults = []
    if rule == "14":
        acted = np.flatnonzero(turn_deg >= NOTICED_TURN_DEG)
        if not len(acted) or truth.time_s[acted[0]] > tcpa_s[0] - min(tcpa_s[0], horizon_s) / 2.0:
            faults.append("did not turn early")
        if turn_deg.max() < BOLD_TURN_DEG:
            faults.append("did not turn boldly to starboard")
        if _deg(relative[closest], truth.own_velocity[closest]) > 0.0:
            faults.append("passed starboard to starboard")
    if rule == "15":
        seen_from_ship = -relative * velocities.conj()
        crossings = np.flatnonzero(np.diff(np.sign(seen_from_ship.imag)))
        if len(crossings) and seen_from_ship.real[crossings[0]] > 0.0:
            faults.append("crossed ahead")
    if rule == "17" and -112.5 < _deg(relative[0], course) < 0.0 and turn_deg.min() < -NOTICED_TURN_DEG:
        faults.append("turned to port")
    return rule, faults


def score(scenario: Scenario, standard: Standard, truth: Truth) -> Score:
    route = np.array([truth.own[0], *(complex(*point) for point in scenario.route)])
    cruise_mps = scenario.vessel.cruise_speed_kn * KNOT_MPS
    legs = np.diff(route)
    first_leg = legs[np.argmax(np.abs(legs) > 25.0)]
    course = complex(cruise_mps * first_leg / abs(first_leg)) if first_leg else 0j
    current = scenario.sea.drift_kn * KNOT_MPS * np.exp(1j * math.radians(scenario.sea.set_deg))
    passings = []
    for index, ship in enumerate(scenario.traffic):
        hulls_m = (ship.length_m + scenario.vessel.length_m) / 2.0
        distances_m = _distances_m(truth.ships[:, index] - truth.own)
        closest = int(distances_m.argmin())
        gap_m = float(distances_m[closest]) - hulls_m
        asked_m = standard.passing_m if truth.ship_velocities[closest, index] else standard.moored_m
        rule, faults = _conduct(truth, index, closest, course, current, asked_m + hulls_m, standard.horizon_s)
        if gap_m < KEPT_SHARE * asked_m:
            faults.append("collided" if gap_m <= 0.0 else f"kept only {gap_m / asked_m:.0%} of the distance")
        passings.append(Passing(ship.mmsi, rule, gap_m, gap_m / asked_m, tuple(faults)))
    duration_s = float(truth.time_s[-1])
    sailed_m = float(np.abs(legs).sum() - abs(route[-1] - truth.own[-1]))
    return Score(
        scenario.name,
        truth.arrived,
        tuple(passings),
        delay_s=duration_s - sailed_m / cruise_mps,
        rudder_deg_s=math.degrees(truth.rudder_travel_rad) / duration_s,
    )
