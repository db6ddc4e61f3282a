"""Own ship's state from a compass, a GNSS receiver and what the helm has asked of the hull.

Two Kalman filters. Predicting from the helm lets them smooth hard without lagging in a turn, which keeps
the rudder quiet. The yaw bias and the speed gain that they learn are the control loops' integral action.
"""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, displace, norm, offset, wrap
from searoom.picture.kalman import Filter, correct, predict, restart
from searoom.records import Record
from searoom.units import DEGREE_RAD

HEADING, YAW_RATE, YAW_BIAS = range(3)
NORTH, EAST, SPEED, SPEED_GAIN, CURRENT_NORTH, CURRENT_EAST, SLIP = range(7)

COAST_S = 10.0  # the longest that either filter is believed without a measurement
COMPASS_GAP_S = 1.5  # after which the course over the ground stands in for the compass
STEERAGE_MPS, STEERAGE_SIGMAS = 0.25, 4.0  # the least speed at which it can, and the least over its noise
JUMP_M = 50.0  # a fix this far from the prediction is believed only when the next agrees, and never while steering
CREEP_M = 30.0
OWN_EPOCH_S = 0.6  # another sentence sooner than this may only repeat it
COMPASS_SIGMA_RAD = 0.5 * DEGREE_RAD
OTHER_COMPASS_RAD = 3.0 * DEGREE_RAD  # more than this would spoil the estimate of the current
RATE_GYRO_SIGMA_RADPS = 1.0 * DEGREE_RAD
CURRENT_SIGMA_MPS = 0.7
NOISE_LEARNING = 0.05  # the weight of one report in the running estimate of a receiver's noise


class Own(Record):
    """Own ship, as every later stage sees it."""

    north_m: float
    east_m: float
    heading_rad: float
    yaw_rate_radps: float
    water_speed_mps: float
    rudder_rad: float
    current_north_mps: float
    current_east_mps: float
    north_mps: float  # over the ground
    east_mps: float
    mean_north_mps: float  # the same, with a helmsman's wandering averaged out
    mean_east_mps: float
    yaw_bias_radps: float  # steady yaw with the rudder amidships
    fix_noise_m: float
    speed_gain: float  # true speed for a thrust, over the configured one


class Estimator(Record):
    yaw: Filter
    way: Filter
    at_s: float
    lat_rad: float
    lon_rad: float
    fix_at_s: float
    heading_at_s: float
    jump_north_m: float  # where the last fix lay, if it was too far off to believe
    jump_east_m: float
    jump_at_s: float
    missed_north_m: float  # where the last fix that was believed lay
    missed_east_m: float
    has_compass: bool  # or a course that stands in for it
    compass_at_s: float
    by_course: bool
    is_steering: bool
    mean_since_s: float
    fix_variance: float
    velocity_variance: float
    # The steady motion that the rudder and the thrust ask for; NaN while they are unknown.
    asked_yaw_radps: float
    asked_speed_mps: float
    yaw_t_s: float
    surge_t_s: float
    full_yaw_radps: float
    cruise_mps: float
    length_m: float
    mean_t_s: float


def new_estimator(**hull: float) -> Estimator:
    estimator = Estimator.new(
        fix_at_s=-math.inf,
        heading_at_s=-math.inf,
        compass_at_s=-math.inf,
        asked_yaw_radps=math.nan,
        asked_speed_mps=math.nan,
        jump_north_m=math.nan,
        fix_variance=3.0**2,
        velocity_variance=0.1**2,
        **hull,
    )
    estimator.yaw.size, estimator.way.size = YAW_BIAS + 1, SLIP + 1
    return estimator


@kernel
def _predict_yaw(estimator: Estimator, dt_s: float) -> None:
    yaw, lag_s, full = estimator.yaw, estimator.yaw_t_s, estimator.full_yaw_radps
    known = not math.isnan(estimator.asked_yaw_radps)
    asked = estimator.asked_yaw_radps if known else 0.0
    settled = 1.0 - math.exp(-dt_s / lag_s)
    yaw.change[HEADING, YAW_RATE], yaw.change[HEADING, YAW_BIAS] = lag_s * settled, dt_s - lag_s * settled
    yaw.change[YAW_RATE, YAW_RATE], yaw.change[YAW_RATE, YAW_BIAS] = -settled, settled
    predict(yaw)
    yaw.state[HEADING] = wrap(yaw.state[HEADING] + asked * (dt_s - lag_s * settled))
    yaw.state[YAW_RATE] += asked * settled
    # The hull's answer to a large rudder angle is the least certain part of the model, and many small hulls
    # go on turning by themselves once they have begun.
    doubt = 0.04 * full + 0.4 * abs(asked) + 0.3 * abs(yaw.state[YAW_RATE]) if known else 0.5 * full
    yaw.covariance[YAW_RATE, YAW_RATE] += doubt * doubt * settled
    drift = 0.005 * full if known else 0.1 * full
    yaw.covariance[YAW_BIAS, YAW_BIAS] += drift * drift * dt_s / (lag_s + 2.0)


