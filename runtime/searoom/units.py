"""Conversions for the edges. Everything inside is SI and radians."""

import math

KNOT_MPS = 1852.0 / 3600.0
DEGREE_RAD = math.pi / 180.0
DAY_S = 86_400.0


def compass_deg(angle_rad: float, digits: int = 1) -> float:
    """Degrees from 0 up to, but never including, 360."""
    return round(math.degrees(angle_rad) % 360.0, digits) % 360.0
