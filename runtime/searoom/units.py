"""Conversions for the edges. Everything inside is SI and radians."""

import math

MINUTE_S, HOUR_S, DAY_S = 60.0, 3600.0, 86_400.0
NAUTICAL_MILE_M = 1852.0
KNOT_MPS = NAUTICAL_MILE_M / HOUR_S
DEGREE_RAD = math.pi / 180.0


def compass_deg(angle_rad: float, digits: int = 1) -> float:
    """Degrees from 0 up to, but never including, 360."""
    return round(math.degrees(angle_rad) % 360.0, digits) % 360.0