@kernel
def _velocity_terms(estimator: Estimator) -> tuple[float, float, float, float]:
    """Ground velocity north and east for a unit of SPEED, then for a unit of SLIP.

    A hull slides outwards in a turn, at SLIP metres times its yaw rate. With no compass nothing can be
    told apart, and the current stands for the whole velocity.
    """
    if not estimator.has_compass:
        return 0.0, 0.0, 0.0, 0.0
    heading_rad, yaw_rate = estimator.yaw.state[HEADING], estimator.yaw.state[YAW_RATE]
    cos, sin = math.cos(heading_rad), math.sin(heading_rad)
    return cos, sin, yaw_rate * sin, -yaw_rate * cos


@kernel
def _turning(estimator: Estimator) -> float:
    """How hard the boat is turning, from 0 to 1."""
    return clamp(abs(estimator.yaw.state[YAW_RATE]) / estimator.full_yaw_radps, 0.0, 1.0)


@kernel
def _predict_way(estimator: Estimator, dt_s: float) -> None:
    way, cruise = estimator.way, estimator.cruise_mps
    speed_north, speed_east, slip_north, slip_east = _velocity_terms(estimator)
    way.change[NORTH, SPEED], way.change[EAST, SPEED] = speed_north * dt_s, speed_east * dt_s
    way.change[NORTH, SLIP], way.change[EAST, SLIP] = slip_north * dt_s, slip_east * dt_s
    way.change[NORTH, CURRENT_NORTH] = way.change[EAST, CURRENT_EAST] = dt_s
    known = not math.isnan(estimator.asked_speed_mps)
    asked = estimator.asked_speed_mps if known else 0.0
    settled = 1.0 - math.exp(-dt_s / estimator.surge_t_s)
    way.change[SPEED, SPEED], way.change[SPEED, SPEED_GAIN] = -settled if known else 0.0, asked * settled
    predict(way)
    doubt = 0.3 * cruise
    if known:
        doubt = (0.01 + 0.3 * _turning(estimator)) * cruise + 0.2 * abs(asked - way.state[SPEED])
    way.covariance[SPEED, SPEED] += doubt * doubt * settled
    way.covariance[SPEED_GAIN, SPEED_GAIN] += 0.005**2 * dt_s if known else 0.0
    drift = 0.005 if estimator.has_compass else 0.1 * cruise
    for axis in range(2):
        way.covariance[NORTH + axis, NORTH + axis] += 0.05**2 * dt_s
        way.covariance[CURRENT_NORTH + axis, CURRENT_NORTH + axis] += drift * drift * dt_s


@entry
def ground_velocity(estimator: Estimator) -> tuple[float, float]:
    state = estimator.way.state
    speed_north, speed_east, slip_north, slip_east = _velocity_terms(estimator)
    return (
        state[SPEED] * speed_north + state[SLIP] * slip_north + state[CURRENT_NORTH],
        state[SPEED] * speed_east + state[SLIP] * slip_east + state[CURRENT_EAST],
    )


@kernel
def _take_course(estimator: Estimator, north_mps: float, east_mps: float) -> None:
    """The heading, from the way through the water. The current is as it was last known."""
    yaw, way = estimator.yaw, estimator.way.state
    north_mps, east_mps = north_mps - way[CURRENT_NORTH], east_mps - way[CURRENT_EAST]
    speed_mps, noise_mps = norm(north_mps, east_mps), math.sqrt(estimator.velocity_variance)
    if speed_mps < STEERAGE_MPS or speed_mps < STEERAGE_SIGMAS * noise_mps:
        return
    course_rad = math.atan2(east_mps, north_mps)
    if not estimator.by_course:  # a compass that froze has taught the filter a false bias
        restart(yaw, HEADING, yaw.state[HEADING], 1.0)
        restart(yaw, YAW_RATE, yaw.state[YAW_RATE], estimator.full_yaw_radps)
        restart(yaw, YAW_BIAS, 0.0, 0.1 * estimator.full_yaw_radps)
    yaw.row[HEADING], yaw.row[YAW_RATE] = 1.0, -clamp(way[SLIP], 0.0, estimator.length_m) / speed_mps
    variance = (noise_mps / speed_mps) ** 2 + (0.1 * _turning(estimator)) ** 2
    correct(yaw, yaw.state[HEADING] + wrap(course_rad - yaw.state[HEADING]), variance)
    estimator.heading_at_s, estimator.by_course = estimator.at_s, True


