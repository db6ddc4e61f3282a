"""The plant's state and numbers."""

from typing import Annotated

from searoom.records import Floats, Record
from searoom_hil.dice import Dice

RESPONSE, RIGID_BODY, MMG = range(3)


class RigidBody(Record):
    """M dv/dt + C(v) v + D(v) v = tau, in Fossen's notation."""

    m11: float
    m22: float
    m23: float
    m33: float
    d11: Annotated[Floats, 3]  # 1, |u|, u^2
    # Each of these: 1, |v|, |r|, r^2.
    d22: Annotated[Floats, 4]
    d23: Annotated[Floats, 4]
    d32: Annotated[Floats, 4]
    d33: Annotated[Floats, 4]
    moment_per_rad: float  # of rudder order
    lifts: bool  # the moment is at cruise speed, and goes with the square of the flow
    rudder_arm_m: float  # 0 if the moment comes with no side force
    screw_arm_m: float  # 0 for a single screw
    screw_ahead_n: float
    screw_astern_n: float
    max_yaw_radps: float


class Plant(Record):
    kind: int
    time_s: float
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
    length_m: float
    top_mps: float
    cruise_mps: float
    max_rudder_rad: float
    rudder_rate_radps: float
    # The response model's.
    nomoto_k_per_s: float
    nomoto_t_s: float
    surge_t_s: float
    slip_m: float
    turn_speed_loss: float
    body: RigidBody
    # The sea.
    current_north_mps: float
    current_east_mps: float
    wind_from_rad: float
    wind_mps: float
    gust_sigma_mps: float
    gust_mps: float
    dice: Dice
    wave_height_m: float
    wave_period_s: float
    leeway_mps: float
    wave_yaw_rad: float
