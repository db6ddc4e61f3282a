"""Single encounters over each link in turn, with one fault or two at random moments before the ships meet."""

import cmath
import math
from random import Random
from typing import get_args

from msgspec.structs import replace

from searoom.config.boat import LINKS, LinkKind
from searoom.units import HOUR_S, KNOT_MPS
from searoom_hil.faults import SWEEP
from searoom_hil.scenario import Fault, FaultKind, Scenario, Ship
from searoom_hil.suites.single import single

PAIRS = 0.4
FENCE_OFF = 6.0  # passing distances
_ONLY_OVER: dict[FaultKind, tuple[LinkKind, ...]] = {"ignores_turns": ("apb",), "kill": ("mavlink", "helmbox")}
# Half of these pass within so many seconds. The others last, but a stall must end to be seen.
_BRIEF_S: dict[FaultKind, tuple[float, float]] = {
    "position_lost": (1.0, 7.0),
    "position_frozen": (1.0, 7.0),
    "position_jumping": (1.0, 7.0),
    "position_shifted": (1.0, 7.0),
    "heading_lost": (1.0, 60.0),
    "heading_frozen": (1.0, 60.0),
    "link_lost": (0.1, 6.0),
    "loop_stalled": (0.1, 1.5),
    "takeover": (2.0, 20.0),
    "kill": (0.1, 5.0),
}


def _fault(random: Random, kind: FaultKind, scenario: Scenario) -> Fault:
    meet_s = scenario.time_limit_s / 4.0
    at_s = random.uniform(0.15 * meet_s, meet_s)
    if kind == "swept":  # across the fence, away from where the other ship is bound
        leg, ship = complex(*scenario.route[-1]), scenario.traffic[0]
        bound = cmath.rect(1.0, math.radians(ship.course_deg)) / leg
        towards_deg = math.degrees(cmath.phase(leg)) - math.copysign(90.0, bound.imag)
        top_mps = scenario.vessel.max_speed_kn * scenario.hull_error.speed * KNOT_MPS
        off_m = FENCE_OFF * (scenario.safety.passing_distance_m or 0.0)
        return Fault(kind, at_s, 2.0 * off_m / (SWEEP * top_mps), math.remainder(towards_deg, 360.0))
    if kind in _BRIEF_S and random.random() < 0.5:
        return Fault(kind, at_s, random.uniform(*_BRIEF_S[kind]))
    return Fault(kind, at_s, random.uniform(3.0, 20.0) if kind == "loop_stalled" else math.inf)


def _fence(scenario: Scenario) -> tuple[tuple[float, float], ...]:
    leg = complex(*scenario.route[-1])
    off = leg / abs(leg) * FENCE_OFF * (scenario.safety.passing_distance_m or 0.0)
    corners = (-off * (1 + 1j), -off * (1 - 1j), leg + off * (1 + 1j), leg + off * (1 - 1j))
    return tuple((corner.real, corner.imag) for corner in corners)


def _consort(scenario: Scenario) -> Ship:
    """A second ship, far off the beam, since the silence of one alone says nothing of the receiver."""
    leg, ship = complex(*scenario.route[-1]), scenario.traffic[0]
    place = leg / abs(leg) * -3000.0j
    course_deg, speed_kn = math.degrees(cmath.phase(leg)), scenario.vessel.cruise_speed_kn
    return Ship(ship.mmsi + 1, place.real, place.imag, course_deg, speed_kn)


def _healthy_hour(random: Random, scenario: Scenario, link: LinkKind) -> Scenario:
    """On from the encounter by way of sharp turns, in wind and waves, with noisier instruments."""
    marks = [complex(*mark) for mark in scenario.route]
    leg_m = scenario.vessel.cruise_speed_kn * KNOT_MPS * HOUR_S / 8.0
    onward_rad = cmath.phase(marks[-1])
    for side in (1, -1) * 4:
        marks.append(marks[-1] + cmath.rect(leg_m, onward_rad + side * random.uniform(0.2, 1.2)))
    wind = {"wind_from_deg": random.uniform(0.0, 360.0), "wind_kn": 12.0, "gust_kn": 3.0, "wave_height_m": 0.5}
    noise = {"position_noise_m": 4.0, "velocity_noise_kn": 0.2, "compass_noise_deg": 1.0, "class_b_loss": 0.3}
    return replace(
        scenario,
        name=f"{link}/a healthy hour, {scenario.name}",
        link=link,
        route=tuple((mark.real, mark.imag) for mark in marks),
        time_limit_s=scenario.time_limit_s + 2.0 * HOUR_S,
        sea=replace(scenario.sea, **wind),
        sensors=replace(scenario.sensors, **noise),
    )


def faulty(seed: int, link: LinkKind | None = None) -> Scenario:
    random, scenario = Random(f"faults {seed}"), single(seed)
    turn, link = (seed, link) if link else (seed // len(LINKS), LINKS[seed % len(LINKS)])
    kinds = [kind for kind in get_args(FaultKind) if link in _ONLY_OVER.get(kind, LINKS)]
    if (first := turn % (len(kinds) + 1)) == len(kinds):
        return _healthy_hour(random, scenario, link)
    chosen = [kinds.pop(first), *random.sample(kinds, random.random() < PAIRS)]
    return replace(
        scenario,
        name=f"{link}/{' and '.join(chosen)}, {scenario.name}",
        link=link,
        faults=tuple(_fault(random, kind, scenario) for kind in chosen),
        fence=_fence(scenario) if "swept" in chosen else None,
        traffic=(*scenario.traffic, _consort(scenario)) if "ais_silent" in chosen else scenario.traffic,
    )
