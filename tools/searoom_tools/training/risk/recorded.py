"""Cases from recorded tracks: own ship is projected straight, and the target goes where it really went.

Each fix goes through the boat's tracker as an AIS report. One with no velocity is given that from the fix before, so
nothing from the future reaches a case but its outcome.
"""

import math

import numpy as np

from searoom.kernel import entry, kernel
from searoom.picture.globe import MEAN_RADIUS_M, clamp, displace, norm, offset, rotate
from searoom.picture.table import MAX_TRACKS
from searoom.picture.tracks import Track, is_shown, sight
from searoom.picture.traffic import Traffic
from searoom.records import Floats, Record, Rows, freeze
from searoom.rules.cpa import cpa
from searoom.units import KNOT_MPS, NAUTICAL_MILE_M
from searoom.wire.reports import CLASS_A, AisPosition, AisStatic, Dimensions, Fix, Velocity
from searoom_tools.tracks import RecordedFix
from searoom_tools.training.risk.cases import Case, joined

PASSING_M, HORIZON_S = 100.0, 300.0
LENGTH_M, BEAM_M = 20.0, 5.0  # of every vessel, since the recordings give no size
RANGE_M = 3.0 * NAUTICAL_MILE_M
OWN_UNDER_WAY_MPS = 1.0 * KNOT_MPS
# A track is broken by a longer silence, unless the vessel lay still through it, and by a wild position.
LONGEST_GAP_S, LONGEST_STILL_GAP_S, STILL_M, FASTEST_MPS = 200.0, 600.0, 30.0, 30.0
SWEEP_S = 60.0

_SIZE = Dimensions(LENGTH_M / 2.0, LENGTH_M / 2.0, BEAM_M / 2.0, BEAM_M / 2.0)


class Vessel(Record):
    fix: int  # its latest


@kernel
def _is_unbroken(fixes: Rows[RecordedFix], first: int) -> bool:
    """From one fix to the next."""
    if first < 0 or first + 1 >= len(fixes) or fixes[first].mmsi != fixes[first + 1].mmsi:
        return False
    start, end = fixes[first], fixes[first + 1]
    north_m, east_m, _ = offset(start.lat_rad, start.lon_rad, end.lat_rad, end.lon_rad)
    run_m, run_s = norm(north_m, east_m), end.at_s - start.at_s
    return (
        run_s <= (LONGEST_STILL_GAP_S if run_m < STILL_M else LONGEST_GAP_S) and run_m < FASTEST_MPS * run_s + STILL_M
    )


@entry
def _fill_in_velocities(fixes: Rows[RecordedFix]) -> None:
    for row in range(len(fixes)):
        fix, last = fixes[row], fixes[row - 1]
        if math.isnan(fix.speed_mps + fix.course_rad) and _is_unbroken(fixes, row - 1):
            north_m, east_m, _ = offset(fix.lat_rad, fix.lon_rad, last.lat_rad, last.lon_rad)
            fix.speed_mps, fix.course_rad = (
                norm(north_m, east_m) / (fix.at_s - last.at_s),
                math.atan2(-east_m, -north_m),
            )


@kernel
def _relative(fix: RecordedFix, case: Case, lat_rad: float, lon_rad: float) -> tuple[float, float, float]:
    north_m, east_m, _ = offset(lat_rad, lon_rad, fix.lat_rad, fix.lon_rad)
    ahead_s = fix.at_s - case.at_s
    return north_m - case.north_mps * ahead_s, east_m - case.east_mps * ahead_s, ahead_s


@kernel
def _least_distance_m(fixes: Rows[RecordedFix], row: int, case: Case, lat_rad: float, lon_rad: float) -> float:
    """Along straight lines between the target's fixes. NaN if its track breaks inside the horizon."""
    least_m, (north_m, east_m, from_s) = math.inf, _relative(fixes[row], case, lat_rad, lon_rad)
    while from_s < case.horizon_s:
        if not _is_unbroken(fixes, row):
            return math.nan
        row += 1
        to_north_m, to_east_m, to_s = _relative(fixes[row], case, lat_rad, lon_rad)
        north_mps, east_mps = (to_north_m - north_m) / (to_s - from_s), (to_east_m - east_m) / (to_s - from_s)
        when_s = clamp(cpa(north_m, east_m, north_mps, east_mps)[1], 0.0, to_s - from_s)
        when_s = clamp(when_s, -from_s, case.horizon_s - from_s)
        least_m = clamp(norm(north_m + north_mps * when_s, east_m + east_mps * when_s), 0.0, least_m)
        north_m, east_m, from_s = to_north_m, to_east_m, to_s
    return least_m


