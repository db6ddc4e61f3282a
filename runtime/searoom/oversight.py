"""Gathers the boat's health for the supervisor, and carries out what the supervisor decides."""

import math
from itertools import starmap

from searoom.bridge import Bridge
from searoom.config.boat import Config
from searoom.conning import Conning
from searoom.fitting import Fitting
from searoom.links.contract import Link
from searoom.lookout import Lookout
from searoom.picture.chart import OUTSIDE_FENCE
from searoom.picture.sources import FRESH_S
from searoom.supervisor import alarms
from searoom.supervisor.checks import Plan, boat_refusals, task_refusals
from searoom.supervisor.health import Gauge, Health, Timekeeping
from searoom.supervisor.modes import Supervisor
from searoom.supervisor.table import State, Task
from searoom.units import HOUR_S, KNOT_MPS

NEAREST_LIMIT_M = 5000.0  # of the default for a first waypoint, which is an hour's run
ROUTE_ENDING_S = 300.0


class Oversight:
    def __init__(
        self, config: Config, bridge: Bridge, link: Link, lookout: Lookout, fitting: Fitting, conning: Conning
    ) -> None:
        self._config, self._bridge, self._link = config, bridge, link
        self._lookout, self._fitting, self._conning = lookout, fitting, conning
        self.supervisor, self.gauge, self.timekeeping = Supervisor(), Gauge(config.battery), Timekeeping()
        self._legs, self._limits, self._health = bridge.legs, bridge.limits, Health()
        self._state: State = "shadow"
        self._is_steering, self._has_compass = False, True
        self._located_at_s, self._gained_at_s, self._farthest_m = -math.inf, math.inf, 0.0
        self._whereabouts: str | None = None

    def ask(self, task: Task) -> None:
        if self.supervisor.mode != "auto":
            if self.supervisor.wanted is None:
                self._link.prepare()
        elif task == "route" and self._fitting.navigator.has_arrived:
            return  # a word that comes just as the boat arrives must not send it round again
        self.supervisor.ask(task)

    def update(self, now_s: float) -> bool:
        """True if the helm has just come to Searoom."""
        health = self._health = self._examine(now_s)
        if self._has_compass != (has_compass := health.compass_age_s <= FRESH_S or not self._is_steering):
            self._has_compass, self._limits.keeps_way = has_compass, not (has_compass and self._link.can_stop)
        self.supervisor.update(now_s, health.events(self._link, now_s), lambda task: self._refusals(task, now_s))
        if self.supervisor.state == self._state:
            return False
        self._state, was_steering = self.supervisor.state, self._is_steering
        self._bridge.steering = self._is_steering = self.supervisor.mode == "auto"
        if self._is_steering != was_steering:
            self._lookout.note_helm(is_steering=self._is_steering)
            self._conning.start_afresh()
        if self._is_steering:
            self._set_out(has_arrived=health.has_arrived)
        return self._is_steering and not was_steering

    def alarms(self, now_s: float) -> tuple[str, ...]:
        supervisor, navigator = self.supervisor, self._fitting.navigator
        raised = (
            *alarms.helm_alarms(supervisor, self._link, now_s),
            *alarms.health_alarms(self._health, is_watching=supervisor.mode == "shadow"),
            *starmap(alarms.sources_disagree, self._lookout.instruments.disputes(now_s)),
        )
        if self._conning.off_track:
            raised += (alarms.OFF_TRACK,)
        if navigator.no_way:
            raised += (alarms.NO_WAY,)
        if self.timekeeping.was_late(now_s):
            raised += (alarms.LOOP_OVERRUN,)
        if not self._link.can_stop and self._is_steering and navigator.left_m() < ROUTE_ENDING_S * self._legs.speed_mps:
            raised += (alarms.ROUTE_ENDING,)
        return raised

    def relocate(self) -> None:
        """The chart has changed."""
        self._located_at_s, self._whereabouts = -math.inf, None

    def _examine(self, now_s: float) -> Health:
        lookout, chart = self._lookout, self._fitting.chart
        if lookout.instruments.fix.at_s > self._located_at_s and len(chart.tree):
            self._located_at_s, self._whereabouts = lookout.instruments.fix.at_s, chart.objection(lookout.position())
            # From outside the fence, the way back in is across it.
            self._bridge.margins.heeds_fence = self._whereabouts != OUTSIDE_FENCE
        return Health(
            *lookout.senses(now_s),
            self._whereabouts,
            self._is_astray(now_s),
            self._conning.is_ignored,
            lookout.hearing.deaf_s(now_s),
            self.gauge.is_low,
            self.timekeeping.debt_s(now_s),
            self._is_steering and bool(self._legs.arrived),
        )

    def _is_astray(self, now_s: float) -> bool:
        """Outside the fence for a whole horizon, in which it has not come a passing distance nearer its route."""
        if self._whereabouts != OUTSIDE_FENCE:
            self._gained_at_s, self._farthest_m = now_s, 0.0
            return False
        off_m = abs(float(self._legs.cross_track_m))
        if off_m < self._farthest_m - self._limits.passing_m:
            self._gained_at_s, self._farthest_m = now_s, off_m
        self._farthest_m = max(self._farthest_m, off_m)
        return bool(now_s - self._gained_at_s > self._limits.horizon_s)

    def _refusals(self, task: Task, now_s: float) -> tuple[str, ...]:
        config, fitting, health, lookout = self._config, self._fitting, self._health, self._lookout
        hours_run_m = HOUR_S * config.vessel.cruise_speed_kn * KNOT_MPS
        plan = Plan(
            bool(fitting.navigator.passage.plan or fitting.flaw),
            config.mission.open_water or fitting.chart.bounds_the_water,
            fitting.flaw,
            fitting.navigator.start_m(lookout.position()) if lookout.is_placed(now_s) else 0.0,
            config.mission.first_waypoint_within_m or max(hours_run_m, NEAREST_LIMIT_M),
        )
        refusals = tuple(task_refusals(task, plan, health))
        if self.supervisor.mode == "auto":
            return refusals
        refusals = (*boat_refusals(health, lookout.instruments, now_s), *refusals, *self._link.refusals(now_s))
        awaited = None if refusals else self._link.claim(now_s)
        return (awaited,) if awaited else refusals

    def _set_out(self, *, has_arrived: bool) -> None:
        fitting, here = self._fitting, self._lookout.position()
        navigator, fitting.recovery = fitting.navigator, fitting.recovery or here
        if self._state == "route":
            navigator.resume()
        elif self._state == "return":
            navigator.make_for(fitting.recovery)
        elif not has_arrived:
            navigator.make_for(here)
        self._bridge.has_route = True
