"""The runtime's model of own hull: first-order Nomoto steering, a rate-limited rudder and a speed lag."""

import math
from typing import NamedTuple

from searoom.config.boat import Vessel
from searoom.kernel import kernel
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp
from searoom.records import Record
from searoom.units import KNOT_MPS

SURE_RUDDER = 0.6  # the share of its configured turning that a hull is relied on for: it may be wrong, and it skids


class Hull(Record):
    length_m: float
    radius_m: float
    top_mps: float
    cruise_mps: float
    max_rudder_rad: float
    rudder_rate_radps: float
    nomoto_k_per_s: float
    nomoto_t_s: float
    surge_t_s: float
    set_mps: float  # the speed through the water, if someone else sets it; otherwise 0
    # Derived from those.
    full_yaw_radps: float
    turn_radius_m: float
    heading_gain: float
    yaw_rate_gain_s: float
    response_s: float  # the time constant of the closed heading loop


class State(NamedTuple):
    """The part of own ship that changes during a manoeuvre."""

    north_m: float
    east_m: float
    heading_rad: float
    yaw_rate_radps: float
    water_speed_mps: float
    rudder_rad: float


def hull_from(vessel: Vessel) -> Hull:
    gain, lag_s = vessel.nomoto_k_per_s, vessel.nomoto_t_s
    max_rudder_rad = math.radians(vessel.max_rudder_deg)
    # Pole placement, critically damped (Fossen, Handbook of Marine Craft Hydrodynamics and Motion Control).
    # The gain is the most that compass noise, a once-a-second compass and the rudder's rate each allow.
    swing_s = vessel.max_rudder_deg / vessel.rudder_rate_deg_s
    heading_gain = min(1.5, 0.75 / gain, (lag_s + swing_s) / (gain * swing_s**2))
    natural_radps = math.sqrt(heading_gain * gain / (lag_s + swing_s / 4.0))
    # Never without damping: a hull that Nomoto's numbers call docile may be unstable at full speed.
    yaw_rate_gain_s = max(1.3 * heading_gain, (2.0 * natural_radps * (lag_s + swing_s / 4.0) - 1.0) / gain)
    return Hull.new(
        length_m=vessel.length_m,
        radius_m=math.hypot(vessel.length_m, vessel.beam_m) / 2.0,
        top_mps=vessel.max_speed_kn * KNOT_MPS,
        cruise_mps=vessel.cruise_speed_kn * KNOT_MPS,
        max_rudder_rad=max_rudder_rad,
        rudder_rate_radps=math.radians(vessel.rudder_rate_deg_s),
        nomoto_k_per_s=gain,
        nomoto_t_s=lag_s,
        surge_t_s=vessel.surge_t_s,
        full_yaw_radps=gain * max_rudder_rad,
        turn_radius_m=vessel.cruise_speed_kn * KNOT_MPS / (gain * max_rudder_rad),
        heading_gain=heading_gain,
        yaw_rate_gain_s=yaw_rate_gain_s,
        response_s=(1.0 + gain * yaw_rate_gain_s) / (gain * heading_gain),
    )


@kernel
def state_of(own: Own) -> State:
    return State(own.north_m, own.east_m, own.heading_rad, own.yaw_rate_radps, own.water_speed_mps, own.rudder_rad)


@kernel
def steerage(hull: Hull, water_speed_mps: float) -> float:
    """The rudder's effect, as a share of its effect at cruise speed."""
    return clamp(water_speed_mps / hull.cruise_mps, 0.0, 2.0)


@kernel
def slew(hull: Hull, rudder_rad: float, wanted_rad: float, dt_s: float) -> float:
    step_rad = hull.rudder_rate_radps * dt_s
    return rudder_rad + clamp(wanted_rad - rudder_rad, -step_rad, step_rad)


@kernel
def steady_yaw_radps(hull: Hull, rudder_rad: float, water_speed_mps: float) -> float:
    return hull.nomoto_k_per_s * steerage(hull, water_speed_mps) * rudder_rad


@kernel
def advance(hull: Hull, own: Own, state: State, rudder_rad: float, thrust: float, dt_s: float) -> State:
    """One step under a command, in own ship's estimated current. Stable for a step of any length."""
    rudder_rad = slew(hull, state.rudder_rad, rudder_rad, dt_s)
    steady_radps = steady_yaw_radps(hull, (rudder_rad + state.rudder_rad) / 2.0, state.water_speed_mps)
    yaw_rate = _lag(state.yaw_rate_radps, steady_radps + own.yaw_bias_radps, hull.nomoto_t_s, dt_s)
    speed_mps = _lag(state.water_speed_mps, thrust * hull.top_mps * own.speed_gain, hull.surge_t_s, dt_s)
    turn_rad = (yaw_rate + state.yaw_rate_radps) / 2.0 * dt_s
    run_m = (speed_mps + state.water_speed_mps) / 2.0 * dt_s
    chord_rad = state.heading_rad + turn_rad / 2.0
    return State(
        state.north_m + run_m * math.cos(chord_rad) + own.current_north_mps * dt_s,
        state.east_m + run_m * math.sin(chord_rad) + own.current_east_mps * dt_s,
        state.heading_rad + turn_rad,
        yaw_rate,
        speed_mps,
        rudder_rad,
    )


@kernel
def _lag(value: float, steady: float, lag_s: float, dt_s: float) -> float:
    steps = dt_s / lag_s
    return steady + (value - steady) / (1.0 + steps + steps * steps / 2.0)  # exp(-steps), cheaply
