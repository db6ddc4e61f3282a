"""A hull with published masses and damping."""

from searoom.kernel import kernel
from searoom.picture.globe import clamp
from searoom.records import Floats
from searoom_hil.plant.state import Plant


@kernel
def _damping(terms: Floats, v: float, r: float) -> float:
    return float(terms[0] + terms[1] * abs(v) + terms[2] * abs(r) + terms[3] * r * r)


@kernel
def _surge_drag_n(terms: Floats, u: float) -> float:
    return float((terms[0] + terms[1] * abs(u) + terms[2] * u * u) * u)


@kernel
def rigid_body_rates(plant: Plant, rudder_rad: float) -> tuple[float, float, float]:
    body, u, v, r = plant.body, plant.surge_mps, plant.sway_mps, plant.yaw_rate_radps
    # The throttle is mapped so that steady speed follows it.
    force_n, moment_nm = _surge_drag_n(body.d11, plant.thrust * plant.top_mps), body.moment_per_rad * rudder_rad
    if body.lifts:
        moment_nm *= ((0.8 * u + 0.2 * plant.thrust * plant.top_mps) / plant.cruise_mps) ** 2
    side_n = -moment_nm / body.rudder_arm_m if body.rudder_arm_m else 0.0
    if body.screw_arm_m:  # when a screw is at its limit, steering comes before speed
        extra_n = abs(moment_nm) / body.screw_arm_m / 2.0
        force_n = 2.0 * clamp(force_n / 2.0, extra_n - body.screw_astern_n, body.screw_ahead_n - extra_n)
    c13, c23 = -body.m22 * v - body.m23 * r, body.m11 * u
    surge_n = force_n - c13 * r - _surge_drag_n(body.d11, u)
    sway_n = side_n - c23 * r - _damping(body.d22, v, r) * v - _damping(body.d23, v, r) * r
    yaw_nm = moment_nm + c13 * u + c23 * v - _damping(body.d32, v, r) * v - _damping(body.d33, v, r) * r
    determinant = body.m22 * body.m33 - body.m23 * body.m23
    yawing = (body.m22 * yaw_nm - body.m23 * sway_n) / determinant
    at_limit = abs(r) >= body.max_yaw_radps and yawing * r > 0.0
    return surge_n / body.m11, (body.m33 * sway_n - body.m23 * yaw_nm) / determinant, 0.0 if at_limit else yawing
