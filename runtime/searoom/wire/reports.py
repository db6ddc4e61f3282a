"""What the wire can tell the picture. Unknown is None."""

from datetime import date
from typing import NamedTuple


class Fix(NamedTuple):
    lat_rad: float
    lon_rad: float


class Velocity(NamedTuple):
    """Over the ground."""

    speed_mps: float
    course_rad: float | None


class Heading(NamedTuple):
    heading_rad: float
    magnetic: bool


class Variation(NamedTuple):
    east_rad: float


class YawRate(NamedTuple):
    starboard_radps: float


class RudderAngle(NamedTuple):
    starboard_rad: float


class Clock(NamedTuple):
    """UTC."""

    second_of_day: float
    day: date | None


class AisPosition(NamedTuple):
    mmsi: int
    own: bool
    class_a: bool
    berthed: bool
    privileged: bool  # by its status, under Rule 18
    fix: Fix | None
    velocity: Velocity | None
    heading_rad: float | None


class Dimensions(NamedTuple):
    """From the antenna."""

    bow_m: float
    stern_m: float
    port_m: float
    starboard_m: float


class AisStatic(NamedTuple):
    mmsi: int
    name: str | None
    dimensions: Dimensions | None
    privileged: bool | None  # by its ship type


OwnReport = Fix | Velocity | Heading | Variation | YawRate | RudderAngle | Clock
Report = OwnReport | AisPosition | AisStatic
