"""One report of another vessel's position, from AIS or radar, in the form that the kernels take."""

from searoom.picture.instruments import components
from searoom.records import Record
from searoom.wire.reports import Fix, Velocity


class Sighting(Record):
    """One report of a position. NaN is unknown."""

    station: int
    fingerprint: int  # the same for a report that is heard again
    lat_rad: float
    lon_rad: float
    speed_mps: float
    course_rad: float
    north_mps: float
    east_mps: float
    heard_s: float
    heading_rad: float
    second: float  # of the UTC minute, at the fix
    own_second: float  # UTC, on its arrival
    error_m: float
    berthed: bool
    privileged: bool


def sighting(
    station: int,
    fix: Fix,
    velocity: Velocity | None,
    heard_s: float,
    *,
    heading_rad: float | None = None,
    second: int | None = None,
    own_second: float | None = None,
    error_m: float = 0.0,
    berthed: bool = False,
    privileged: bool = False,
) -> tuple[object, ...]:
    """The fields of a Sighting, to be stored in one step. numpy stores None as NaN."""
    motion = (*fix, *(velocity or (None, None)), *components(velocity))
    return (
        station,
        hash((fix, velocity)),
        *motion,
        heard_s,
        heading_rad,
        second,
        own_second,
        error_m,
        berthed,
        privileged,
    )
