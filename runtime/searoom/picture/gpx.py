"""A route from a GPX file."""

import math
from pathlib import Path
from xml.etree import ElementTree

from searoom.errors import InputError, read_limited
from searoom.wire.reports import Fix

LIMIT_MB = 20


def read_route(path: Path) -> list[Fix]:
    """The file's one route; failing that its one track; failing that its waypoints, in order."""
    data = read_limited(path, LIMIT_MB)
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path}: not a GPX file ({error}). Export the route again as GPX.") from None
    for kind, parents, tag in (
        ("routes", root.findall("{*}rte"), "rtept"),
        ("tracks", root.findall("{*}trk"), "trkpt"),
        ("waypoint lists", [root], "wpt"),
    ):
        found = [points for parent in parents if (points := parent.findall(f".//{{*}}{tag}"))]
        if len(found) > 1:
            raise InputError(f"{path}: holds {len(found)} {kind}. Export only the one to be sailed.")
        if found:
            return [_waypoint(path, number, point) for number, point in enumerate(found[0], start=1)]
    raise InputError(f"{path}: holds no waypoints. Export a route as GPX.")


def _waypoint(path: Path, number: int, point: ElementTree.Element) -> Fix:
    def radians(name: str, limit_deg: float) -> float:
        try:
            degrees = float(point.get(name, ""))
        except ValueError:
            degrees = math.nan
        if not abs(degrees) <= limit_deg:
            raise InputError(
                f"{path}: waypoint {number} has {name}={point.get(name)!r}. "
                f"Give decimal degrees from -{limit_deg} to {limit_deg}, with a point."
            )
        return math.radians(degrees)

    return Fix(radians("lat", 90), radians("lon", 180))
