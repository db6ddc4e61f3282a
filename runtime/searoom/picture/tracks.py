"""What is known of each other vessel, and where that puts it now."""

import math
from typing import Annotated

from searoom.kernel import kernel
from searoom.picture.globe import clamp, norm, offset, rotate
from searoom.picture.habit import Habit
from searoom.picture.smoother import Smoother
from searoom.records import Record, Rows
from searoom.units import KNOT_MPS
from searoom.wire.reports import BUOY, CLASS_A, RADAR

# Size comes only every six minutes, so many encounters begin without it.
UNKNOWN_CLASS_A_LENGTH_M = 50.0
UNKNOWN_LENGTH_M = 12.0
UNKNOWN_BUOY_M = 4.0
UNKNOWN_SPEED_MPS = 3.0 * KNOT_MPS
UNDER_WAY_MPS = 0.5 * KNOT_MPS
BERTHED_UNDER_WAY_MPS = 1.5 * KNOT_MPS  # a vessel that says it is at anchor still swings

FIX_ERROR_M = 3.0
SWING_M = 3.0  # how far a vessel that is not moving may stray between reports
MOST_SWING_M = 100.0
VELOCITY_ERROR = 0.03  # of the speed
WANDER_RADPS = 0.002  # the unreported turn that is allowed for
OVERDUE = 1.2  # intervals
OVERDUE_ERROR = 0.1  # of the speed, on top, once a report has been missed
MOST_ERROR = 0.5  # of the distance run: an unreported turn of about 30 degrees
MAX_UNCERTAINTY_M = 300.0
USUAL_DELAY_S = 5.0  # between a fix and its arrival

NAME_BYTES = 34


class Track(Record):
    """A vessel's last report. Velocities are in its own north-east frame, and NaN where unknown."""

    serial: int  # never used twice; 0 in a free row
    station: int  # the kind
    number: int  # its MMSI, or the radar's number for it
    name: Annotated[bytes, NAME_BYTES]
    doubted: bool  # one report, far from the vessel of that number, that no other has borne out
    twin: int  # 1 plus the row that tracks the same vessel by radar, or by AIS; 0 for none
    unlike: float  # how badly a radar track fits its twin
    radar_leads: bool
    escort: bool
    privileged_status: bool
    privileged_type: bool
    moving: bool
    reports: int
    first_s: float
    heard_s: float
    at_s: float  # of the fix
    second: float  # the UTC second that the report gave
    late_s: float  # from that second to its arrival
    mistimed: bool  # its seconds do not fit its motion
    lat_rad: float
    lon_rad: float
    error_m: float  # of a radar's position
    speed_mps: float
    course_rad: float
    heading_rad: float
    north_mps: float  # as reported, or else worked out from its positions
    east_mps: float
    told_s: float  # when it last reported a velocity
    steady_north_mps: float  # smoothed, and never NaN
    steady_east_mps: float
    off_north_m: float  # from the reported position to the smoothed one
    off_east_m: float
    velocity_smoother: Smoother
    position_smoother: Smoother
    habit: Habit
    interval_s: float
    lost_s: float  # when it is lost, unless it is heard again
    dropped_s: float
    bow_m: float
    stern_m: float
    port_m: float
    starboard_m: float


class Target(Record):
    """A vessel now, in own ship's frame: a circle round its hull, and an uncertainty round that."""

    present: bool
    serial: int
    escort: bool
    privileged: bool  # a power-driven vessel must keep out of its way (Rule 18)
    moving: bool
    north_m: float
    east_m: float
    north_mps: float
    east_mps: float
    radius_m: float
    heading_rad: float  # NaN if unknown
    half_beam_m: float
    uncertainty_m: float
    velocity_error_mps: float
    habit: Habit
    age_s: float
    interval_s: float


@kernel
def is_shown(track: Track) -> bool:
    return track.serial != 0 and not track.doubted and not (track.station == RADAR and track.twin != 0)


@kernel
def is_obstacle(track: Track) -> bool:
    """A doubted vessel at rest would not be borne out for minutes, and costs little to keep clear of."""
    return is_shown(track) or (track.doubted and not track.moving)


@kernel
def leader(tracks: Rows[Track], row: int) -> int:
    """The row that has the best word on a vessel's motion."""
    return tracks[row].twin - 1 if tracks[row].radar_leads else row


