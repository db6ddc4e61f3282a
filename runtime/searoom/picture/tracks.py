"""What is known of each other vessel, and where that puts it now."""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, norm, offset, rotate
from searoom.picture.smoother import Smoother, gain_for
from searoom.records import Record
from searoom.units import KNOT_MPS

# Size comes only every six minutes, so many encounters begin without it.
UNKNOWN_CLASS_A_LENGTH_M = 50.0
UNKNOWN_CLASS_B_LENGTH_M = 12.0

STEADY_S = 40.0  # about how far back a steady vessel's reports are averaged
FIX_ERROR_M = 3.0
SWING_M = 3.0  # how far a vessel that is not moving may stray between reports
VELOCITY_ERROR = 0.03  # of the speed
WANDER_RADPS = 0.002  # the unreported turn that is allowed for
OVERDUE_ERROR = 0.1  # of the speed, on top, once a report has been missed
MOST_ERROR = 0.5  # of the distance run: an unreported turn of about 30 degrees
MAX_UNCERTAINTY_M = 300.0

UNDER_WAY_MPS = 0.5 * KNOT_MPS
BERTHED_UNDER_WAY_MPS = 1.5 * KNOT_MPS  # a vessel that says it is at anchor still swings


class Track(Record):
    """A vessel's last report. Velocities are in its own north-east frame, and NaN where unknown."""

    in_use: bool
    mmsi: int
    class_a: bool
    escort: bool
    privileged_status: bool
    privileged_type: bool
    moving: bool
    at_s: float
    lat_rad: float
    lon_rad: float
    speed_mps: float
    course_rad: float
    heading_rad: float
    north_mps: float
    east_mps: float
    steady_north_mps: float  # smoothed, and never NaN
    steady_east_mps: float
    off_north_m: float  # from the reported position to the smoothed one
    off_east_m: float
    velocity_smoother: Smoother
    position_smoother: Smoother
    interval_s: float
    lost_after_s: float
    bow_m: float
    stern_m: float
    port_m: float
    starboard_m: float
    range_m: float


class Target(Record):
    """A vessel now, in own ship's frame: a circle round its hull, and an uncertainty round that."""

    present: bool
    mmsi: int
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
    age_s: float
    interval_s: float


@kernel
def _timing_s(class_a: bool, berthed: bool, speed_kn: float) -> tuple[float, float]:
    """The interval between a station's reports (ITU-R M.1371), and the silence after which it is lost."""
    if speed_kn <= (3.0 if berthed else -1.0 if class_a else 2.0):
        return 180.0, 1080.0
    if not class_a:
        return 30.0, 180.0
    return (2.0, 30.0) if speed_kn > 23.0 else (6.0, 36.0) if speed_kn > 14.0 else (10.0, 60.0)


@kernel
def _smooth(
    track: Track, run_north_m: float, run_east_m: float, north_mps: float, east_mps: float, dt_s: float
) -> None:
    """Take in a report that lies so far on from the last."""
    least_gain = dt_s / (dt_s + STEADY_S)
    was_north_mps, was_east_mps = track.steady_north_mps, track.steady_east_mps
    surprise = (north_mps - was_north_mps, east_mps - was_east_mps)
    step = (north_mps - track.north_mps, east_mps - track.east_mps)
    least_mps = 0.05 + 0.02 * norm(north_mps, east_mps)
    gain = gain_for(track.velocity_smoother, step, surprise, least_mps, least_gain)
    track.steady_north_mps += gain * surprise[0]
    track.steady_east_mps += gain * surprise[1]

    step = (
        run_north_m - (was_north_mps + track.steady_north_mps) / 2.0 * dt_s,
        run_east_m - (was_east_mps + track.steady_east_mps) / 2.0 * dt_s,
    )
    surprise = (step[0] - track.off_north_m, step[1] - track.off_east_m)
    gain = gain_for(track.position_smoother, step, surprise, FIX_ERROR_M, clamp(3.0 * least_gain, 0.0, 1.0))
    track.off_north_m, track.off_east_m = (gain - 1.0) * surprise[0], (gain - 1.0) * surprise[1]


