"""A hull known only by its Nomoto numbers.

Unlike the runtime's model, its drag is not linear, turns cost speed and slide outwards, the propeller washes the
rudder, hard turns saturate, and it pulls to one side.
"""

from searoom.kernel import kernel
from searoom_hil.plant.state import Plant

PROPELLER_WASH = 0.2  # the share of the flow over the rudder that follows the thrust
YAW_SATURATION = 0.15  # Norrbin's cubic term, at the full rate of turn
RUDDER_OFFSET = 0.02  # of full rudder


@kernel
def _drag(plant: Plant, speed_mps: float) -> float:
    """Scaled so that small changes about cruise speed have the hull's surge lag."""
    return speed_mps * (0.6 + 0.2 * abs(speed_mps) / plant.cruise_mps)


@kernel
def response_rates(plant: Plant, rudder_rad: float, dt_s: float) -> tuple[float, float, float]:
    driven_mps = plant.thrust * plant.top_mps
    hardness = (plant.yaw_rate_radps / (plant.nomoto_k_per_s * plant.max_rudder_rad)) ** 2
    flow = ((1.0 - PROPELLER_WASH) * plant.surge_mps + PROPELLER_WASH * driven_mps) / plant.cruise_mps
    turning_radps = plant.nomoto_k_per_s * flow * (rudder_rad + RUDDER_OFFSET * plant.max_rudder_rad)
    yawing = turning_radps - plant.yaw_rate_radps * (1.0 + YAW_SATURATION * hardness)
    surging = _drag(plant, driven_mps) - _drag(plant, plant.surge_mps) * (1.0 + plant.turn_speed_loss * hardness)
    swaying = -plant.slip_m * plant.yaw_rate_radps - plant.sway_mps
    # The step in each lag keeps a very quick hull stable.
    return (
        surging / (plant.surge_t_s + dt_s),
        swaying / (0.7 * plant.nomoto_t_s + dt_s),
        yawing / (plant.nomoto_t_s + dt_s),
    )
