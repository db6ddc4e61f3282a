"""A way through the water between two points of the chart."""

import math

from searoom.helm.leading import Step, with_leading_lines
from searoom.helm.search import FOUND, NO_WAY, PASSABLE_ROOM, SEARCHING, Cell, Search, begin_search, continue_search
from searoom.helm.smoothing import Corner, leg_room, smooth, stand_off
from searoom.picture.shore import Berth, Margins, Node, Point
from searoom.records import Rows

MAX_CELLS = 2_000_000  # untouched pages cost no memory
MAX_CORNERS = 50_000
WORTH_GOING_ROUND = 1.5
NO_BERTHS = Berth.rows(0)


class Pathfinder:
    def __init__(self, tree: Rows[Node], margins: Margins, turn_radius_m: float) -> None:
        self._turn_radius_m = turn_radius_m
        self._tree, self._margins, self._berths = tree, margins, NO_BERTHS
        self._search = Search.new(state=NO_WAY)
        self._cells, self._corners = Cell.rows(MAX_CELLS), Corner.rows(MAX_CORNERS)

    def room(self, start: Point, goal: Point) -> float:
        """On the straight line, up to 1, for land and the fence alone."""
        return leg_room(self._tree, NO_BERTHS, self._margins, *start, *goal)

    def stand_off(self, point: Point, within_m: float, berths: Rows[Berth] = NO_BERTHS) -> Step:
        north_m, east_m, room = stand_off(self._tree, berths, self._margins, *point, within_m)
        return Step(Point(north_m, east_m), room)

    def begin(self, start: Point, goal: Point, least_reach_m: float, berths: Rows[Berth] = NO_BERTHS) -> None:
        search, self._berths = self._search, berths
        search.from_north_m, search.from_east_m = start
        search.to_north_m, search.to_east_m = goal
        search.margins = self._margins
        begin_search(search, self._cells, self._tree, berths, max(least_reach_m, math.dist(start, goal)))

    def _room_among_berths(self, start: Point, goal: Point) -> float:
        return leg_room(self._tree, self._berths, self._margins, *start, *goal)

    def _or_straight(self, start: Point, steps: list[Step]) -> list[Step]:
        """Squeezing straight through beats a long way round, which may need a turn there is no room for."""
        goal = Point(self._search.to_north_m, self._search.to_east_m)
        points = [start, *(step.to for step in steps)]
        too_far = not steps or sum(map(math.dist, points, points[1:])) > WORTH_GOING_ROUND * math.dist(start, goal)
        room = self._room_among_berths(start, goal)
        return [Step(goal, room)] if too_far and room >= PASSABLE_ROOM else steps

    def advance(self, steps: int) -> list[Step] | None:
        """None while the search goes on. Then the legs after the start, or none at all if there is no way."""
        state = continue_search(self._search, self._cells, self._tree, self._berths, steps)
        if state == SEARCHING:
            return None
        count = smooth(self._search, self._cells, self._tree, self._berths, self._corners) if state == FOUND else 0
        corners = self._corners[:count].tolist()[1:]
        start = Point(self._search.from_north_m, self._search.from_east_m)
        way = self._or_straight(start, [Step(Point(north_m, east_m), room) for north_m, east_m, room in corners])
        return with_leading_lines(start, way, self._turn_radius_m, self._room_among_berths)
