"""The hull, the chart and the passage, kept within what the autopilot allows."""

import math

from msgspec.structs import replace

from searoom.bridge import Bridge
from searoom.config.boat import Config, Vessel
from searoom.errors import InputError
from searoom.helm.navigator import Navigator
from searoom.links.contract import Bounds, Link
from searoom.motion.hull import hull_from
from searoom.picture.voyage import Voyage
from searoom.rules.limits import limits_from, margins_from
from searoom.units import KNOT_MPS
from searoom.wire.reports import Fix


def vessel_within(vessel: Vessel, bounds: Bounds) -> Vessel:
    top_kn = min(vessel.max_speed_kn, bounds.top_mps / KNOT_MPS)
    cruise_kn = min(vessel.cruise_speed_kn, top_kn)
    gain = vessel.nomoto_k_per_s * (cruise_kn / vessel.cruise_speed_kn)
    # The hull's model turns faster at speed, and the autopilot's limits do not grow with it.
    turn_radps = min(bounds.turn_radps, bounds.sideways_mps2 / (top_kn * KNOT_MPS)) / min(top_kn / cruise_kn, 2.0)
    rudder_deg = min(vessel.max_rudder_deg, math.degrees(turn_radps) / gain)
    return replace(
        vessel, max_speed_kn=top_kn, cruise_speed_kn=cruise_kn, nomoto_k_per_s=gain, max_rudder_deg=rudder_deg
    )


class Fitting:
    def __init__(self, config: Config, voyage: Voyage, bridge: Bridge, link: Link) -> None:
        self._config, self._voyage, self._bridge, self._link = config, voyage, bridge, link
        self._bounds = self._fenced_for = link.bounds
        self.flaw: str | None = None
        self.chart = voyage.chart
        self._fit_the_hull()
        try:
            self.navigator = self._navigator(voyage)
        except InputError as error:
            raise InputError(f"{config.mission.route or 'route'}: {error}") from None
        recovery = config.mission.recovery
        self.recovery = recovery and Fix(*map(math.radians, recovery))
        if self.recovery and (objection := self.chart.objection(self.recovery)):
            raise InputError(f"mission.recovery: it is {objection}. Give a latitude and a longitude on the water.")

    def refit(self, *, is_steering: bool) -> bool:
        """True if there is a new chart. Planning may take a second, so it waits until the boat is not steered."""
        bounds, was = self._link.bounds, self._fenced_for
        if bounds is not self._bounds:
            self._bounds = bounds
            self._fit_the_hull()
        if is_steering or bounds is was:
            return False
        self._fenced_for = bounds
        if (list(bounds.keep_in), list(bounds.keep_out)) == (list(was.keep_in), list(was.keep_out)):
            return False
        marks, chart = self._voyage
        self.chart, self.flaw = chart.fenced_by(bounds.keep_in, bounds.keep_out, [mark.fix for mark in marks]), None
        try:
            self.navigator = self._navigator(Voyage(marks, self.chart))
        except InputError as error:
            self.navigator, self.flaw = self._navigator(Voyage((), self.chart)), str(error)
        return True

    def _navigator(self, voyage: Voyage) -> Navigator:
        bridge = self._bridge
        return Navigator(*voyage, bridge.hull, bridge.limits, bridge.margins, bridge.legs)

    def _fit_the_hull(self) -> None:
        bridge, config = self._bridge, replace(self._config, vessel=vessel_within(self._config.vessel, self._bounds))
        restricted, keeps_way = bridge.limits.restricted, bridge.limits.keeps_way
        bridge.hull = hull_from(config.vessel)
        bridge.limits = limits_from(config, bridge.hull)
        bridge.limits.restricted, bridge.limits.keeps_way = restricted, keeps_way or not self._link.can_stop
        bridge.hull.set_mps = 0.0 if self._link.can_stop else bridge.hull.cruise_mps
        bridge.margins.fence_m = margins_from(config, bridge.hull).fence_m + self._bounds.fence_margin_m