@kernel
def _make_case(own: RecordedFix, target: Track, fixes: Rows[RecordedFix], its_fix: int, case: Case) -> bool:
    """Its time and horizon are set. False if there is none to be made."""
    if (
        not own.speed_mps >= OWN_UNDER_WAY_MPS
        or not case.at_s - own.at_s <= LONGEST_GAP_S
        or math.isnan(own.course_rad)
    ):
        return False
    case.north_mps, case.east_mps = rotate(own.speed_mps, 0.0, own.course_rad)
    run_s = case.at_s - own.at_s
    lat_rad, lon_rad = displace(own.lat_rad, own.lon_rad, case.north_mps * run_s, case.east_mps * run_s)
    sight(target, target, lat_rad, lon_rad, case.at_s, case.target)
    if norm(case.target.north_m, case.target.east_m) > RANGE_M:
        return False
    case.radius_m, case.passing_m = norm(LENGTH_M, BEAM_M) / 2.0, PASSING_M
    case.gap_m = _least_distance_m(fixes, its_fix, case, lat_rad, lon_rad) - LENGTH_M
    return not math.isnan(case.gap_m)


@entry
def _pair(
    tracks: Rows[Track],
    fixes: Rows[RecordedFix],
    vessels: Rows[Vessel],
    reporter: int,
    horizon_s: float,
    cases: Rows[Case],
) -> int:
    """The vessel that has just reported, with each other: as own ship, and as the target."""
    fix, count, its_row = fixes[vessels[reporter].fix], 0, -1
    for row in range(len(tracks)):
        if is_shown(tracks[row]) and tracks[row].number == reporter and tracks[row].heard_s == fix.at_s:
            its_row = row
    for track in tracks:
        if (
            not is_shown(track)
            or track.number == reporter
            or abs(track.lat_rad - fix.lat_rad) > 2.0 * RANGE_M / MEAN_RADIUS_M
        ):
            continue
        other = vessels[track.number].fix
        cases[count].at_s, cases[count].horizon_s = fix.at_s, horizon_s
        count += _make_case(fix, track, fixes, other, cases[count])
        cases[count].at_s, cases[count].horizon_s = fix.at_s, horizon_s
        count += its_row >= 0 and _make_case(fixes[other], tracks[its_row], fixes, vessels[reporter].fix, cases[count])
    return count


def recorded_cases(fixes: Rows[RecordedFix], horizons_s: Floats) -> Rows[Case]:
    """The cases at each fix have the horizon that is given for it. Where that is NaN, none is made."""
    fixes = RecordedFix.thaw(freeze(fixes))
    _fill_in_velocities(fixes)
    _, numbers = np.unique(fixes["mmsi"], return_inverse=True)
    traffic, vessels, cases = Traffic(()), Vessel.rows(numbers.max() + 1), Case.rows(2 * MAX_TRACKS + 1)
    table, found, swept_s = traffic.table, [], -math.inf
    order = np.argsort(fixes["at_s"], kind="stable")
    for row, number, (_, at_s, lat_rad, lon_rad, speed_mps, course_rad) in zip(
        order.tolist(), numbers[order].tolist(), fixes[order].tolist(), strict=True
    ):
        if at_s - swept_s >= SWEEP_S:
            table.sweep(None, swept_s := at_s)
        vessels[number].fix = row
        if math.isnan(speed_mps):  # the first of a track: AIS would have given a velocity
            continue
        velocity = Velocity(speed_mps, None if math.isnan(course_rad) else course_rad)
        traffic.take_static(AisStatic(number, None, _SIZE, None))
        traffic.take_position(
            AisPosition(number, False, CLASS_A, False, False, Fix(lat_rad, lon_rad), velocity, None, None),
            None,
            math.nan,
            at_s,
        )
        if not math.isnan(horizons_s[row]):
            found.append(
                freeze(cases[: _pair(table.tracks[: table.used_rows], fixes, vessels, number, horizons_s[row], cases)])
            )
    return joined(found)
