"""Wind and waves. These are plausible sizes of disturbance, not any hull's measured response."""

import math
from random import Random

from searoom.kernel import kernel
from searoom.units import KNOT_MPS
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario

GUST_S = 8.0
LEEWAY = 0.025  # of the wind speed, for a 7 m boat
WEATHER_HELM = 0.12  # of full rudder, at worst, in 10 m/s
WAVE_YAW = 0.35  # of the wave slope
WAVE_DRIFT_PER_S = 0.06  # times the wave height
GRAVITY_MPS2 = 9.81


class Gusts:
    def __init__(self, scenario: Scenario) -> None:
        self._mean_mps, self._sigma_mps = scenario.sea.wind_kn * KNOT_MPS, scenario.sea.gust_kn * KNOT_MPS
        self._gust_mps, self._random = 0.0, Random(f"wind {scenario.seed}")

    def wind_mps(self, dt_s: float) -> float:
        if self._sigma_mps:
            kept = math.exp(-dt_s / GUST_S)
            self._gust_mps = self._random.gauss(kept * self._gust_mps, self._sigma_mps * math.sqrt(1.0 - kept * kept))
        return self._mean_mps + self._gust_mps


@kernel
def weather(plant: Plant, wind_mps: float, dt_s: float) -> float:
    """Update the leeway and the yawing in waves. Returns the wind's turning moment, as a rudder angle."""
    smallness = (7.0 / (plant.length_m + 1e-9)) ** 0.25
    steady_mps = (LEEWAY * wind_mps + WAVE_DRIFT_PER_S * plant.wave_height_m) * smallness
    plant.leeway_mps += (steady_mps - plant.leeway_mps) * dt_s / (plant.surge_t_s + dt_s)

    quartering = math.sin(2.0 * (plant.wind_from_rad - plant.heading_rad))
    wavelength_m = GRAVITY_MPS2 * plant.wave_period_s**2 / math.tau
    slope = math.pi * plant.wave_height_m / wavelength_m * math.exp(-plant.length_m / wavelength_m)
    phase = math.tau * plant.time_s / plant.wave_period_s
    groups = (math.sin(phase) + math.sin(1.21 * phase) + math.sin(0.83 * phase)) / math.sqrt(3.0)
    plant.wave_yaw_rad = WAVE_YAW * slope * (0.3 + 0.7 * abs(quartering)) * groups
    return WEATHER_HELM * plant.max_rudder_rad * (wind_mps / 10.0) ** 2 * quartering
