"""What the wire can tell the picture. Unknown is None."""

from datetime import date
from typing import NamedTuple

# Kinds of station. Class B is carrier-sense, unless it is SOTDMA, which reports more often at speed.
CLASS_A, CLASS_B, CLASS_B_SOTDMA, BUOY, RADAR = range(5)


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
    stated: bool  # not worked out from a true and a magnetic direction


class YawRate(NamedTuple):
    starboard_radps: float


class RudderAngle(NamedTuple):
    starboard_rad: float


class Clock(NamedTuple):
    """UTC."""

    second_of_day: float
    day: date | None
    sure: bool  # it came with a fix


class Charge(NamedTuple):
    """Of a battery."""

    volts: float | None
    percent: float | None = None
    transducer: str | None = None  # None for the one that the autopilot reports


class AisPosition(NamedTuple):
    mmsi: int
    own: bool
    station: int
    berthed: bool
    privileged: bool  # by its status, under Rule 18
    fix: Fix | None
    velocity: Velocity | None
    heading_rad: float | None
    second: int | None  # of the UTC minute, at the fix
    measured: bool = True  # not typed in, dead-reckoned or frozen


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


class Polar(NamedTuple):
    range_m: float
    bearing_rad: float
    from_the_bow: bool


class Echo(NamedTuple):
    """A target that a radar is tracking."""

    number: int
    name: str
    place: Polar | Fix
    velocity: Velocity | None
    relative: bool  # the velocity is, to own ship's


class EchoLost(NamedTuple):
    number: int


OwnReport = Fix | Velocity | Heading | Variation | YawRate | RudderAngle | Clock
Report = OwnReport | Charge | AisPosition | AisStatic | Echo | EchoLost
