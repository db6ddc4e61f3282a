"""A* through open water, a bounded number of steps at a time.

The graph is a quadtree that is split only where the search goes: large cells at sea, and cells the size of the
boat beside a pier. Water inside the margin costs more the tighter it is, so a narrow channel is used when it pays.
"""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp
from searoom.picture.shore import Berth, Margins, Node, Point, Shore, distance_m, is_open, shore_room
from searoom.records import Record, Rows

SEARCHING, FOUND, NO_WAY = range(3)

PLANNED_ROOM = 1.3  # more than is owed, since a boat cuts its corners
PASSABLE_ROOM = 0.15
TIGHTNESS_PRICE = 1.5
GREED = 1.2  # smoothing wins back more than this loses
SMALL_CELL_PRICE = 0.25  # of the distance between the nearer end and the cell, for each halving of its size
FINE_SHARE = 1.0 / 700.0  # of the distance: a smaller cell is a small one


class Cell(Record):
    north_m: float
    east_m: float
    size_m: float
    room: float
    cost_m: float  # of the best way here so far
    rank_m: float
    children: int  # the row of the first of four; 0 for a leaf
    parent: int  # the cell before this one on that way
    place: int  # in the heap; 0 if not in it
    heap: int  # row i of this column is the cell at place i
    examined: bool
    closed: bool


class Search(Record):
    state: int
    from_north_m: float
    from_east_m: float
    to_north_m: float
    to_east_m: float
    least_size_m: float
    small_m: float
    at_sea_m: float
    cells: int
    queued: int
    last: int
    margins: Margins
    metres: Margins  # margins of one metre, for asking plain distances


START, ROOT = 0, 1


@kernel
def place_of(cell: Cell) -> Point:
    return Point(cell.north_m, cell.east_m)


@kernel
def _new_cell(search: Search, cells: Rows[Cell], north_m: float, east_m: float, size_m: float) -> None:
    cell = cells[search.cells]
    cell.north_m, cell.east_m, cell.size_m, cell.cost_m = north_m, east_m, size_m, math.inf
    cell.children = cell.place = 0
    cell.examined = cell.closed = False
    search.cells += 1


@kernel
def _examine(search: Search, cells: Rows[Cell], cell: Cell, shore: Shore) -> None:
    """Split a cell that the shore comes near, or else note how much room it has."""
    here, in_metres = place_of(cell), Shore(shore.tree, shore.berths, search.metres)
    cell.examined = True
    may_split = cell.size_m > search.least_size_m and search.cells + 4 <= len(cells)
    if may_split and not is_open(in_metres, here, here, 0.8 * cell.size_m):
        cell.children, quarter_m = search.cells, cell.size_m / 4.0
        for north, east in ((-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)):
            _new_cell(search, cells, here.north_m + north * quarter_m, here.east_m + east * quarter_m, 2.0 * quarter_m)
    elif may_split and cell.size_m > search.at_sea_m:
        cell.room = PLANNED_ROOM
    else:
        cell.room = shore_room(shore, here, here, PLANNED_ROOM, 0.0)


@kernel
def _leaf_at(search: Search, cells: Rows[Cell], shore: Shore, north_m: float, east_m: float) -> int:
    """The row of the leaf that holds a point, or START for a point outside the root."""
    row, root = ROOT, cells[ROOT]
    if abs(north_m - root.north_m) > root.size_m / 2.0 or abs(east_m - root.east_m) > root.size_m / 2.0:
        return START
    while True:
        cell = cells[row]
        if not cell.examined:
            _examine(search, cells, cell, shore)
        if cell.children == 0:
            return row
        row = cell.children + 2 * (north_m > cell.north_m) + (east_m > cell.east_m)


@kernel
def _settle(search: Search, cells: Rows[Cell], row: int, place: int) -> None:
    """Put a cell in the heap at `place`, and move it up or down to where it belongs."""
    rank_m = cells[row].rank_m
    while True:
        other = place // 2
        if place == 1 or cells[cells[other].heap].rank_m <= rank_m:
            other = 2 * place
            if other < search.queued and cells[cells[other + 1].heap].rank_m < cells[cells[other].heap].rank_m:
                other += 1
            if other > search.queued or cells[cells[other].heap].rank_m >= rank_m:
                break
        cells[place].heap = cells[other].heap
        cells[cells[place].heap].place, place = place, other
    cells[place].heap, cells[row].place = row, place