@entry
def take_velocity(estimator: Estimator, north_mps: float, east_mps: float) -> None:
    way = estimator.way
    if estimator.is_steering and estimator.has_compass and estimator.at_s - estimator.compass_at_s > COMPASS_GAP_S:
        _take_course(estimator, north_mps, east_mps)
    speed_north, speed_east, slip_north, slip_east = _velocity_terms(estimator)
    variance = estimator.velocity_variance + (0.1 * _turning(estimator) * way.state[SPEED]) ** 2
    way.row[SPEED], way.row[SLIP], way.row[CURRENT_NORTH] = speed_north, slip_north, 1.0
    surprise = correct(way, north_mps, variance) ** 2
    way.row[SPEED], way.row[SLIP], way.row[CURRENT_EAST] = speed_east, slip_east, 1.0
    surprise += correct(way, east_mps, variance) ** 2
    seen = clamp(surprise / 2.0, 0.03**2, 9.0 * estimator.velocity_variance)
    estimator.velocity_variance += NOISE_LEARNING * (seen - estimator.velocity_variance)
    way.state[SPEED_GAIN] = clamp(way.state[SPEED_GAIN], 0.3, 3.0)


@entry
def restart_velocity(estimator: Estimator, has_compass: bool) -> None:
    """Share the velocity out afresh between the boat and the current."""
    way, unknown_mps = estimator.way, 3.0 * estimator.cruise_mps
    north_mps, east_mps = ground_velocity(estimator)
    estimator.has_compass = has_compass
    speed_north, speed_east, _, _ = _velocity_terms(estimator)
    speed_mps = north_mps * speed_north + east_mps * speed_east
    current_sigma_mps = CURRENT_SIGMA_MPS if has_compass else unknown_mps
    for index, value, sigma in (
        (SPEED, speed_mps, unknown_mps),
        (SPEED_GAIN, 1.0, 0.2),
        (CURRENT_NORTH, north_mps - speed_mps * speed_north, current_sigma_mps),
        (CURRENT_EAST, east_mps - speed_mps * speed_east, current_sigma_mps),
        (SLIP, 0.0, estimator.length_m),
    ):
        restart(way, index, value, sigma)


@entry
def advance(estimator: Estimator, now_s: float) -> None:
    """Dead-reckon to `now_s`. Every `take_` function is for the instant last advanced to."""
    dt_s = clamp(now_s - estimator.at_s, 0.0, COAST_S)
    estimator.at_s = now_s
    if estimator.has_compass and now_s - estimator.heading_at_s > COAST_S:
        restart_velocity(estimator, not estimator.has_compass)
    if dt_s > 0.0:
        _predict_yaw(estimator, dt_s / 2.0)  # so that the step is sailed on its mean heading
        _predict_way(estimator, dt_s)
        _predict_yaw(estimator, dt_s / 2.0)
    state = estimator.way.state
    if now_s - estimator.fix_at_s <= COAST_S:
        position = displace(estimator.lat_rad, estimator.lon_rad, state[NORTH], state[EAST])
        estimator.lat_rad, estimator.lon_rad = position
    state[NORTH] = state[EAST] = 0.0


@entry
def take_heading(estimator: Estimator, heading_rad: float, afresh: bool) -> None:
    """`afresh` is for the first from another compass, which must not be blended with the last."""
    yaw = estimator.yaw
    if estimator.has_compass and (afresh or estimator.by_course):
        if abs(wrap(heading_rad - yaw.state[HEADING])) > OTHER_COMPASS_RAD:
            restart_velocity(estimator, not estimator.has_compass)  # so begin as if there had been none
        else:
            restart(yaw, HEADING, heading_rad, COMPASS_SIGMA_RAD)
    if estimator.has_compass:
        yaw.row[HEADING] = 1.0
        correct(yaw, yaw.state[HEADING] + wrap(heading_rad - yaw.state[HEADING]), COMPASS_SIGMA_RAD**2)
    else:
        for index in range(yaw.size):
            restart(yaw, index, 0.0, COMPASS_SIGMA_RAD if index == HEADING else 0.1 * estimator.full_yaw_radps)
        yaw.state[HEADING] = heading_rad
        restart_velocity(estimator, not estimator.has_compass)
    estimator.heading_at_s = estimator.compass_at_s = estimator.at_s
    estimator.by_course = False


