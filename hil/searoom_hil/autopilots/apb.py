"""After pypilot: it steers APB's heading, plus a turn for the cross-track error, and never touches the throttle."""

import cmath
import math
from contextlib import suppress

from searoom_hil.autopilots.base import NmeaAutopilot
from searoom_hil.autopilots.helmsman import Helmsman
from searoom_hil.faults import Faults
from searoom_hil.instruments import Instruments
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario

SOONEST_S = 0.5
DEG_PER_NM, MOST_NM = 300.0, 0.15
UNASKED_RAD = math.radians(10.0)  # some others want a button pressed for a larger turn


class ApbAutopilot(NmeaAutopilot):
    """When APB stops it falls back to its compass, which comes to holding the last heading."""

    def __init__(self, scenario: Scenario, plant: Plant, gear: Instruments, faults: Faults) -> None:
        super().__init__(scenario, plant, gear, faults)
        self._helmsman = Helmsman(scenario.vessel, plant, math.inf)
        self._heading_rad, self._taken_s = float(plant.heading_rad), -math.inf
        # The person aboard sets it once, to make cruise speed over the ground on the course that the boat starts on.
        wanted = cmath.rect(plant.cruise_mps, plant.heading_rad)
        water_mps = abs(wanted - complex(plant.current_north_mps, plant.current_east_mps))
        self.thrust = min(water_mps / float(plant.top_mps), 1.0)

    def obey(self, data: bytes) -> None:
        for kind, fields in self.sentences(data):
            with suppress(ValueError, IndexError):
                if kind == "APB" and fields[13] != "M" and self.now_s - self._taken_s >= SOONEST_S:
                    off_nm = min(float(fields[2]), MOST_NM) * (-1.0 if fields[3] == "L" else 1.0)
                    self._take(math.radians(float(fields[12]) + DEG_PER_NM * off_nm))

    def run(self, now_s: float) -> bytes:
        error_rad = self._heading_rad - float(self.plant.heading_rad - self.gear.twist_rad)
        self.rudder_rad = self._helmsman.rudder_rad(error_rad, now_s - self.now_s)
        return super().run(now_s)

    def _take(self, heading_rad: float) -> None:
        self._taken_s, self.commands = self.now_s, self.commands + 1
        is_large = abs(math.remainder(heading_rad - self._heading_rad, math.tau)) > UNASKED_RAD
        if not (is_large and "ignores_turns" in self.faults.active):
            self._heading_rad = heading_rad
