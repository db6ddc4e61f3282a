"""Land and the fence, projected into one flat frame about the route and sorted into a tree."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from searoom.errors import InputError
from searoom.kernel import compile_entries, entry
from searoom.picture.globe import displace, offset
from searoom.picture.routes.draft import Ring
from searoom.picture.shore import Node, Point, whereabouts
from searoom.records import Floats, Rows
from searoom.wire.reports import Fix

REACH_DEG = 2.0  # of latitude round the route: land beyond it is left out
LONGEST_EDGE_DEG = 0.01  # an edge is straight in longitude and latitude, so a long one is a curve here

ON_LAND, OUTSIDE_FENCE = "on land", "outside the fence"


class Chart(NamedTuple):
    origin: Fix
    tree: Rows[Node]
    fenced: bool = False
    bounds_the_water: bool = False  # a few zones to keep out of do not
    land: Sequence[Any] = ()  # as `chart_from` takes them
    fences: Sequence[Sequence[Any]] = ()

    def point(self, fix: Fix) -> Point:
        return Point(*offset(*self.origin, *fix)[:2])

    def fix(self, point: Sequence[float]) -> Fix:
        return Fix(*displace(*self.origin, *point))

    def objection(self, fix: Fix) -> str | None:
        """Why the boat cannot be there."""
        on_land, in_fence = whereabouts(self.tree, *self.point(fix))
        return ON_LAND if on_land else OUTSIDE_FENCE if self.fenced and not in_fence else None

    def fenced_by(self, keep_in: Sequence[Ring], keep_out: Sequence[Ring], waypoints: Sequence[Fix]) -> "Chart":
        if not (keep_in or keep_out):
            return self
        fences = [*self.fences, *([_polygon(ring)] for ring in keep_in)]
        chart = chart_from([*self.land, *map(_polygon, keep_out)], fences, waypoints)
        return chart._replace(bounds_the_water=self.bounds_the_water or bool(keep_in))


def load_chart(
    land: str | None,
    fence: str | None,
    waypoints: Sequence[Fix],
    keep_in: Sequence[Ring] = (),
    keep_out: Sequence[Ring] = (),
    safe_depth_m: float | None = None,
) -> Chart:
    """`land` and `fence` name files. The rings are a ground station's fences."""
    if not (land or fence or keep_in or keep_out):
        return Chart(waypoints[len(waypoints) // 2] if waypoints else Fix(0.0, 0.0), Node.rows(0))
    from searoom.picture.charts.files import read_areas  # shapely, which a boat in open water does without

    land_polygons, fences = (
        read_areas([Path(land)], safe_depth_m) if land else [],
        [read_areas([Path(fence)], None)] if fence else [],
    )
    fences += [[_polygon(ring)] for ring in keep_in]
    chart = chart_from([*land_polygons, *map(_polygon, keep_out)], fences, waypoints)
    if land and chart.tree["fence"][len(chart.tree) // 2 :].all():
        raise InputError(f"{land}: has no land near the route. Check that positions are longitude, then latitude.")
    return chart._replace(bounds_the_water=bool(land or fences))


def _polygon(ring: Ring) -> Any:
    import shapely

    lats_rad, lons_rad = np.array(ring).T
    return shapely.Polygon(np.degrees(np.column_stack([np.unwrap(lons_rad), lats_rad])))


def chart_from(land: Sequence[Any], fences: Sequence[Sequence[Any]], waypoints: Sequence[Fix]) -> Chart:
    """From shapely polygons in longitude and latitude. The boat stays inside every fence, in any of its parts."""
    import shapely

    compile_entries()
    lon_lat = (
        np.degrees([fix[::-1] for fix in waypoints])
        if waypoints
        else shapely.get_coordinates(fences[0] if fences else land)
    )
    lons, lats = np.unwrap(lon_lat[:, 0], period=360.0), lon_lat[:, 1]
    wide_deg = REACH_DEG / max(math.cos(math.radians(np.abs(lats).max())), 0.02)
    window = (lons.min() - wide_deg, lats.min() - REACH_DEG, lons.max() + wide_deg, lats.max() + REACH_DEG)
    origin = Fix(math.radians(lats.min() + lats.max()) / 2.0, math.radians(lons.min() + lons.max()) / 2.0)

    # A fence is one area: where two of its polygons overlap, neither's edge is a boundary.
    inside = shapely.intersection_all([shapely.union_all(_within(window, fence)) for fence in fences])
    land = _within(window, land)
    edges = [_edges(land), _edges(inside)]
    return Chart(origin, _tree(origin, np.concatenate(edges), len(edges[0])), bool(fences), True, land, fences)


def _within(window: tuple[float, float, float, float], polygons: Sequence[Any]) -> Any:
    """Mended, cut to the window, and brought round the globe to it if they lie across the date line."""
    import shapely

    shapes, found = np.array(polygons, object), []
    west, south, east, north = shapely.bounds(shapes).T
    for turn_deg in (-360.0, 0.0, 360.0):
        low, high, shift = window[0] - turn_deg, window[2] - turn_deg, np.array((turn_deg, 0.0))
        near = (east > low) & (west < high) & (north > window[1]) & (south < window[3])
        overhangs = ((west < low) | (east > high) | (south < window[1]) | (north > window[3]))[near]
        kept = shapely.transform(shapes[near], shift.__add__) if turn_deg else shapes[near]
        broken = ~shapely.is_valid(kept)
        kept[broken] = shapely.make_valid(kept[broken], method="structure", keep_collapsed=False)
        kept[overhangs] = shapely.intersection(kept[overhangs], shapely.box(*window))
        found.append(kept)
    return np.concatenate(found)


def _edges(polygons: Any) -> Floats:
    """Rows of longitude and latitude at each end. Outer rings and holes wind opposite ways."""
    import shapely

    parts = shapely.get_parts(shapely.segmentize(shapely.orient_polygons(polygons), LONGEST_EDGE_DEG))
    points, ring = shapely.get_coordinates(shapely.get_rings(parts), return_index=True)
    return np.asarray(np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]])


def _tree(origin: Fix, edges: Floats, land_edges: int) -> Rows[Node]:
    count, order = len(edges), np.argsort(_z_order(edges[:, :2]), kind="stable")
    tree = Node.rows(2 * count)
    for column, name in enumerate(("a_east_m", "a_north_m", "b_east_m", "b_north_m")):
        tree[name][count:] = np.radians(edges[order, column])
    tree["fence"][count:] = order >= land_edges
    _project_and_box(tree, *origin)
    return tree


def _z_order(points: Floats) -> Any:
    """A key that sorts near points near each other."""
    low = points.min(axis=0, initial=math.inf)
    cells = ((points - low) / ((points - low).max(initial=0.0) + 1e-9) * (2**20 - 1)).astype(np.int64)
    return sum(((cells[:, axis] >> bit) & 1) << (2 * bit + axis) for bit in range(20) for axis in range(2))


@entry
def _project_and_box(tree: Rows[Node], lat_rad: float, lon_rad: float) -> None:
    """The edges come in as latitudes and longitudes."""
    count = len(tree) // 2
    for row in range(2 * count - 1, 0, -1):
        node = tree[row]
        if row >= count:
            node.a_north_m, node.a_east_m, _ = offset(lat_rad, lon_rad, node.a_north_m, node.a_east_m)
            node.b_north_m, node.b_east_m, _ = offset(lat_rad, lon_rad, node.b_north_m, node.b_east_m)
        else:
            left, right = tree[2 * row], tree[2 * row + 1]
            norths = (left.a_north_m, left.b_north_m, right.a_north_m, right.b_north_m)
            easts = (left.a_east_m, left.b_east_m, right.a_east_m, right.b_east_m)
            node.a_north_m, node.b_north_m, node.a_east_m, node.b_east_m = (
                min(norths),
                max(norths),
                min(easts),
                max(easts),
            )
