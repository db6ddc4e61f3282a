"""From a chain of cells to a few straight legs."""

import math

from searoom.helm.search import PLANNED_ROOM, START, Cell, Search, place_of
from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp
from searoom.picture.shore import Berth, Margins, Node, Point, Shore, between, is_open, shore_room
from searoom.records import Record, Rows

SLACK = 0.93  # a straight leg may have this share of the room of the cells that it replaces
PASSES = 3


class Corner(Record):
    north_m: float
    east_m: float
    room: float  # of the leg that ends here


@kernel
def _at(corner: Corner) -> Point:
    return Point(corner.north_m, corner.east_m)


@kernel
def _roomier(shore: Shore, point: Point, within_m: float) -> Point:
    """Climb away from the shore, in steps too short to cross any of it."""
    room = shore_room(shore, point, point, PLANNED_ROOM, -math.inf)
    step_m = within_m / 8.0
    for _ in range(8):
        best = point
        for turn in range(8):
            if room < PLANNED_ROOM:
                north, east = math.cos(turn * math.pi / 4.0), math.sin(turn * math.pi / 4.0)
                other = Point(point.north_m + step_m * north, point.east_m + step_m * east)
                other_room = shore_room(shore, other, other, PLANNED_ROOM, -math.inf)
                if other_room > room + 0.01 and _stays_afloat(shore, point, other):
                    best, room = other, other_room
        point = best
    return point


@kernel
def _stays_afloat(shore: Shore, a: Point, b: Point) -> bool:
    touching = -shore.margins.own_radius_m / shore.margins.land_m
    return is_open(Shore(shore.tree, shore.berths[:0], shore.margins), a, b, touching + 1e-9)


@entry
def stand_off(
    tree: Rows[Node], berths: Rows[Berth], margins: Margins, north_m: float, east_m: float, within_m: float
) -> tuple[float, float, float]:
    """The roomiest place near a point, and its room."""
    shore = Shore(tree, berths, margins)
    point = _roomier(shore, Point(north_m, east_m), within_m)
    return point.north_m, point.east_m, shore_room(shore, point, point, PLANNED_ROOM, -math.inf)


@entry
def leg_room(
    tree: Rows[Node],
    berths: Rows[Berth],
    margins: Margins,
    north_m: float,
    east_m: float,
    to_north_m: float,
    to_east_m: float,
) -> float:
    return shore_room(Shore(tree, berths, margins), Point(north_m, east_m), Point(to_north_m, to_east_m), 1.0, 0.0)


@kernel
def _pull_taut(shore: Shore, corners: Rows[Corner], count: int) -> int:
    """Drop every corner that a straight leg can skip without losing room."""
    kept, at = 1, 0
    while at < count - 1:
        anchor, reach, room = _at(corners[kept - 1]), at + 1, corners[at + 1].room
        for beyond in range(at + 2, count):
            needed = clamp(corners[beyond].room, 0.0, room)
            # A tight spot excuses only itself, not a long leg up to it.
            if needed < 0.6 * corners[at + 1].room or not is_open(shore, anchor, _at(corners[beyond]), SLACK * needed):
                break
            reach, room = beyond, needed
        corners[kept] = corners[reach]
        corners[kept].room = room
        kept, at = kept + 1, reach
    return kept


@kernel
def _ease_corners(shore: Shore, corners: Rows[Corner], count: int) -> None:
    """Slide each corner along its legs, and towards the straight line, while the room is kept."""
    for index in range(1, count - 1):
        corner, before, after = corners[index], _at(corners[index - 1]), _at(corners[index + 1])
        for towards in (between(before, after, 0.5), before, after):
            for share in (0.5, 0.25, 0.12, 0.06, 0.03):
                moved = between(_at(corner), towards, share)
                open_before = is_open(shore, before, moved, SLACK * corner.room)
                if open_before and is_open(shore, moved, after, SLACK * corners[index + 1].room):
                    corner.north_m, corner.east_m = moved


@entry
def smooth(search: Search, cells: Rows[Cell], tree: Rows[Node], berths: Rows[Berth], corners: Rows[Corner]) -> int:
    """The way that a search found, from its start to its goal. Returns the number of corners, or 0 for too many."""
    shore, count, row = Shore(tree, berths, search.margins), 2, search.last
    while row != START:
        count, row = count + 1, cells[row].parent
    if count > len(corners):
        return 0
    corners[count - 1].north_m, corners[count - 1].east_m = search.to_north_m, search.to_east_m
    row = search.last
    for index in range(count - 2, -1, -1):
        point = place_of(cells[row])
        corners[index].north_m, corners[index].east_m = _roomier(shore, point, search.least_size_m) if index else point
        row = cells[row].parent
    _measure(shore, corners, count)
    for _ in range(PASSES):
        count = _pull_taut(shore, corners, count)
        _ease_corners(shore, corners, count)
    _measure(shore, corners, count)
    return count


@kernel
def _measure(shore: Shore, corners: Rows[Corner], count: int) -> None:
    for index in range(1, count):
        corners[index].room = shore_room(shore, _at(corners[index - 1]), _at(corners[index]), PLANNED_ROOM, 0.0)
