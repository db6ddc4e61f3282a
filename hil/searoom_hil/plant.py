"""The true boat: surge, sway and yaw.

It is richer than the runtime's model on purpose: drag is not linear, turns cost speed and slide outwards,
the propeller washes the rudder, hard turns saturate, and the hull pulls to one side.
"""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp
from searoom.records import Record
from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario

STEP_S = 0.02
TURN_SPEED_LOSS = 0.3  # of the speed, in the hardest turn
PIVOT_AHEAD = 0.3  # of the length
PROPELLER_WASH = 0.2  # the share of the flow over the rudder that follows the thrust
YAW_SATURATION = 0.15  # Norrbin's cubic term, at the full rate of turn
RUDDER_OFFSET = 0.02  # of full rudder


class Plant(Record):
    north_m: float
    east_m: float
    heading_rad: float
    surge_mps: float
    sway_mps: float
    yaw_rate_radps: float
    rudder_rad: float
    north_mps: float
    east_mps: float
    ordered_rudder_rad: float
    thrust: float
    current_north_mps: float
    current_east_mps: float
    length_m: float
    top_mps: float
    cruise_mps: float
    max_rudder_rad: float
    rudder_rate_radps: float
    nomoto_k_per_s: float
    nomoto_t_s: float
    surge_t_s: float


def plant_for(scenario: Scenario) -> Plant:
    vessel, error, start, sea = scenario.vessel, scenario.hull_error, scenario.start, scenario.sea
    return Plant.new(
        north_m=start.north_m,
        east_m=start.east_m,
        heading_rad=math.radians(start.heading_deg),
        surge_mps=start.speed_kn * KNOT_MPS,
        thrust=min(1.0, start.speed_kn / (vessel.max_speed_kn * error.speed)),
        current_north_mps=sea.drift_kn * KNOT_MPS * math.cos(math.radians(sea.set_deg)),
        current_east_mps=sea.drift_kn * KNOT_MPS * math.sin(math.radians(sea.set_deg)),
        length_m=vessel.length_m,
        top_mps=vessel.max_speed_kn * KNOT_MPS * error.speed,
        cruise_mps=vessel.cruise_speed_kn * KNOT_MPS,
        max_rudder_rad=math.radians(vessel.max_rudder_deg),
        rudder_rate_radps=math.radians(vessel.rudder_rate_deg_s) * error.rudder_rate,
        nomoto_k_per_s=vessel.nomoto_k_per_s * error.nomoto_k,
        nomoto_t_s=vessel.nomoto_t_s * error.nomoto_t,
        surge_t_s=vessel.surge_t_s * error.surge_t,
    )


@kernel
def _drag(plant: Plant, speed_mps: float) -> float:
    """Scaled so that small changes about cruise speed have the hull's surge lag."""
    return speed_mps * (0.6 + 0.2 * abs(speed_mps) / plant.cruise_mps)


@kernel
def _step(plant: Plant, dt_s: float) -> None:
    wanted_rad = clamp(plant.ordered_rudder_rad, -plant.max_rudder_rad, plant.max_rudder_rad)
    travel_rad = plant.rudder_rate_radps * dt_s
    plant.rudder_rad += clamp(wanted_rad - plant.rudder_rad, -travel_rad, travel_rad)

    driven_mps = plant.thrust * plant.top_mps
    hardness = (plant.yaw_rate_radps / (plant.nomoto_k_per_s * plant.max_rudder_rad)) ** 2
    flow = ((1.0 - PROPELLER_WASH) * plant.surge_mps + PROPELLER_WASH * driven_mps) / plant.cruise_mps
    turning_radps = plant.nomoto_k_per_s * flow * (plant.rudder_rad + RUDDER_OFFSET * plant.max_rudder_rad)
    yawing = turning_radps - plant.yaw_rate_radps * (1.0 + YAW_SATURATION * hardness)
    surging = _drag(plant, driven_mps) - _drag(plant, plant.surge_mps) * (1.0 + TURN_SPEED_LOSS * hardness)
    swaying = -PIVOT_AHEAD * plant.length_m * plant.yaw_rate_radps - plant.sway_mps
    plant.yaw_rate_radps += yawing * dt_s / (plant.nomoto_t_s + dt_s)
    plant.surge_mps += surging * dt_s / (plant.surge_t_s + dt_s)
    plant.sway_mps += swaying * dt_s / (0.7 * plant.nomoto_t_s + dt_s)

    plant.heading_rad += plant.yaw_rate_radps * dt_s
    cos, sin = math.cos(plant.heading_rad), math.sin(plant.heading_rad)
    plant.north_mps = plant.surge_mps * cos - plant.sway_mps * sin + plant.current_north_mps
    plant.east_mps = plant.surge_mps * sin + plant.sway_mps * cos + plant.current_east_mps
    plant.north_m += plant.north_mps * dt_s
    plant.east_m += plant.east_mps * dt_s


@entry
def sail(plant: Plant, rudder_rad: float, thrust: float, dt_s: float) -> None:
    """Run under a command. NaN leaves the last one in force."""
    if not math.isnan(rudder_rad):
        plant.ordered_rudder_rad = rudder_rad
    if not math.isnan(thrust):
        plant.thrust = clamp(thrust, -1.0, 1.0)
    steps = int(dt_s / STEP_S) + 1
    for _ in range(steps):
        _step(plant, dt_s / steps)
