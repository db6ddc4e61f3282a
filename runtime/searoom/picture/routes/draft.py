"""What any route file holds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from searoom.wire.reports import Fix

Ring = Sequence[Fix]


class Unusable(Exception):  # noqa: N818
    """Why a file cannot be sailed, and the fix. The caller names the file."""


class Leg(NamedTuple):
    to: Fix
    speed_mps: float | None = None  # None for cruise speed
    most_mps: float = math.inf


class Draft(NamedTuple):
    legs: Sequence[Leg]
    keep_in: Sequence[Ring] = ()  # the boat stays inside every one
    keep_out: Sequence[Ring] = ()


def number_in(value: object) -> float:
    """NaN if it is not one."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def fix_at(place: str, lat: object, lon: object) -> Fix:
    for name, value, limit_deg in (("lat", lat, 90), ("lon", lon, 180)):
        if not abs(number_in(value)) <= limit_deg:
            raise Unusable(
                f"{place} has {name}={value!r}. Give decimal degrees from -{limit_deg} to {limit_deg}, with a point."
            )
    return Fix(math.radians(number_in(lat)), math.radians(number_in(lon)))
