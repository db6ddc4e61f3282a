"""A new position for a track: whether it belongs there, when it was fixed, and what it changes."""

import math
from typing import Annotated

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, norm, offset
from searoom.picture.instruments import components
from searoom.picture.smoother import gain_for
from searoom.picture.tracks import FIX_ERROR_M, UNDER_WAY_MPS, UNKNOWN_SPEED_MPS, USUAL_DELAY_S, Track
from searoom.records import Floats, Grades, Record
from searoom.units import KNOT_MPS, MINUTE_S
from searoom.wire.reports import BUOY, CLASS_A, CLASS_B_SOTDMA, RADAR, Fix, Velocity

STEADY_S = 40.0  # about how far back a steady vessel's reports are averaged
FITTED_S = 30.0  # and the positions of one that gives no velocity
BERTHED_UNDER_WAY_MPS = 1.5 * KNOT_MPS  # a vessel that says it is at anchor still swings
RADAR_UNDER_WAY_MPS = 1.0 * KNOT_MPS  # above its noise; twice that when worked out from positions

# Silence is never clear water, so a lost target is dead-reckoned for this long. A radar loses clutter all day.
AIS_COAST_S, RADAR_COAST_S = 600.0, 120.0

JUMP_M = 80.0  # beyond where a vessel could have got to
FASTEST_MPS = 25.0  # of a vessel that gives no speed
UNHEARD_GAIN_MPS2, MOST_UNHEARD_GAIN_MPS = 0.05, 10.0
SHIFTING_BERTH_MPS = 1.0
OWN_CLOCK_LAG_S = 5.0  # on real boats, reports arrive with seconds up to this far ahead of own receiver's
CLOCK_PROOF_S, CLOCK_PROOF_M = 2.0, 15.0
VELOCITY_HOLDS_S = 10.0
REPEATED_WITHIN_S, PAST_REPORTS = 300.0, 64


class Sighting(Record):
    """One report of a position. NaN is unknown."""

    station: int
    fingerprint: int  # the same for a report that is heard again
    lat_rad: float
    lon_rad: float
    speed_mps: float
    course_rad: float
    north_mps: float
    east_mps: float
    heard_s: float
    heading_rad: float
    second: float  # of the UTC minute, at the fix
    own_second: float  # UTC, on its arrival
    error_m: float
    berthed: bool
    privileged: bool


class Past(Record):
    """A track's last reports."""

    fingerprints: Annotated[Grades, PAST_REPORTS]
    heard_s: Annotated[Floats, PAST_REPORTS]


def sighting(
    station: int,
    fix: Fix,
    velocity: Velocity | None,
    heard_s: float,
    *,
    heading_rad: float | None = None,
    second: int | None = None,
    own_second: float | None = None,
    error_m: float = 0.0,
    berthed: bool = False,
    privileged: bool = False,
) -> tuple[object, ...]:
    """The fields of a Sighting, to be stored in one step. numpy stores None as NaN."""
    motion = (*fix, *(velocity or (None, None)), *components(velocity))
    return (
        station,
        hash((fix, velocity)),
        *motion,
        heard_s,
        heading_rad,
        second,
        own_second,
        error_m,
        berthed,
        privileged,
    )


@kernel
def _timing_s(station: int, berthed: bool, speed_kn: float) -> tuple[float, float]:
    """The longest interval between a station's reports (ITU-R M.1371), and the silence after which it is lost."""
    if station == RADAR:
        return 3.0, 30.0
    if station == CLASS_A:
        if berthed and speed_kn <= 3.0:
            return 180.0, 1080.0
        return (2.0, 30.0) if speed_kn > 23.0 else (6.0, 36.0) if speed_kn > 14.0 else (10.0, 60.0)
    if station == BUOY or speed_kn <= 2.0:
        return 180.0, 1080.0
    if station == CLASS_B_SOTDMA and speed_kn > 14.0:
        return (15.0, 30.0) if speed_kn > 23.0 else (30.0, 90.0)
    return 30.0, 180.0


@kernel
def _late_s(track: Track, seen: Sighting) -> float:
    """How long after its fix a report came. With no clock of our own, the vessel's last second is one."""
    if math.isnan(seen.second):
        return track.late_s
    own_second = seen.own_second
    if math.isnan(own_second):
        own_second = track.second + track.late_s + seen.heard_s - track.heard_s if track.reports else math.nan
    late_s = (own_second - seen.second + OWN_CLOCK_LAG_S) % MINUTE_S - OWN_CLOCK_LAG_S
    return late_s if late_s >= 1.0 else 0.0  # the second is a whole number


