"""Where own ship will be and when, and how near that takes it to a target."""

import math
from typing import Annotated, NamedTuple

from searoom.kernel import kernel
from searoom.picture.globe import clamp
from searoom.picture.tracks import Target
from searoom.records import Floats, Record

MAX_POINTS = 48


class Path(Record):
    """Straight segments between timed points. Time counts from now."""

    count: int
    time_s: Annotated[Floats, MAX_POINTS]
    north_m: Annotated[Floats, MAX_POINTS]
    east_m: Annotated[Floats, MAX_POINTS]


class Approach(NamedTuple):
    """The closest that a path comes to a target's centre."""

    distance_m: float
    time_s: float  # zero when the range only opens
    segment: int
    draws_left: bool  # the target's bearing, so that it passes from starboard to port


@kernel
def begin(path: Path, north_m: float, east_m: float) -> None:
    path.count = 0
    extend(path, 0.0, north_m, east_m)


@kernel
def extend(path: Path, time_s: float, north_m: float, east_m: float) -> None:
    at = path.count
    if at < MAX_POINTS and (at == 0 or time_s > path.time_s[at - 1]):
        path.time_s[at], path.north_m[at], path.east_m[at] = time_s, north_m, east_m
        path.count = at + 1


@kernel
def end_of(path: Path) -> tuple[float, float, float]:
    last = path.count - 1
    return path.time_s[last], path.north_m[last], path.east_m[last]


@kernel
def run_on(path: Path, north_mps: float, east_mps: float, until_s: float) -> None:
    time_s, north_m, east_m = end_of(path)
    extend(path, until_s, north_m + north_mps * (until_s - time_s), east_m + east_mps * (until_s - time_s))


@kernel
def copy_until(path: Path, source: Path, until_s: float) -> None:
    begin(path, source.north_m[0], source.east_m[0])
    for index in range(1, source.count):
        from_s, north_m, east_m = end_of(path)
        share = clamp((until_s - from_s) / (source.time_s[index] - from_s), 0.0, 1.0)
        north_m, east_m = (
            north_m + share * (source.north_m[index] - north_m),
            east_m + share * (source.east_m[index] - east_m),
        )
        extend(path, from_s + share * (source.time_s[index] - from_s), north_m, east_m)
        if share < 1.0:
            break


@kernel
def course_on(path: Path, segment: int) -> float:
    north_m, east_m = path.north_m, path.east_m
    return math.atan2(east_m[segment + 1] - east_m[segment], north_m[segment + 1] - north_m[segment])


@kernel
def approach(path: Path, target: Target, until_s: float) -> Approach:
    """Checked along whole segments, so that no fast craft slips between samples."""
    north_m, east_m = target.north_m - path.north_m[0], target.east_m - path.east_m[0]
    least_m2, least_s, segment, draws_left = north_m * north_m + east_m * east_m, 0.0, 0, False
    for index in range(path.count - 1):
        start_s, end_s = path.time_s[index], path.time_s[index + 1]
        if start_s >= until_s:
            break
        by_north_m = target.north_m + target.north_mps * end_s - path.north_m[index + 1] - north_m
        by_east_m = target.east_m + target.east_mps * end_s - path.east_m[index + 1] - east_m
        closing_m2 = -(north_m * by_north_m + east_m * by_east_m)
        if closing_m2 > 0.0:
            last_share = 1.0 if end_s <= until_s else (until_s - start_s) / (end_s - start_s)
            share = clamp(closing_m2 / (by_north_m * by_north_m + by_east_m * by_east_m), 0.0, last_share)
            distance_m2 = (north_m + share * by_north_m) ** 2 + (east_m + share * by_east_m) ** 2
            if distance_m2 < least_m2:
                least_m2, least_s, segment = distance_m2, start_s + share * (end_s - start_s), index
                draws_left = north_m * by_east_m < east_m * by_north_m
        north_m, east_m = north_m + by_north_m, east_m + by_east_m
    return Approach(math.sqrt(least_m2), least_s, segment, draws_left)
