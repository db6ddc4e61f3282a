"""How each other ship is conned. An officer gives the velocity wanted, as north + 1j * east."""

import cmath
import math
from typing import NamedTuple

from searoom.kernel import kernel
from searoom.picture.globe import clamp
from searoom.records import Record, Rows
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario, Ship
from searoom_hil.scoring.geometry import CROSSING, OVERTAKEN, OVERTAKING, degrees_from, kind_of

WAYPOINT_REACHED_M = 20.0
BERTH = 1.4  # of the passing distance: what a careful officer aims to keep

ASLEEP, IGNORES, KEEPS_RULES, ESCORTS = range(4)


class Seen(NamedTuple):
    position: complex
    velocity: complex


class Cue(Record):
    """A manoeuvre's time and velocity, or a waypoint."""

    at_s: float
    to: complex


class Officer(Record):
    behaviour: int
    planned: complex
    # Rows of the cues: the next of each kind, and the end of them.
    manoeuvre: int
    manoeuvres_end: int
    waypoint: int
    waypoints_end: int
    within_m: float  # a closer pass is avoided
    acts_at_s: float
    avoiding: bool
    alteration: complex
    station_m: float  # an escort's


def _velocity(course_deg: float, speed_kn: float) -> complex:
    return cmath.rect(speed_kn * KNOT_MPS, math.radians(course_deg))


def officer_for(ship: Ship, scenario: Scenario, passing_m: float, cues: list[tuple[float, complex]]) -> Officer:
    """Adds the ship's own to `cues`."""
    first, waypoint = len(cues), len(cues) + len(ship.manoeuvres)
    cues += [
        (turn.at_s, _velocity(turn.course_deg, turn.speed_kn))
        for turn in sorted(ship.manoeuvres, key=lambda turn: turn.at_s)
    ]
    cues += [(0.0, complex(*point)) for point in ship.waypoints]
    unheeding = IGNORES if len(cues) > first else ASLEEP
    return Officer.new(
        behaviour={"ignores": unheeding, "keeps_rules": KEEPS_RULES, "escorts": ESCORTS}[ship.behaviour],
        planned=_velocity(ship.course_deg, ship.speed_kn),
        manoeuvre=first,
        manoeuvres_end=waypoint,
        waypoint=waypoint,
        waypoints_end=len(cues),
        within_m=passing_m + (ship.length_m + scenario.vessel.length_m) / 2.0,
        acts_at_s=ship.acts_at_s,
        station_m=math.dist((ship.north_m, ship.east_m), (scenario.start.north_m, scenario.start.east_m)),
    )


@kernel
def _follow_cues(officer: Officer, cues: Rows[Cue], now_s: float, here: complex) -> None:
    while officer.manoeuvre < officer.manoeuvres_end and cues[officer.manoeuvre].at_s <= now_s:
        officer.planned = cues[officer.manoeuvre].to
        officer.manoeuvre += 1
    while officer.waypoint < officer.waypoints_end and abs(cues[officer.waypoint].to - here) < WAYPOINT_REACHED_M:
        officer.waypoint += 1
    if officer.waypoint < officer.waypoints_end:
        way = cues[officer.waypoint].to - here
        officer.planned = way * (abs(officer.planned) / abs(way))


@kernel
def _passing(relative: complex, closing: complex) -> tuple[float, float]:
    time_s = -(relative * closing.conjugate()).real / clamp((closing * closing.conjugate()).real, 1e-9, math.inf)
    return abs(relative + closing * clamp(time_s, 0.0, math.inf)), time_s


@kernel
def _alteration(officer: Officer, relative: complex, its: complex, either_side: bool) -> complex:
    """The first that gives a good berth, or else the widest."""
    best, best_m = officer.planned, -1.0
    for speed in (1.0, 0.4):
        for turn_deg in (35.0, 50.0, 70.0, 90.0):
            turn_rad = math.radians(turn_deg)
            velocity = officer.planned * speed * complex(math.cos(turn_rad), math.sin(turn_rad))
            draws_left = ((its - velocity) * relative.conjugate()).imag < 0.0
            berth_m = _passing(relative, its - velocity)[0] if draws_left or either_side else 0.0
            berth_m = clamp(berth_m, 0.0, 1.3 * BERTH * officer.within_m)
            if berth_m > best_m:
                best, best_m = velocity, berth_m
    return best


@kernel
def _keep_rules(officer: Officer, relative: complex, its: complex) -> None:
    """Gives way to own ship with one turn to starboard, or by slowing, and resumes once that is clear."""
    planned = officer.planned
    miss_m, time_s = _passing(relative, its - planned)
    if officer.avoiding:
        officer.avoiding = time_s > 0.0 and miss_m <= 1.2 * BERTH * officer.within_m
    elif miss_m < officer.within_m and 0.0 < time_s < officer.acts_at_s and planned != 0.0:
        kind = kind_of(relative, planned, its)
        if kind != OVERTAKEN and (kind != CROSSING or degrees_from(planned, relative) > 0.0):
            officer.avoiding, officer.alteration = True, _alteration(officer, relative, its, kind == OVERTAKING)


@kernel
def _escort(officer: Officer, relative: complex, its: complex) -> complex:
    """Keeps the distance from own ship that it began with, in its wake."""
    towards = relative * (1.0 / clamp(abs(relative), 1e-9, math.inf))
    closing_mps = (its * towards.conjugate()).real + 0.2 * (abs(relative) - officer.station_m)
    return towards * clamp(closing_mps, 0.0, math.inf)


@kernel
def con(officer: Officer, cues: Rows[Cue], now_s: float, here: complex, own: Seen) -> complex:
    if officer.behaviour == ESCORTS:
        return _escort(officer, own.position - here, own.velocity)
    _follow_cues(officer, cues, now_s, here)
    if officer.behaviour == KEEPS_RULES:
        _keep_rules(officer, own.position - here, own.velocity)
    return officer.alteration if officer.avoiding else officer.planned
