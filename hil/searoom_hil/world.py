"""The whole simulation behind two byte streams: sensors out, autopilot sentences in."""

import math
from random import Random

from searoom.kernel import compile_entries
from searoom_hil.autopilot import HtcAutopilot
from searoom_hil.geography import Geography
from searoom_hil.instruments import Instruments
from searoom_hil.plant.hulls import plant_for
from searoom_hil.plant.sailing import sail
from searoom_hil.plant.weather import Gusts
from searoom_hil.scenario import Scenario
from searoom_hil.traffic import Fleet
from searoom_hil.transponders import Transponders
from searoom_hil.truth import Truth, TruthLog


class World:
    def __init__(self, scenario: Scenario) -> None:
        compile_entries()
        self.scenario = scenario
        self.now_s = 0.0
        self.arrived = False
        self.plant = plant_for(scenario)
        self.fleet = Fleet(scenario, self.plant)
        self._gusts = Gusts(scenario)
        self.autopilot = HtcAutopilot()
        self._geography, self._random = Geography(scenario.place), Random(scenario.seed)
        self.report_again()
        self._log = TruthLog(self.plant, self.fleet.movers)
        self._arrival_m = max(scenario.arrival_m, 2.0 * scenario.vessel.length_m)
        self._has_left = False
        self.advance(0.0)

    @property
    def over(self) -> bool:
        return self.arrived or self.now_s >= self.scenario.time_limit_s

    def report_again(self) -> None:
        """Make every sensor's report due now."""
        sensors = self.scenario.sensors
        self._instruments = Instruments(sensors, self._geography, self._random)
        self._transponders = Transponders(self.scenario.traffic, sensors, self._geography, self._random)

    def instruments(self) -> bytes:
        return self._instruments.read(self.plant, self.now_s)

    def ais(self) -> bytes:
        return self._transponders.read(self.fleet, self.now_s)

    def advance(self, dt_s: float) -> None:
        sail(self.plant, self.autopilot.rudder_rad, self.autopilot.thrust, self._gusts.wind_mps(dt_s), dt_s)
        self.fleet.advance(self.now_s, dt_s)
        self.now_s += dt_s
        if self._log.note(self.now_s, self.autopilot.rudder_rad):
            at_goal = math.dist((self.plant.north_m, self.plant.east_m), self.scenario.route[-1]) <= self._arrival_m
            self.arrived = self.arrived or (at_goal and self._has_left)  # a round trip starts at its goal
            self._has_left = self._has_left or not at_goal

    def truth(self) -> Truth:
        return self._log.truth(arrived=self.arrived)