@entry
def take_position(
    track: Track, now_s: float, lat_rad: float, lon_rad: float, north_mps: float, east_mps: float, berthed: bool
) -> None:
    elapsed_s = now_s - track.at_s
    north_m, east_m, _ = offset(track.lat_rad, track.lon_rad, lat_rad, lon_rad)
    if math.isnan(north_mps) and track.in_use:
        if elapsed_s < 1.0:  # the same report again, from another receiver or channel
            return
        north_mps, east_mps = north_m / elapsed_s, east_m / elapsed_s
    speed_mps = norm(north_mps, east_mps)
    if math.isnan(speed_mps):
        track.moving, speed_mps = True, 3.0 * KNOT_MPS  # unknown is not stopped
    else:
        if track.in_use and not math.isnan(track.north_mps):
            _smooth(track, north_m, east_m, north_mps, east_mps, elapsed_s)
        else:
            track.steady_north_mps, track.steady_east_mps = north_mps, east_mps
        track.moving = speed_mps > (BERTHED_UNDER_WAY_MPS if berthed else UNDER_WAY_MPS)
    track.at_s, track.lat_rad, track.lon_rad = now_s, lat_rad, lon_rad
    track.north_mps, track.east_mps = north_mps, east_mps
    track.interval_s, track.lost_after_s = _timing_s(track.class_a, berthed, speed_mps / KNOT_MPS)
    track.in_use = True


@kernel
def uncertainty_m(moving: bool, speed_mps: float, age_s: float, interval_s: float) -> float:
    """How far a vessel may be from its dead-reckoned position."""
    if not moving:
        return FIX_ERROR_M + SWING_M * clamp(age_s / 180.0, 0.0, 1.0)
    grown_m = speed_mps * age_s * (VELOCITY_ERROR + WANDER_RADPS * age_s / 2.0)
    grown_m += OVERDUE_ERROR * speed_mps * clamp(age_s - 1.2 * interval_s, 0.0, math.inf)
    grown_m = clamp(grown_m, 0.0, MOST_ERROR * speed_mps * age_s)
    return clamp(FIX_ERROR_M + grown_m, 0.0, MAX_UNCERTAINTY_M)


@kernel
def _hull_circle(track: Track) -> tuple[float, float, float]:
    """The centre of the hull, north and east of the antenna, and the radius that covers it."""
    length_m, beam_m = track.bow_m + track.stern_m, track.port_m + track.starboard_m
    if length_m == 0.0:
        return 0.0, 0.0, (UNKNOWN_CLASS_A_LENGTH_M if track.class_a else UNKNOWN_CLASS_B_LENGTH_M) / 2.0
    ahead_m, abeam_m = (track.bow_m - track.stern_m) / 2.0, (track.starboard_m - track.port_m) / 2.0
    heading_rad = track.course_rad if math.isnan(track.heading_rad) and track.moving else track.heading_rad
    if math.isnan(heading_rad):
        return 0.0, 0.0, norm(length_m / 2.0 + abs(ahead_m), beam_m / 2.0 + abs(abeam_m))
    north_m, east_m = rotate(ahead_m, abeam_m, heading_rad)
    return north_m, east_m, norm(length_m, beam_m) / 2.0


@kernel
def sight(track: Track, lat_rad: float, lon_rad: float, now_s: float, target: Target) -> None:
    """Advance a track to `now_s`, in the frame centred on own ship's position."""
    north_m, east_m, twist_rad = offset(lat_rad, lon_rad, track.lat_rad, track.lon_rad)
    centre_north_m, centre_east_m, target.radius_m = _hull_circle(track)
    centre_north_m, centre_east_m = rotate(
        centre_north_m + track.off_north_m, centre_east_m + track.off_east_m, twist_rad
    )
    target.north_mps = target.east_mps = 0.0
    if track.moving:
        target.north_mps, target.east_mps = rotate(track.steady_north_mps, track.steady_east_mps, twist_rad)
    target.mmsi, target.escort, target.moving = track.mmsi, track.escort, track.moving
    target.privileged = track.privileged_status or track.privileged_type
    target.heading_rad, target.half_beam_m = track.heading_rad + twist_rad, (track.port_m + track.starboard_m) / 2.0
    target.age_s, target.interval_s = now_s - track.at_s, track.interval_s
    target.north_m = north_m + centre_north_m + target.north_mps * target.age_s
    target.east_m = east_m + centre_east_m + target.east_mps * target.age_s
    target.uncertainty_m = uncertainty_m(
        track.moving, norm(target.north_mps, target.east_mps), target.age_s, track.interval_s
    )
    target.uncertainty_m += math.sqrt(track.position_smoother.variance * track.position_smoother.gain) / 2.0
    target.velocity_error_mps = math.sqrt(track.velocity_smoother.variance * track.velocity_smoother.gain) / 2.0
    if math.isnan(track.north_mps):  # it may be going any way, at the speed it reported or a guess
        speed_mps = 3.0 * KNOT_MPS if math.isnan(track.speed_mps) else track.speed_mps
        target.uncertainty_m = clamp(FIX_ERROR_M + speed_mps * target.age_s, 0.0, MAX_UNCERTAINTY_M)
    track.range_m = norm(target.north_m, target.east_m)