@kernel
def _could_reach(track: Track, seen: Sighting, north_m: float, east_m: float) -> bool:
    """Its timing is less sure than its line, so it may be farther along that than to one side."""
    silent_s, was_mps = seen.heard_s - track.heard_s, norm(track.north_mps, track.east_mps)
    speed_mps = seen.speed_mps if seen.speed_mps > was_mps or math.isnan(was_mps) else was_mps
    speed_mps = FASTEST_MPS if math.isnan(speed_mps) else 1.2 * speed_mps
    at_rest = not track.moving and seen.speed_mps <= UNDER_WAY_MPS
    gain_mps = clamp(UNHEARD_GAIN_MPS2 * silent_s, 0.0, SHIFTING_BERTH_MPS if at_rest else MOST_UNHEARD_GAIN_MPS)
    run_s = silent_s + USUAL_DELAY_S + abs(track.late_s - _late_s(track, seen))
    slack_m = JUMP_M + 3.0 * (seen.error_m + math.sqrt(track.position_smoother.variance)) + gain_mps * run_s
    changed_mps = norm(seen.north_mps - track.north_mps, seen.east_mps - track.east_mps)
    aside_mps = changed_mps + speed_mps * clamp(silent_s / MINUTE_S, 0.0, 1.0)
    too_far_aside = abs(east_m * track.north_mps - north_m * track.east_mps) > was_mps * (slack_m + aside_mps * run_s)
    return norm(north_m, east_m) < slack_m + speed_mps * run_s and not too_far_aside


@entry
def misfit_m(track: Track, seen: Sighting) -> float:
    """How far a report lies from where the track should be; infinite if the vessel could not have got there."""
    north_m, east_m, _ = offset(track.lat_rad, track.lon_rad, seen.lat_rad, seen.lon_rad)
    if not _could_reach(track, seen, north_m, east_m):
        return math.inf
    silent_s = seen.heard_s - track.heard_s
    return norm(north_m - track.steady_north_mps * silent_s, east_m - track.steady_east_mps * silent_s)


@entry
def is_repeat(track: Track, past: Past, seen: Sighting) -> bool:
    """By way of a second receiver, a repeater or a shore feed. A vessel at rest says the same thing every time."""
    since_s = seen.heard_s - (REPEATED_WITHIN_S if seen.speed_mps > BERTHED_UNDER_WAY_MPS else 1.0)
    for slot in range(min(track.reports, PAST_REPORTS)):
        if past.fingerprints[slot] == seen.fingerprint and past.heard_s[slot] > since_s:
            return True
    return False


@kernel
def _is_mistimed(track: Track, seen: Sighting, late_s: float, north_m: float, east_m: float) -> bool:
    """Whether arrivals fit the distance run better than its own seconds do. Some equipment always sends 0."""
    by_arrival_s = seen.heard_s - track.heard_s
    by_second_s = by_arrival_s - late_s + track.late_s
    if seen.second == track.second and by_second_s < MINUTE_S / 2.0 and by_arrival_s >= 1.0:
        return True
    north_mps, east_mps = (track.north_mps + seen.north_mps) / 2.0, (track.east_mps + seen.east_mps) / 2.0
    speed_mps = norm(north_mps, east_mps)
    run_s = (north_m * north_mps + east_m * east_mps) / (speed_mps * speed_mps)
    worse_s = abs(by_second_s - run_s) - abs(by_arrival_s - run_s)
    proven = abs(worse_s) > CLOCK_PROOF_S + CLOCK_PROOF_M / speed_mps + 0.1 * by_arrival_s
    return worse_s > 0.0 if proven else track.mistimed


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


