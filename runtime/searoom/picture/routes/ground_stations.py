"""QGroundControl's .plan, and the .waypoints text that Mission Planner saves."""

import json
from collections.abc import Iterator
from typing import Any

from searoom.picture.routes.draft import Draft, Unusable, number_in
from searoom.picture.routes.mission import (
    KEEP_IN_CIRCLE,
    KEEP_IN_CORNER,
    KEEP_OUT_CIRCLE,
    KEEP_OUT_CORNER,
    Item,
    draft_from,
)

_COLUMNS = 12
_WAYPOINT = 16


def read_plan(data: bytes) -> Draft:
    try:
        plan = json.loads(data)
        mission = plan["mission"]
        items = [item for number, entry in enumerate(mission["items"], start=1) for item in _items(number, entry)]
        items += _fence_items(plan.get("geoFence") or {})
        lat, lon, *_ = mission.get("plannedHomePosition") or (None, None)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise Unusable(f"not a QGroundControl plan ({error}). Save it again.") from None
    return draft_from(items, Item("the home position", _WAYPOINT, 0, None, None, lat, lon))


def _items(number: int, entry: Any) -> Iterator[Item]:
    """A survey or a corridor scan carries the waypoints that it was laid out as."""
    place = f"item {number}"
    simple = [entry] if entry["type"] == "SimpleItem" else entry.get("TransectStyleComplexItem", {}).get("Items")
    if not simple:
        kind = entry.get("complexItemType", entry["type"])
        raise Unusable(f"{place} is a {kind!r} with no waypoints. Replace it with some.")
    for item in simple:
        lat, lon, *_ = item.get("coordinate") or item["params"][4:]  # early versions keep the position apart
        yield Item(place, int(item["command"]), int(item["frame"]), item["params"][0], item["params"][1], lat, lon)


def _fence_items(fence: Any) -> Iterator[Item]:
    # Version 1 has a single polygon, to stay inside.
    for polygon in [fence] if fence.get("polygon") else fence.get("polygons", ()):
        command, corners = KEEP_IN_CORNER if polygon.get("inclusion", True) else KEEP_OUT_CORNER, polygon["polygon"]
        yield from (Item("a fence", command, 0, len(corners), None, lat, lon) for lat, lon in corners)
    for circle in fence.get("circles", ()):
        command, (lat, lon) = KEEP_IN_CIRCLE if circle["inclusion"] else KEEP_OUT_CIRCLE, circle["circle"]["center"]
        yield Item("a fence", command, 0, circle["circle"]["radius"], None, lat, lon)


def read_waypoints(data: bytes) -> Draft:
    try:
        lines = data.decode("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise Unusable("is not UTF-8 text. Save it again from the ground station, or as UTF-8.") from None
    rows = [(number, cells) for number, line in enumerate(lines, start=1) if (cells := line.partition("#")[0].split())]
    if not rows or (header := " ".join(rows[0][1]).upper()) not in ("QGC WPL 110", "QGC WPL 120"):
        raise Unusable('does not begin with "QGC WPL 110". Save it again from the ground station.')
    items = [_row(f"line {number}", cells) for number, cells in rows[1:]]
    # In version 110, row 0 is the home position, which is not sailed to.
    has_home = header.endswith("110") and items and number_in(rows[1][1][0]) == 0 and items[0].command <= _WAYPOINT
    return draft_from(items[1:], items[0]) if has_home else draft_from(items, None)


def _row(place: str, cells: list[str]) -> Item:
    if len(cells) != _COLUMNS or not all(cell.isdecimal() and len(cell) < 6 for cell in cells[2:4]):
        raise Unusable(f"{place} is not a mission item of {_COLUMNS} columns. Save it again from the ground station.")
    _, _, frame, command, first, second, _, _, lat, lon, _, _ = cells
    return Item(place, int(command), int(frame), first, second, lat, lon)