@entry
def take_yaw_rate(estimator: Estimator, yaw_rate_radps: float) -> None:
    estimator.yaw.row[YAW_RATE] = 1.0
    correct(estimator.yaw, yaw_rate_radps, RATE_GYRO_SIGMA_RADPS**2)


@entry
def take_fix(estimator: Estimator, lat_rad: float, lon_rad: float, afresh: bool) -> bool:
    """False if it is not believed. `afresh` is for the first from another receiver."""
    way = estimator.way
    north_m, east_m, _ = offset(estimator.lat_rad, estimator.lon_rad, lat_rad, lon_rad)
    after_gap = estimator.at_s - estimator.fix_at_s > COAST_S
    # Until the velocity is known, the prediction is the last fix.
    unsure_m = 3.0 * math.sqrt(way.covariance[NORTH, NORTH] + way.covariance[EAST, EAST])
    jumped = norm(north_m, east_m) > JUMP_M + unsure_m
    scattering = not math.isnan(estimator.jump_north_m) and estimator.at_s - estimator.jump_at_s <= COAST_S
    # Fixes that creep away have not jumped: the reckoning has lost them, as in a tide race.
    crept = jumped and norm(north_m - estimator.missed_north_m, east_m - estimator.missed_east_m) < CREEP_M
    if jumped and estimator.is_steering and not crept:  # nothing says which of the two is right
        estimator.jump_north_m, estimator.jump_east_m, estimator.jump_at_s = north_m, east_m, estimator.at_s
        return False
    if jumped and not (afresh or crept) and (scattering or not after_gap):
        if not norm(north_m - estimator.jump_north_m, east_m - estimator.jump_east_m) < JUMP_M:
            estimator.jump_north_m, estimator.jump_east_m, estimator.jump_at_s = north_m, east_m, estimator.at_s
        if estimator.at_s - estimator.jump_at_s < OWN_EPOCH_S:
            return False
    estimator.jump_north_m, estimator.missed_north_m, estimator.missed_east_m = math.nan, north_m, east_m
    if after_gap or jumped or afresh:
        estimator.missed_north_m = estimator.missed_east_m = 0.0
        estimator.lat_rad, estimator.lon_rad = lat_rad, lon_rad
        for axis in range(2):
            restart(way, NORTH + axis, 0.0, math.sqrt(estimator.fix_variance))
    else:
        way.row[NORTH] = 1.0
        surprise = correct(way, north_m, estimator.fix_variance) ** 2
        way.row[EAST] = 1.0
        surprise += correct(way, east_m, estimator.fix_variance) ** 2
        seen = clamp(surprise / 2.0, 0.3**2, 9.0 * estimator.fix_variance)
        estimator.fix_variance += NOISE_LEARNING * (seen - estimator.fix_variance)
    if after_gap or crept:
        restart_velocity(estimator, estimator.has_compass)
        estimator.mean_since_s = estimator.at_s
    estimator.fix_at_s = estimator.at_s
    return True


@kernel
def publish(estimator: Estimator, own: Own, dt_s: float) -> None:
    """Write the estimate into `own`."""
    yaw, way = estimator.yaw.state, estimator.way.state
    own.north_mps, own.east_mps = north_mps, east_mps = ground_velocity(estimator)
    memory_s = clamp((estimator.at_s - estimator.mean_since_s) / 4.0, 0.0, estimator.mean_t_s)
    weight = dt_s / (dt_s + memory_s) if memory_s > 0.0 else 1.0
    own.mean_north_mps += weight * (north_mps - own.mean_north_mps)
    own.mean_east_mps += weight * (east_mps - own.mean_east_mps)
    own.speed_gain, own.fix_noise_m = way[SPEED_GAIN], math.sqrt(estimator.fix_variance)
    if estimator.has_compass:
        own.heading_rad, own.yaw_rate_radps, own.yaw_bias_radps = yaw[HEADING], yaw[YAW_RATE], yaw[YAW_BIAS]
        own.water_speed_mps = way[SPEED]
        own.current_north_mps, own.current_east_mps = way[CURRENT_NORTH], way[CURRENT_EAST]
    else:
        own.heading_rad, own.water_speed_mps = math.atan2(east_mps, north_mps), norm(north_mps, east_mps)
        own.yaw_rate_radps = own.yaw_bias_radps = own.current_north_mps = own.current_east_mps = 0.0