@kernel
def uncertainty_m(moving: bool, speed_mps: float, age_s: float, interval_s: float) -> float:
    """How far a vessel may be from its dead-reckoned position."""
    if not moving:
        return FIX_ERROR_M + SWING_M * clamp(age_s / 180.0, 0.0, 1.0)
    grown_m = speed_mps * age_s * (VELOCITY_ERROR + WANDER_RADPS * age_s / 2.0)
    grown_m += OVERDUE_ERROR * speed_mps * clamp(age_s - OVERDUE * interval_s, 0.0, math.inf)
    grown_m = clamp(grown_m, 0.0, MOST_ERROR * speed_mps * age_s)
    return clamp(FIX_ERROR_M + grown_m, 0.0, MAX_UNCERTAINTY_M)


@kernel
def hull_circle(track: Track) -> tuple[float, float, float]:
    """The centre of the hull, north and east of the antenna, and the radius that covers it."""
    length_m, beam_m = track.bow_m + track.stern_m, track.port_m + track.starboard_m
    if length_m == 0.0:
        small_m = UNKNOWN_BUOY_M if track.station == BUOY else UNKNOWN_LENGTH_M
        return 0.0, 0.0, (UNKNOWN_CLASS_A_LENGTH_M if track.station == CLASS_A else small_m) / 2.0
    ahead_m, abeam_m = (track.bow_m - track.stern_m) / 2.0, (track.starboard_m - track.port_m) / 2.0
    heading_rad = track.course_rad if math.isnan(track.heading_rad) and track.moving else track.heading_rad
    if math.isnan(heading_rad):
        return 0.0, 0.0, norm(length_m / 2.0 + abs(ahead_m), beam_m / 2.0 + abs(abeam_m))
    north_m, east_m = rotate(ahead_m, abeam_m, heading_rad)
    return north_m, east_m, norm(length_m, beam_m) / 2.0


@kernel
def _doubt_m(motion: Track, speed_mps: float, age_s: float) -> float:
    if math.isnan(motion.north_mps):  # it may be going any way, at the speed it reported or a guess
        speed_mps = UNKNOWN_SPEED_MPS if math.isnan(motion.speed_mps) else motion.speed_mps
        return clamp(FIX_ERROR_M + speed_mps * age_s, 0.0, MAX_UNCERTAINTY_M)
    noise_m = math.sqrt(motion.position_smoother.variance * motion.position_smoother.gain) / 2.0
    return uncertainty_m(motion.moving, speed_mps, age_s, motion.interval_s) + noise_m


@kernel
def sight(track: Track, motion: Track, lat_rad: float, lon_rad: float, now_s: float, target: Target) -> None:
    """Advance a track to `now_s`, in the frame centred on own ship's position. `motion` is its leader."""
    north_m, east_m, twist_rad = offset(lat_rad, lon_rad, motion.lat_rad, motion.lon_rad)
    centre_north_m, centre_east_m, target.radius_m = hull_circle(track)
    if motion.station == RADAR:  # which sees the hull, not the antenna
        centre_north_m, centre_east_m, target.radius_m = 0.0, 0.0, target.radius_m + motion.error_m
    centre_north_m, centre_east_m = rotate(
        centre_north_m + motion.off_north_m, centre_east_m + motion.off_east_m, twist_rad
    )
    target.north_mps = target.east_mps = 0.0
    if motion.moving:
        target.north_mps, target.east_mps = rotate(motion.steady_north_mps, motion.steady_east_mps, twist_rad)
    elif motion.station != RADAR:  # it says that it is at anchor, and may be swinging or dragging
        swung_m = (norm(motion.north_mps, motion.east_mps) - UNDER_WAY_MPS) * (now_s - motion.at_s)
        target.radius_m += clamp(swung_m, 0.0, MOST_SWING_M)
    target.serial, target.escort, target.moving = track.serial, track.escort, motion.moving
    target.privileged = track.privileged_status or track.privileged_type
    target.heading_rad, target.half_beam_m = motion.heading_rad + twist_rad, (track.port_m + track.starboard_m) / 2.0
    target.age_s, target.interval_s = now_s - motion.at_s, motion.interval_s
    target.habit = motion.habit
    # A long delay cannot be told from a transponder's wrong clock, so cover the places that both would give.
    either_s = clamp(motion.heard_s - motion.at_s - USUAL_DELAY_S, 0.0, math.inf) / 2.0
    target.north_m = north_m + centre_north_m + target.north_mps * (target.age_s - either_s)
    target.east_m = east_m + centre_east_m + target.east_mps * (target.age_s - either_s)
    speed_mps = norm(target.north_mps, target.east_mps)
    target.uncertainty_m = _doubt_m(motion, speed_mps, target.age_s) + speed_mps * either_s
    target.velocity_error_mps = math.sqrt(motion.velocity_smoother.variance * motion.velocity_smoother.gain) / 2.0
