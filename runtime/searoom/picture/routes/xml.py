"""GPX, and RTZ (IEC 61174, annex S)."""

import math
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from searoom.picture.routes.draft import Draft, Leg, Unusable, fix_at, number_in
from searoom.units import KNOT_MPS


def _root(data: bytes, kind: str) -> Element:
    try:
        return ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Unusable(f"not {kind} file ({error}). Export the route again.") from None


def read_gpx(data: bytes) -> Draft:
    """The file's one route; failing that its one track; failing that its waypoints, in order."""
    root = _root(data, "a GPX")
    for kind, parents, tag in (
        ("routes", root.findall("{*}rte"), "rtept"),
        ("tracks", root.findall("{*}trk"), "trkpt"),
        ("waypoint lists", [root], "wpt"),
    ):
        found = [points for parent in parents if (points := parent.findall(f".//{{*}}{tag}"))]
        if len(found) > 1:
            raise Unusable(f"holds {len(found)} {kind}. Export only the one to be sailed.")
        if found:
            numbered = enumerate(found[0], start=1)
            return Draft([Leg(fix_at(f"waypoint {n}", point.get("lat"), point.get("lon"))) for n, point in numbered])
    return Draft([])


def read_rtz(data: bytes) -> Draft:
    """A waypoint's leg, and its speed in the first schedule, are for the way to it."""
    root = _root(data, "an RTZ")
    default = _attributes(root, "{*}waypoints/{*}defaultWaypoint/{*}leg")
    scheduled = {
        element.get("waypointId"): speed
        for schedule in root.findall("{*}schedules/{*}schedule")[:1]
        for kind in ("calculated", "manual")  # the skipper's own, where there is one, comes last and wins
        for element in schedule.findall(f"{{*}}{kind}/*")  # version 1.0 spells these "sheduleElement"
        if (speed := element.get("speed"))
    }
    legs = []
    for number, waypoint in enumerate(root.findall("{*}waypoints/{*}waypoint"), start=1):
        place, position = f"waypoint {number}", _attributes(waypoint, "{*}position")
        most_mps = _speed_mps(place, (default | _attributes(waypoint, "{*}leg")).get("speedMax"))
        speed_mps = _speed_mps(place, scheduled.get(waypoint.get("id")))
        legs.append(Leg(fix_at(place, position.get("lat"), position.get("lon")), speed_mps, most_mps or math.inf))
    return Draft(legs)


def _attributes(parent: Element, path: str) -> dict[str, str]:
    element = parent.find(path)
    return {} if element is None else element.attrib


def _speed_mps(place: str, knots: str | None) -> float | None:
    """Plotters write zero for a speed that was not set."""
    if not 0.0 <= (speed_kn := number_in(knots or 0)) < math.inf:
        raise Unusable(f"{place} has the speed {knots!r}. Give knots, with a point.")
    return speed_kn * KNOT_MPS or None
