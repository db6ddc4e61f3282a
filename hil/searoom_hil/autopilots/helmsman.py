"""An autopilot's own loops, tuned to the configured hull. They share nothing with the runtime's control law."""

import math

from searoom.config.boat import Vessel
from searoom.units import KNOT_MPS
from searoom_hil.plant.state import Plant

RATE_GAIN = 1.5


class Helmsman:
    """Heading error asks for a rate of turn, and the rudder follows that, as in ArduPilot."""

    def __init__(self, vessel: Vessel, plant: Plant, most_radps: float) -> None:
        self._vessel, self._plant, self._most_radps = vessel, plant, most_radps
        self._most_rad = math.radians(vessel.max_rudder_deg)
        swing_s = vessel.max_rudder_deg / vessel.rudder_rate_deg_s
        self._lag_s = 0.7 + 2.0 * vessel.nomoto_t_s / (1.0 + RATE_GAIN) + swing_s / 2.0
        self._trim_rad = self._trim = 0.0

    def rudder_rad(self, error_rad: float, dt_s: float) -> float:
        error_rad, gain = math.remainder(error_rad, math.tau), self._vessel.nomoto_k_per_s
        most_radps = min(self._most_radps, gain * self._most_rad)
        wanted_radps = max(-most_radps, min(error_rad / self._lag_s, most_radps))
        if abs(error_rad) < 0.2:
            self._trim_rad += wanted_radps / gain * dt_s / (8.0 * self._lag_s)
            self._trim_rad = max(-self._most_rad / 2.0, min(self._trim_rad, self._most_rad / 2.0))
        rudder_rad = (wanted_radps + RATE_GAIN * (wanted_radps - self._plant.yaw_rate_radps)) / gain + self._trim_rad
        return float(max(-self._most_rad, min(rudder_rad, self._most_rad)))

    def thrust(self, wanted_mps: float, dt_s: float) -> float:
        """For a speed ahead, over the ground."""
        plant, top_mps = self._plant, self._vessel.max_speed_kn * KNOT_MPS
        ahead_mps = plant.north_mps * math.cos(plant.heading_rad) + plant.east_mps * math.sin(plant.heading_rad)
        error = float(wanted_mps - ahead_mps) / top_mps
        self._trim = max(-0.4, min(self._trim + error * dt_s / (2.0 + 2.0 * self._vessel.surge_t_s), 0.4))
        return max(0.0, min(wanted_mps / top_mps + error + self._trim, 1.0))
