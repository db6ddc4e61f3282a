"""Between WGS 84 positions and a flat north-east frame about any point, poles and date line included.

The frame is azimuthal and equidistant: range and bearing from its centre are true at any distance.
"""

import math

from searoom.kernel import entry, kernel

EQUATOR_M = 6_378_137.0
ECCENTRICITY_SQUARED = 6.694_379_990_14e-3
MEAN_RADIUS_M = 6_371_008.8


@kernel
def wrap(angle_rad: float) -> float:
    """The same angle, from -pi to pi."""
    return angle_rad - math.tau * math.floor(angle_rad / math.tau + 0.5)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@kernel
def norm(north: float, east: float) -> float:
    """As math.hypot, which is several times slower for guarding against overflow."""
    return math.sqrt(north * north + east * east)


@kernel
def rotate(north: float, east: float, clockwise_rad: float) -> tuple[float, float]:
    cos, sin = math.cos(clockwise_rad), math.sin(clockwise_rad)
    return north * cos - east * sin, north * sin + east * cos


@kernel
def _meridian_point(sin_lat: float, cos_lat: float) -> tuple[float, float]:
    """Distance from the earth's axis, and height above the equator's plane."""
    normal_m = EQUATOR_M / math.sqrt(1.0 - ECCENTRICITY_SQUARED * sin_lat * sin_lat)
    return normal_m * cos_lat, normal_m * (1.0 - ECCENTRICITY_SQUARED) * sin_lat


@entry
def offset(lat_rad: float, lon_rad: float, to_lat_rad: float, to_lon_rad: float) -> tuple[float, float, float]:
    """North and east of a second position, and the angle to add to a true course there to draw it here."""
    sin_here, cos_here = math.sin(lat_rad), math.cos(lat_rad)
    sin_there, cos_there = math.sin(to_lat_rad), math.cos(to_lat_rad)
    sin_apart, cos_apart = math.sin(to_lon_rad - lon_rad), math.cos(to_lon_rad - lon_rad)
    axis_m, height_m = _meridian_point(sin_here, cos_here)
    to_axis_m, to_height_m = _meridian_point(sin_there, cos_there)
    out_m, rise_m = to_axis_m * cos_apart - axis_m, to_height_m - height_m
    north_m, east_m = cos_here * rise_m - sin_here * out_m, to_axis_m * sin_apart
    flat_m = norm(north_m, east_m)
    arc_m = MEAN_RADIUS_M * math.atan2(flat_m, MEAN_RADIUS_M + cos_here * out_m + sin_here * rise_m)
    twist_rad = math.atan2(-sin_there * sin_apart, sin_here * sin_there * cos_apart + cos_here * cos_there)
    if flat_m == 0.0:
        return arc_m, 0.0, twist_rad
    return north_m * arc_m / flat_m, east_m * arc_m / flat_m, twist_rad


@entry
def apart_m(lat_rad: float, lon_rad: float, to_lat_rad: float, to_lon_rad: float) -> float:
    north_m, east_m, _ = offset(lat_rad, lon_rad, to_lat_rad, to_lon_rad)
    return norm(north_m, east_m)


@entry
def displace(lat_rad: float, lon_rad: float, north_m: float, east_m: float) -> tuple[float, float]:
    """The position that lies so far north and east: the inverse of `offset`."""
    arc_rad = norm(north_m, east_m) / MEAN_RADIUS_M
    if arc_rad == 0.0:
        return lat_rad, lon_rad
    flatten, up_m = math.sin(arc_rad) / arc_rad, MEAN_RADIUS_M * (math.cos(arc_rad) - 1.0)
    sin_here, cos_here = math.sin(lat_rad), math.cos(lat_rad)
    axis_m, height_m = _meridian_point(sin_here, cos_here)
    axis_m += cos_here * up_m - sin_here * north_m * flatten
    height_m += sin_here * up_m + cos_here * north_m * flatten
    to_lat_rad = math.atan2(height_m, (1.0 - ECCENTRICITY_SQUARED) * norm(axis_m, east_m * flatten))
    return to_lat_rad, wrap(lon_rad + math.atan2(east_m * flatten, axis_m))
