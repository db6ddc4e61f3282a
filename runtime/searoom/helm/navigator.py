"""Keeps the way ahead open: plans to the route's start, and again when the shore or a moored boat is in the way."""

import math
from collections.abc import Sequence

from searoom.helm.guidance import ARRIVAL_M, arrival_m
from searoom.helm.leading import Step
from searoom.helm.passage import CLEAR_ROOM, DETOUR_REACH_M, plan_passage
from searoom.helm.pathfinder import NO_BERTHS, Pathfinder
from searoom.motion.hull import Hull
from searoom.picture.chart import Chart
from searoom.picture.globe import apart_m
from searoom.picture.route import Legs, Mark, Route, left_to_sail_m
from searoom.picture.shore import Berth, Margins, Point
from searoom.records import Rows, freeze
from searoom.rules.limits import Limits
from searoom.wire.reports import Fix

STEPS_PER_TICK = 250
REJOIN_LOOKS = 1.7  # a detour rejoins the route this many look-ahead distances on
ROOMY_GOAL = 0.5
SLOWEST = 0.4  # of cruise speed, on the way back to a station
REST_SHARE = 0.25  # of the hold time, between searches


class Navigator:
    def __init__(
        self, waypoints: Sequence[Mark], chart: Chart, hull: Hull, limits: Limits, margins: Margins, legs: Legs
    ) -> None:
        self._chart, self._limits, self._margins, self._legs = chart, limits, margins, legs
        self._finder = Pathfinder(chart.tree, margins, hull.turn_radius_m)
        self.route = self.passage = Route(plan_passage(waypoints, chart, self._finder, hull, margins))
        self._hull, self._had_arrived = hull, False
        self.no_way = False
        self._under_way = False  # past the first waypoint
        self.rest_until_s = -math.inf
        # While a search runs: where it began, the marks that will then be left beyond it, and its goal.
        self._search: tuple[Fix, int, Mark] | None = None

    @property
    def has_arrived(self) -> bool:
        """At the end of the passage, wherever the boat has gone since."""
        return self._had_arrived or (self.route is self.passage and bool(self._legs.arrived))

    def resume(self) -> None:
        """Back to the passage: afresh, unless the boat is part of the way along it."""
        afresh = not self._under_way or self.has_arrived
        self._follow(self.passage)
        if afresh:
            self.passage.joined = self._under_way = self._had_arrived = False

    def make_for(self, goal: Fix, speed_mps: float = math.nan) -> None:
        """Leave the passage where it is, for one place."""
        self._follow(Route([Mark(goal, 1, 1.0, speed_mps)]))

    def keep_station(self) -> None:
        """Once it has drifted off, go back, at a speed from which it will not coast out again on the other side."""
        legs, hull = self._legs, self._hull
        if legs.arrived and math.hypot(legs.to_go_m, legs.cross_track_m) > (radius_m := arrival_m(hull)):
            speed_mps = min(max(radius_m / hull.surge_t_s / 2.0, SLOWEST * hull.cruise_mps), hull.cruise_mps)
            self.make_for(self.route.mark(1).fix, speed_mps)

    def start_m(self, position: Fix) -> float:
        """How far off the passage begins, unless the boat is on it."""
        plan = self.passage.plan
        if not plan or (self._under_way and not self.has_arrived) or self.passage.is_near(position, self._corridor_m):
            return 0.0
        return apart_m(*position, *plan[0].fix)

    def left_m(self) -> float:
        return left_to_sail_m(self._legs, 0.0, 0.0) if self._legs.ends_route else math.inf

    @property
    def _corridor_m(self) -> float:
        return max(ARRIVAL_M, self._limits.passing_m)

    def join(self, position: Fix) -> None:
        on_leg, self._legs.waiting = self.route.join(position, self._corridor_m), False
        if self.route is self.passage:
            self._under_way = on_leg
        if not on_leg:
            self._search_to_start(position)

    def _follow(self, route: Route) -> None:
        self._had_arrived, self.route, self._search, self.no_way = self.has_arrived, route, None, False
        self._legs.arrived = self._legs.waiting = False
        self._legs.replanned, self._legs.integral_m = True, 0.0

    def pass_mark(self) -> None:
        self._under_way = self._under_way or (self.route is self.passage and self.route.mark(1).number > 0)
        self.route.pass_mark()
        self._legs.integral_m = 0.0

    @property
    def searching(self) -> bool:
        return self._search is not None

    @property
    def busy(self) -> bool:
        return self.searching or self.no_way

    def tend(self, position: Fix, berths: Rows[Berth], now_s: float, *, obstructed: bool) -> None:
        """A bounded amount of work, once a tick."""
        if self._search is not None:
            if (steps := self._finder.advance(STEPS_PER_TICK)) is not None:
                self._adopt(steps)
                self.rest_until_s = now_s + REST_SHARE * self._limits.hold_s
        elif now_s >= self.rest_until_s:
            if self._legs.waiting:
                self._search_to_start(position)
            elif obstructed:
                self._search_ahead(position, Berth.thaw(freeze(berths)))
            else:
                self.no_way = False

    def _search_to_start(self, position: Fix) -> None:
        start, goal = self._chart.point(position), self._chart.point(self.route.mark(1).fix)
        self._legs.waiting = self._finder.room(start, goal) < CLEAR_ROOM
        if self._legs.waiting:
            self._search = (position, self.route.marks_left - 1, self.route.mark(1))
            self._finder.begin(start, goal, DETOUR_REACH_M, NO_BERTHS)

    def _search_ahead(self, position: Fix, berths: Rows[Berth]) -> None:
        index, point = self._rejoining_place()
        mark, margins = self.route.mark(index), self._margins
        at_mark = point == self._chart.point(mark.fix)
        within_m = ARRIVAL_M / 2.0 if at_mark and index == self.route.marks_left else 2.0 * margins.moored_m + ARRIVAL_M
        goal, room = self._finder.stand_off(point, within_m, berths)
        if room < ROOMY_GOAL and len(berths):  # a vessel lies just there: go as near as it allows
            goal, room = self._finder.stand_off(point, within_m + 2.0 * berths["radius_m"].max(), berths)
        rejoin = Mark(self._chart.fix(goal), mark.number if at_mark else 0, 1.0, mark.speed_mps)
        self._search = (position, self.route.marks_left - index + (not at_mark), rejoin)
        self._finder.begin(self._chart.point(position), goal, 4.0 * self._limits.look_m, berths)

    def _rejoining_place(self) -> tuple[int, Point]:
        """A point some way along the route, and the mark that ends its leg. It skips none of the skipper's."""
        left_m = REJOIN_LOOKS * self._limits.look_m
        start = complex(*self._chart.point(self.route.mark(0).fix))
        for index in range(1, self.route.marks_left + 1):
            end = complex(*self._chart.point(self.route.mark(index).fix))
            left_m -= max(self._legs.to_go_m, 0.0) if index == 1 else abs(end - start)
            if left_m < -self._limits.look_m / 2.0 and end != start:
                end += max(left_m / abs(end - start), -1.0) * (end - start)
            if left_m <= 0.0 or self.route.mark(index).number:
                break
            start = end
        return index, Point(end.real, end.imag)

    def _adopt(self, steps: list[Step]) -> None:
        assert self._search is not None
        (start, beyond, goal), self._search = self._search, None
        self.no_way = not steps
        dropped = self.route.marks_left + 1 - beyond
        if steps and dropped > (1 if goal.number else 0):  # or the boat has passed the goal meanwhile
            corners = [Mark(self._chart.fix(step.to), 0, step.room, goal.speed_mps) for step in steps[:-1]]
            self.route.divert(dropped, [Mark(start, 0, 1.0), *corners, goal._replace(room=steps[-1].room)])
            self._legs.waiting, self._legs.replanned, self._legs.integral_m = False, True, 0.0