@kernel
def _fit_line(track: Track, seen: Sighting, run_north_m: float, run_east_m: float, dt_s: float) -> None:
    """For a vessel that gives only positions: the gains of a straight line fitted to the last few."""
    span_s = clamp(seen.heard_s - track.first_s, dt_s, math.inf)
    count = clamp(
        1.0 + clamp(span_s, 0.0, FITTED_S + seen.error_m / 3.0) / dt_s, 2.0, math.inf if track.reports > 1 else 2.0
    )
    kept, gain_per_s = (count - 1.0) * (count - 2.0) / (count * (count + 1.0)), 6.0 / (count * (count + 1.0) * dt_s)
    north_m = run_north_m - track.off_north_m - track.steady_north_mps * dt_s
    east_m = run_east_m - track.off_east_m - track.steady_east_mps * dt_s
    track.off_north_m, track.off_east_m = -kept * north_m, -kept * east_m
    track.north_mps = track.steady_north_mps = track.steady_north_mps + gain_per_s * north_m
    track.east_mps = track.steady_east_mps = track.steady_east_mps + gain_per_s * east_m


@kernel
def _take_motion(track: Track, seen: Sighting, run_north_m: float, run_east_m: float, dt_s: float) -> bool:
    """False for a report with no velocity that comes too soon to be of use."""
    known = track.reports > 0 and not math.isnan(track.north_mps)
    if not math.isnan(seen.north_mps):
        if known:
            _smooth(track, run_north_m, run_east_m, seen.north_mps, seen.east_mps, dt_s)
        else:
            track.steady_north_mps, track.steady_east_mps = seen.north_mps, seen.east_mps
        track.north_mps, track.east_mps, track.told_s = seen.north_mps, seen.east_mps, seen.heard_s
    elif track.reports == 0:
        track.north_mps, track.east_mps, track.told_s = math.nan, math.nan, -math.inf
    elif dt_s < (1.0 if known else 1.0 + seen.error_m / 5.0) or seen.heard_s - track.told_s < VELOCITY_HOLDS_S:
        return False  # a radar's TLL, say, between its TTMs
    else:
        _fit_line(track, seen, run_north_m, run_east_m, dt_s)
    return True


@kernel
def _note(track: Track, seen: Sighting) -> None:
    track.reports, track.station, track.privileged_status = track.reports + 1, seen.station, seen.privileged
    track.heard_s, track.second, track.radar_leads = seen.heard_s, seen.second, False
    track.lat_rad, track.lon_rad, track.error_m = seen.lat_rad, seen.lon_rad, seen.error_m
    track.speed_mps, track.course_rad, track.heading_rad = seen.speed_mps, seen.course_rad, seen.heading_rad
    speed_mps = norm(track.north_mps, track.east_mps)
    least_mps = BERTHED_UNDER_WAY_MPS if seen.berthed else UNDER_WAY_MPS
    if seen.station == RADAR:
        track.speed_mps, track.course_rad = speed_mps, math.atan2(track.east_mps, track.north_mps)
        least_mps = RADAR_UNDER_WAY_MPS * (2.0 if math.isnan(seen.north_mps) else 1.0)
    track.moving = not speed_mps <= least_mps  # unknown is not stopped
    speed_mps = seen.speed_mps if not math.isnan(seen.speed_mps) else speed_mps
    speed_kn = (UNKNOWN_SPEED_MPS if math.isnan(speed_mps) else speed_mps) / KNOT_MPS
    track.interval_s, silence_s = _timing_s(seen.station, seen.berthed, speed_kn - 1e-6)
    track.lost_s = seen.heard_s + silence_s
    track.dropped_s = track.lost_s + (RADAR_COAST_S if seen.station == RADAR else AIS_COAST_S)


@entry
def take(track: Track, past: Past, seen: Sighting) -> bool:
    """False if the report says nothing new: it was overtaken on its way here."""
    north_m, east_m, _ = offset(track.lat_rad, track.lon_rad, seen.lat_rad, seen.lon_rad)
    late_s, dt_s = _late_s(track, seen), 0.0
    if track.reports == 0:
        track.first_s = seen.heard_s
    else:
        track.mistimed = _is_mistimed(track, seen, late_s, north_m, east_m)
        dt_s = seen.heard_s - track.heard_s - (0.0 if track.mistimed else late_s - track.late_s)
    if dt_s < 0.0 or not _take_motion(track, seen, north_m, east_m, dt_s):
        return False
    track.late_s, track.at_s = late_s, seen.heard_s - (0.0 if track.mistimed else late_s)
    past.fingerprints[track.reports % PAST_REPORTS] = seen.fingerprint
    past.heard_s[track.reports % PAST_REPORTS] = seen.heard_s
    _note(track, seen)
    return True
