"""The helm box's own logic, with servos on its pulses. An Otter gets twin thrusters."""

import math

from searoom_firmware.box import CENTRE_US, THROW_US, Box
from searoom_firmware.frames import AUTO
from searoom_firmware.settings import settings_from
from searoom_hil.autopilots.base import Autopilot
from searoom_hil.faults import Faults
from searoom_hil.instruments import Instruments
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario

STATUS_S = 0.1
TWIN_MIX = 0.5


class HelmBoxAutopilot(Autopilot):
    def __init__(self, scenario: Scenario, plant: Plant, gear: Instruments, faults: Faults) -> None:
        super().__init__(scenario, plant, gear, faults)
        self._settings = settings_from({"twin_mix": TWIN_MIX if plant.body.screw_arm_m else 0.0})
        self.box, self._reported_s = Box(self._settings), -math.inf

    def obey(self, data: bytes) -> None:
        self.box.hear(data)
        self.commands += self.box.state == AUTO and bool(data)

    def run(self, now_s: float) -> bytes:
        dt_ms, self.now_s, active = round(1000 * now_s) - round(1000 * self.now_s), now_s, self.faults.active
        switch_us = CENTRE_US + (THROW_US if "takeover" in active else -THROW_US)
        self.box.tick(dt_ms, "kill" in active, (CENTRE_US, CENTRE_US, switch_us))
        a, b = (
            (width_us - self._settings[f"{output}_neutral_us"]) / self._settings[f"{output}_span_us"]
            for output, width_us in zip("ab", self.box.outputs.pulses_us(), strict=True)
        )
        steering, self.thrust = ((a - b) / (2.0 * TWIN_MIX), (a + b) / 2.0) if self._settings["twin_mix"] else (a, b)
        self.rudder_rad = steering * float(self.plant.max_rudder_rad)
        if now_s - self._reported_s < STATUS_S - 1e-6:
            return b""
        self._reported_s = now_s
        return self.box.status(round(1000 * self.battery_v))
