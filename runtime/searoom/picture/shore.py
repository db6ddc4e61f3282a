"""Everything that does not move: land, the fence, and vessels lying still.

Edges are kept exactly, in a tree of bounding boxes, so a thin pier counts at any scale. All of it lies in the
chart's own flat frame. Room is the gap from own hull as a share of the margin owed, as it is for ships.
"""

import math
from typing import NamedTuple

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, norm
from searoom.records import Record, Rows


class Node(Record):
    """Of n edges, rows n to 2n - 1 are the edges. Row i below n is the box round rows 2i and 2i + 1."""

    a_north_m: float
    a_east_m: float
    b_north_m: float
    b_east_m: float
    fence: bool


class Berth(Record):
    """A vessel that is not moving: every point within a radius of a line."""

    a_north_m: float
    a_east_m: float
    b_north_m: float
    b_east_m: float
    radius_m: float
    doubt_m: float  # added to the margin, not the hull, so that it can yield in a fairway


class Margins(Record):
    own_radius_m: float
    land_m: float
    fence_m: float
    moored_m: float
    doubt: float  # 1, or 0 to ask plain distances
    heeds_fence: bool


class Shore(NamedTuple):
    tree: Rows[Node]
    berths: Rows[Berth]
    margins: Margins


class Point(NamedTuple):
    north_m: float
    east_m: float


@kernel
def between(a: Point, b: Point, share: float) -> Point:
    return Point(a.north_m + share * (b.north_m - a.north_m), a.east_m + share * (b.east_m - a.east_m))


@kernel
def distance_m(a: Point, b: Point) -> float:
    return norm(b.north_m - a.north_m, b.east_m - a.east_m)


@kernel
def _side(a: Point, b: Point, point: Point) -> float:
    return (b.north_m - a.north_m) * (point.east_m - a.east_m) - (b.east_m - a.east_m) * (point.north_m - a.north_m)


@kernel
def _off_segment_m2(a: Point, b: Point, point: Point) -> float:
    north_m, east_m = b.north_m - a.north_m, b.east_m - a.east_m
    along_m2 = (point.north_m - a.north_m) * north_m + (point.east_m - a.east_m) * east_m
    foot = between(a, b, clamp(along_m2 / (north_m * north_m + east_m * east_m + 1e-12), 0.0, 1.0))
    return (point.north_m - foot.north_m) ** 2 + (point.east_m - foot.east_m) ** 2


@kernel
def _apart_m(a: Point, b: Point, edge: Node | Berth) -> float:
    c, d = Point(edge.a_north_m, edge.a_east_m), Point(edge.b_north_m, edge.b_east_m)
    if _side(a, b, c) * _side(a, b, d) < 0.0 and _side(c, d, a) * _side(c, d, b) < 0.0:
        return 0.0
    least_m2 = math.inf
    for start, end, point in ((c, d, a), (c, d, b), (a, b, c), (a, b, d)):
        least_m2 = clamp(_off_segment_m2(start, end, point), 0.0, least_m2)
    return math.sqrt(least_m2)


@kernel
def _may_touch(a: Point, b: Point, node: Node | Berth, within_m: float) -> bool:
    """Whether a segment comes within a distance of the box that has the node's two points for corners."""
    half_north_m = abs(node.b_north_m - node.a_north_m) / 2.0 + within_m
    half_east_m = abs(node.b_east_m - node.a_east_m) / 2.0 + within_m
    north_m, east_m = (b.north_m - a.north_m) / 2.0, (b.east_m - a.east_m) / 2.0
    off_north_m = (node.a_north_m + node.b_north_m - a.north_m - b.north_m) / 2.0
    off_east_m = (node.a_east_m + node.b_east_m - a.east_m - b.east_m) / 2.0
    return (
        abs(off_north_m) <= half_north_m + abs(north_m)
        and abs(off_east_m) <= half_east_m + abs(east_m)
        and abs(north_m * off_east_m - east_m * off_north_m) <= half_north_m * abs(east_m) + half_east_m * abs(north_m)
    )


@kernel
def _skip(row: int) -> int:
    """The next row after all of those under this one, or 1 when there is none."""
    while row & 1:
        row >>= 1
    return row + 1


@kernel
def shore_room(shore: Shore, a: Point, b: Point, enough: float, give_up_below: float) -> float:
    """The least room along a segment, or `enough` if it has more. Stops at any room below `give_up_below`."""
    tree, margins, least = shore.tree, shore.margins, enough
    for berth in shore.berths:
        extent_m, margin_m = margins.own_radius_m + berth.radius_m, margins.moored_m + margins.doubt * berth.doubt_m
        if _may_touch(a, b, berth, extent_m + clamp(least, 0.0, math.inf) * margin_m):
            least = clamp((_apart_m(a, b, berth) - extent_m) / margin_m, -math.inf, least)
    row = 1
    while len(tree) > 0 and least >= give_up_below:
        node = tree[row]
        near = _may_touch(a, b, node, margins.own_radius_m + clamp(least, 0.0, math.inf) * margins.land_m)
        if near and 2 * row < len(tree):
            row *= 2
            continue
        if near and (margins.heeds_fence or not node.fence):
            margin_m = margins.fence_m if node.fence else margins.land_m
            least = clamp((_apart_m(a, b, node) - margins.own_radius_m) / margin_m, -math.inf, least)
        row = _skip(row)
        if row == 1:
            break
    return least


@kernel
def is_open(shore: Shore, a: Point, b: Point, room: float) -> bool:
    return shore_room(shore, a, b, room, room) >= room


@kernel
def open_share(shore: Shore, a: Point, b: Point, room: float) -> float:
    """How much of the way from `a` to `b` keeps that much room."""
    if is_open(shore, a, b, room):
        return 1.0
    clear, blocked, length_m = 0.0, 1.0, distance_m(a, b)
    while (blocked - clear) * length_m > shore.margins.own_radius_m + 0.05 * clear * length_m:
        middle = (clear + blocked) / 2.0
        if is_open(shore, between(a, b, clear), between(a, b, middle), room):
            clear = middle
        else:
            blocked = middle
    return clear


@entry
def whereabouts(tree: Rows[Node], north_m: float, east_m: float) -> tuple[bool, bool]:
    """Whether a point is on land, and whether it is inside the fence, by counting crossings due east of it."""
    point, far = Point(north_m, east_m), Point(north_m, east_m + 1e8)
    land = fence = 0
    row = 1
    while len(tree) > 0:
        node = tree[row]
        near = _may_touch(point, far, node, 1e-3)
        if near and 2 * row < len(tree):
            row *= 2
            continue
        a, b = Point(node.a_north_m, node.a_east_m), Point(node.b_north_m, node.b_east_m)
        if near and (a.north_m > north_m) != (b.north_m > north_m):
            northward = 1 if b.north_m > a.north_m else -1
            winding = northward if northward * _side(a, b, point) < 0.0 else 0
            land, fence = (land, fence + winding) if node.fence else (land + winding, fence)
        row = _skip(row)
        if row == 1:
            break
    return land != 0, fence != 0