@kernel
def _reach(search: Search, cells: Rows[Cell], shore: Shore, from_row: int, row: int) -> None:
    """Try the step from one cell to another."""
    origin, cell = cells[from_row], cells[row]
    if cell.closed or cell.room < PASSABLE_ROOM:
        return
    here, there = place_of(origin), place_of(cell)
    cost_m = origin.cost_m + distance_m(here, there) * (1.0 + TIGHTNESS_PRICE * (PLANNED_ROOM / cell.room - 1.0))
    if cost_m >= cell.cost_m:
        return
    # Two cells that did not need splitting have open water all the way between their centres.
    at_sea = origin.size_m > search.at_sea_m and cell.size_m > search.at_sea_m
    if not at_sea and not is_open(shore, here, there, clamp(0.9 * origin.room, 0.0, PASSABLE_ROOM)):
        return
    to_go_m = distance_m(there, Point(search.to_north_m, search.to_east_m))
    cell.cost_m, cell.parent, cell.rank_m = cost_m, from_row, cost_m + GREED * to_go_m
    # The fringe of small cells along every coast waits, so a long search is not spent on creeks.
    if cell.size_m < search.small_m:
        halvings = math.log2(search.small_m / cell.size_m)
        cell.rank_m += SMALL_CELL_PRICE * halvings * clamp(to_go_m, 0.0, cost_m)
    if cell.place == 0:
        search.queued += 1
        cell.place = search.queued
    _settle(search, cells, row, cell.place)


@kernel
def _reach_neighbours(search: Search, cells: Rows[Cell], shore: Shore, from_row: int) -> None:
    """Walk round just outside a cell, one side and its corner at a time."""
    cell, nudge_m = cells[from_row], search.least_size_m / 8.0
    out_m = cell.size_m / 2.0 + nudge_m
    for north, east in ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)):
        along_m = -out_m
        while along_m < cell.size_m / 2.0:
            north_m, east_m = (
                cell.north_m + north * out_m - east * along_m,
                cell.east_m + east * out_m + north * along_m,
            )
            row = _leaf_at(search, cells, shore, north_m, east_m)
            if row == START:
                along_m = -cell.size_m / 2.0 + nudge_m if along_m == -out_m else math.inf
                continue
            _reach(search, cells, shore, from_row, row)
            other = cells[row]
            along_m = north * (other.east_m - cell.east_m) - east * (other.north_m - cell.north_m)
            along_m += other.size_m / 2.0 + nudge_m


@entry
def begin_search(search: Search, cells: Rows[Cell], tree: Rows[Node], berths: Rows[Berth], reach_m: float) -> None:
    """Between the search's two points, going no farther than `reach_m` from them."""
    shore, margins = Shore(tree, berths, search.margins), search.margins
    start, goal = Point(search.from_north_m, search.from_east_m), Point(search.to_north_m, search.to_east_m)
    search.state, search.cells, search.queued = SEARCHING, 0, 0
    search.small_m = FINE_SHARE * distance_m(start, goal)
    search.least_size_m = (margins.moored_m if len(berths) else margins.land_m) / 3.0
    search.at_sea_m = math.inf if len(berths) else PLANNED_ROOM * margins.land_m / 0.8
    search.metres.own_radius_m, search.metres.heeds_fence = margins.own_radius_m, margins.heeds_fence
    search.metres.land_m = search.metres.fence_m = search.metres.moored_m = 1.0
    _new_cell(search, cells, start.north_m, start.east_m, 0.0)
    middle_north_m, middle_east_m = (start.north_m + goal.north_m) / 2.0, (start.east_m + goal.east_m) / 2.0
    _new_cell(search, cells, middle_north_m, middle_east_m, distance_m(start, goal) + 2.0 * reach_m)
    origin = cells[START]
    origin.cost_m, origin.closed, origin.room = 0.0, True, shore_room(shore, start, start, PLANNED_ROOM, 0.0)
    # A boat in a berth may be some cells from the first with room enough.
    for ring in range(5):
        for turn in range(8):
            away_m, bearing_rad = ring * search.least_size_m, turn * math.pi / 4.0
            north_m, east_m = (
                start.north_m + away_m * math.cos(bearing_rad),
                start.east_m + away_m * math.sin(bearing_rad),
            )
            _reach(search, cells, shore, START, _leaf_at(search, cells, shore, north_m, east_m))


@entry
def continue_search(search: Search, cells: Rows[Cell], tree: Rows[Node], berths: Rows[Berth], steps: int) -> int:
    shore, goal = Shore(tree, berths, search.margins), Point(search.to_north_m, search.to_east_m)
    for _ in range(steps):
        if search.queued == 0 or search.cells + 4 > len(cells):
            search.state = NO_WAY
            break
        row, moved = cells[1].heap, cells[search.queued].heap
        search.queued -= 1
        if search.queued > 0:
            _settle(search, cells, moved, 1)
        cell = cells[row]
        cell.closed = True
        beside_goal = distance_m(place_of(cell), goal) < 1.5 * cell.size_m + search.least_size_m
        if beside_goal and is_open(shore, place_of(cell), goal, PASSABLE_ROOM):
            search.state, search.last = FOUND, row
            break
        _reach_neighbours(search, cells, shore, row)
    return search.state
