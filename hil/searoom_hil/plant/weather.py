"""Wind and waves. These are plausible sizes of disturbance, not any hull's measured response."""

import math

from searoom.kernel import kernel
from searoom_hil.dice import wander
from searoom_hil.plant.state import Plant

GUST_S = 8.0
LEEWAY = 0.025  # of the wind speed, for a 7 m boat
WEATHER_HELM = 0.12  # of full rudder, at worst, in 10 m/s
WAVE_YAW = 0.35  # of the wave slope
WAVE_DRIFT_PER_S = 0.06  # times the wave height
GRAVITY_MPS2 = 9.81


@kernel
def weather(plant: Plant, dt_s: float) -> float:
    """Update the gust, the leeway and the yawing in waves. Returns the wind's turning moment, as a rudder angle."""
    plant.gust_mps = wander(plant.dice, complex(plant.gust_mps), plant.gust_sigma_mps, dt_s / GUST_S).real
    wind_mps = plant.wind_mps + plant.gust_mps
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
