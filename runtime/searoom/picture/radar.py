"""A radar's target, put on the chart."""

import math

from searoom.picture.globe import apart_m, displace, offset, rotate
from searoom.picture.instruments import Instruments, components
from searoom.wire.reports import Echo, Fix, Velocity

# About half of what IMO MSC.192(79) allows: 50 m in range, and 2 degrees in bearing.
ERROR_M, ERROR_SHARE = 15.0, 0.02


def locate(
    echo: Echo, own: Fix | None, instruments: Instruments, now_s: float
) -> tuple[Fix, Velocity | None, float] | None:
    """Its position, its velocity over the ground, and the position's error. None if own ship cannot place it."""
    place = echo.place
    if isinstance(place, Fix):
        return place, None, ERROR_M + ERROR_SHARE * (apart_m(*own, *place) if own else 0.0)
    bow_rad = instruments.bow_rad(now_s) if place.from_the_bow else 0.0
    if own is None or bow_rad is None:
        return None
    fix = Fix(*displace(*own, *rotate(place.range_m, 0.0, place.bearing_rad + bow_rad)))
    north_mps, east_mps = components(echo.velocity)
    if echo.relative:  # relative motion, with its course from north
        own_north_mps, own_east_mps = instruments.ground_velocity()
        north_mps, east_mps = north_mps + own_north_mps, east_mps + own_east_mps
    velocity = Velocity(math.hypot(north_mps, east_mps), math.atan2(east_mps, north_mps) - offset(*own, *fix)[2])
    return fix, None if math.isnan(north_mps) else velocity, ERROR_M + ERROR_SHARE * place.range_m
