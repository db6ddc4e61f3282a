"""The other ships, as they really move."""

import math

from searoom.kernel import kernel
from searoom.picture.globe import clamp, wrap
from searoom.records import Record, Rows
from searoom.units import KNOT_MPS
from searoom_hil.officers import ASLEEP, Cue, Officer, Seen, con, officer_for
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario
from searoom_hil.scoring.standard import standard_for

TURN_RADIUS = 3.0  # lengths
MAX_YAW_RATE_RADPS = 0.15
ACCELERATION_M2PS2 = 5.0  # over the length


class Mover(Record):
    north_m: float
    east_m: float
    course_rad: float
    speed_mps: float
    north_mps: float
    east_mps: float
    yaw_rate_radps: float
    wanted_course_rad: float
    wanted_speed_mps: float
    max_yaw_radps: float
    length_m: float
    drift_north_mps: float
    drift_east_mps: float
    officer: Officer


@kernel
def move(movers: Rows[Mover], dt_s: float) -> None:
    for ship in movers:
        most_rad, change_mps = ship.max_yaw_radps * dt_s, ACCELERATION_M2PS2 / ship.length_m * dt_s
        turn_rad = clamp(wrap(ship.wanted_course_rad - ship.course_rad), -most_rad, most_rad)
        ship.yaw_rate_radps = turn_rad / dt_s if dt_s > 0.0 else 0.0
        ship.course_rad += turn_rad
        ship.speed_mps += clamp(ship.wanted_speed_mps - ship.speed_mps, -change_mps, change_mps)
        ship.north_mps = ship.speed_mps * math.cos(ship.course_rad) + ship.drift_north_mps
        ship.east_mps = ship.speed_mps * math.sin(ship.course_rad) + ship.drift_east_mps
        ship.north_m += ship.north_mps * dt_s
        ship.east_m += ship.east_mps * dt_s


@kernel
def think(movers: Rows[Mover], cues: Rows[Cue], own: Plant, now_s: float) -> None:
    seen = Seen(complex(own.north_m, own.east_m), complex(own.north_mps, own.east_mps))
    for ship in movers:
        if ship.officer.behaviour != ASLEEP:
            wanted = con(ship.officer, cues, now_s, complex(ship.north_m, ship.east_m), seen)
            ship.wanted_speed_mps = abs(wanted)
            if wanted != 0.0:
                ship.wanted_course_rad = math.atan2(wanted.imag, wanted.real)


def fleet_for(scenario: Scenario, own: Plant) -> tuple[Rows[Mover], Rows[Cue]]:
    movers, passing_m = Mover.rows(len(scenario.traffic)), standard_for(scenario).passing_m
    cues: list[tuple[float, complex]] = []
    for mover, ship in zip(movers, scenario.traffic, strict=True):
        mover.north_m, mover.east_m, mover.length_m = ship.north_m, ship.east_m, ship.length_m
        mover.course_rad = mover.wanted_course_rad = math.radians(ship.course_deg)
        mover.speed_mps = mover.wanted_speed_mps = ship.speed_kn * KNOT_MPS
        natural_radps = min(max(mover.speed_mps / (TURN_RADIUS * ship.length_m), 0.01), MAX_YAW_RATE_RADPS)
        mover.max_yaw_radps = math.radians(ship.turn_rate_deg_s) if ship.turn_rate_deg_s else natural_radps
        if ship.drifts:
            mover.drift_north_mps, mover.drift_east_mps = own.current_north_mps, own.current_east_mps
        mover.officer = officer_for(ship, scenario, passing_m, cues)
    return movers, Cue.of(cues)
