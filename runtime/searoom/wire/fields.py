"""One field of a sentence. A blank is unknown, and so is a number out of range: makers use those for blanks."""

import math
from typing import Any

from searoom.wire.reports import Fix


def number(field: Any, low: float, high: float) -> float | None:
    """Raises ValueError if it is not a number at all."""
    if field is None or field == "":
        return None
    return value if low <= (value := float(field)) <= high else None


def angle_rad(field: Any, low_deg: float = 0.0, high_deg: float = 360.0) -> float | None:
    degrees = number(field, low_deg, high_deg)
    return None if degrees is None else math.radians(degrees)


def easterly_rad(field: Any, letter: str) -> float | None:
    """Some makers give a westerly angle a minus sign as well as its letter."""
    size_rad = angle_rad(field, -180.0, 180.0)
    if size_rad is None or (letter not in ("E", "W") and size_rad != 0.0):
        return None
    return -abs(size_rad) if letter == "W" else size_rad


def position(sentence: Any) -> Fix | None:
    """Raises ValueError if it is no place on earth."""
    if not ((lat := sentence.lat) and (lon := sentence.lon)):
        return None
    return Fix(
        _coordinate_rad(lat, 90.0, sentence.lat_dir, "N", "S"), _coordinate_rad(lon, 180.0, sentence.lon_dir, "E", "W")
    )


def _coordinate_rad(field: str, limit_deg: float, letter: str, positive: str, negative: str) -> float:
    degrees, minutes = divmod(float(field), 100.0)
    degrees += minutes / 60.0
    if not (minutes <= 60.0 and 0.0 <= degrees <= limit_deg):
        raise ValueError(f"{field} is not degrees and minutes")
    if letter not in (positive, negative) and degrees != 0.0:
        raise ValueError(f"{letter!r} is neither {positive} nor {negative}")
    return math.radians(-degrees if letter == negative else degrees)


def position_fields(fix: Fix) -> str:
    return f"{_degrees_minutes(fix.lat_rad, 2, 'NS')},{_degrees_minutes(fix.lon_rad, 3, 'EW')}"


def _degrees_minutes(angle_rad: float, width: int, letters: str) -> str:
    degrees, rest = divmod(round(abs(math.degrees(angle_rad)) * 60e5), 60 * 10**5)
    return f"{degrees:0{width}d}{rest / 1e5:08.5f},{letters[angle_rad < 0.0]}"
