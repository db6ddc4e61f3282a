"""Steps the plant, whichever model it has."""

import math

from searoom.kernel import kernel
from searoom.picture.globe import clamp, rotate
from searoom_hil.plant.mmg import mmg_rates
from searoom_hil.plant.response import response_rates
from searoom_hil.plant.rigid_body import rigid_body_rates
from searoom_hil.plant.state import MMG, RESPONSE, RIGID_BODY, Plant
from searoom_hil.plant.weather import weather

STEP_S = 0.025


@kernel
def _step_s(plant: Plant) -> float:
    """A sluggish hull needs fewer."""
    return clamp(plant.nomoto_t_s / 20.0, STEP_S, 4.0 * STEP_S) if plant.kind == RESPONSE else STEP_S


@kernel
def _step(plant: Plant, wind_helm_rad: float, drift: complex, dt_s: float) -> None:
    wanted_rad = clamp(plant.ordered_rudder_rad, -plant.max_rudder_rad, plant.max_rudder_rad)
    travel_rad = plant.rudder_rate_radps * dt_s
    plant.rudder_rad += clamp(wanted_rad - plant.rudder_rad, -travel_rad, travel_rad)
    rudder_rad = plant.rudder_rad + wind_helm_rad
    if plant.kind == MMG:
        surging, swaying, yawing = mmg_rates(plant, rudder_rad)
    elif plant.kind == RIGID_BODY:
        surging, swaying, yawing = rigid_body_rates(plant, rudder_rad)
    else:
        surging, swaying, yawing = response_rates(plant, rudder_rad, dt_s)
    plant.surge_mps += surging * dt_s
    plant.sway_mps += swaying * dt_s
    plant.yaw_rate_radps += yawing * dt_s

    plant.heading_rad += plant.yaw_rate_radps * dt_s
    cos, sin = math.cos(plant.heading_rad), math.sin(plant.heading_rad)
    plant.north_mps = plant.surge_mps * cos - plant.sway_mps * sin + drift.real
    plant.east_mps = plant.surge_mps * sin + plant.sway_mps * cos + drift.imag
    plant.north_m += plant.north_mps * dt_s
    plant.east_m += plant.east_mps * dt_s


@kernel
def sail(plant: Plant, rudder_rad: float, thrust: float, dt_s: float) -> None:
    """Run under a command. NaN leaves the last one in force."""
    if not math.isnan(rudder_rad):
        plant.ordered_rudder_rad = rudder_rad
    if not math.isnan(thrust):
        plant.thrust = clamp(thrust, -1.0, 1.0)
    plant.time_s += dt_s
    wind_helm_rad, steps = weather(plant, dt_s), int(dt_s / _step_s(plant)) + 1
    leeway = complex(*rotate(-plant.leeway_mps, 0.0, plant.wind_from_rad))
    for _ in range(steps):
        _step(plant, wind_helm_rad, complex(plant.current_north_mps, plant.current_east_mps) + leeway, dt_s / steps)
