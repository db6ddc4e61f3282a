"""What the collision risk model sees of a target, and the warning that its answer drives."""

from typing import NamedTuple

from searoom.inference.contract import RISK_FEATURES
from searoom.kernel import kernel
from searoom.motion.hull import Hull
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm
from searoom.picture.tracks import Target
from searoom.records import Features
from searoom.rules.contact import Contact
from searoom.rules.cpa import cpa
from searoom.rules.limits import Limits

WARNING_RISK, CLEARING_RISK = 0.3, 0.1
WANDERING = 0.15  # of own speed: a smaller departure from the mean velocity is the sea's doing, or the helmsman's
CRAWL_MPS = 0.5


class Outlook(NamedTuple):
    """Own ship, holding course and speed, and what counts as coming close."""

    north_m: float
    east_m: float
    north_mps: float
    east_mps: float
    within_m: float  # the passing distance, from its centre
    horizon_s: float


@kernel
def outlook_of(own: Own, hull: Hull, limits: Limits) -> Outlook:
    north_mps, east_mps = own.north_mps - own.mean_north_mps, own.east_mps - own.mean_east_mps
    departure_mps = norm(north_mps, east_mps)
    meant = (departure_mps / (WANDERING * (norm(own.mean_north_mps, own.mean_east_mps) + CRAWL_MPS))) ** 4
    meant /= 1.0 + meant
    return Outlook(
        own.north_m,
        own.east_m,
        own.mean_north_mps + meant * north_mps,
        own.mean_east_mps + meant * east_mps,
        limits.passing_m + hull.radius_m,
        limits.horizon_s,
    )


@kernel
def _soft(ratio: float) -> float:
    """From -2 to 2, with most detail near zero."""
    return 2.0 * ratio / (1.0 + abs(ratio))


@kernel
def _in_frame(north: float, east: float, ahead: tuple[float, float]) -> tuple[float, float]:
    return north * ahead[0] + east * ahead[1], east * ahead[0] - north * ahead[1]


@kernel
def _miss(
    offset_m: tuple[float, float], ahead_mps: float, abeam_mps: float, horizon_s: float
) -> tuple[float, float, float, float, float]:
    """The offset when it is least, inside the horizon, and the time of that; then the CPA and its time."""
    cpa_m, tcpa_s = cpa(offset_m[0], offset_m[1], ahead_mps, abeam_mps)
    when_s = clamp(tcpa_s, 0.0, horizon_s)
    return offset_m[0] + ahead_mps * when_s, offset_m[1] + abeam_mps * when_s, when_s, cpa_m, tcpa_s


@kernel
def describe_risk(target: Target, own: Outlook, out: Features) -> None:
    """From the target's bridge, since what is in doubt is its course and speed. One at rest faces own ship."""
    habit, horizon_s, within_m = target.habit, own.horizon_s, own.within_m + target.radius_m
    north_m, east_m = own.north_m - target.north_m, own.east_m - target.east_m
    speed_mps, range_m = norm(target.north_mps, target.east_mps), norm(north_m, east_m) + 1e-3
    ahead = (
        (target.north_mps / speed_mps, target.east_mps / speed_mps)
        if speed_mps > 0.0
        else (north_m / range_m, east_m / range_m)
    )
    offset_m, own_mps = _in_frame(north_m, east_m, ahead), _in_frame(own.north_mps, own.east_mps, ahead)
    recent_mps = _in_frame(habit.recent_north_mps, habit.recent_east_mps, ahead)
    long_mps = _in_frame(habit.long_north_mps, habit.long_east_mps, ahead)

    ahead_m, abeam_m, when_s, cpa_m, tcpa_s = _miss(offset_m, own_mps[0] - speed_mps, own_mps[1], horizon_s)
    if_it_goes_on = _miss(offset_m, own_mps[0] - speed_mps - recent_mps[0], own_mps[1] - recent_mps[1], horizon_s)
    if_it_stops = _miss(offset_m, own_mps[0], own_mps[1], horizon_s)
    miss_m, unseen_s = norm(ahead_m, abeam_m) + 1e-3, when_s + target.age_s
    spare_m, run_m, doubt_m = miss_m - within_m, speed_mps * unseen_s, target.uncertainty_m
    way_mps, own_way_mps = speed_mps + CRAWL_MPS, norm(*own_mps) + CRAWL_MPS
    features = (
        _soft(spare_m / (0.15 * within_m)),
        _soft(spare_m / (2.0 * within_m)),
        _soft(spare_m / (0.03 * run_m + doubt_m)),
        _soft(spare_m / (0.3 * run_m + doubt_m)),
        _soft(spare_m / (habit.restless_mps * unseen_s + doubt_m)),
        _soft((norm(if_it_goes_on[0], if_it_goes_on[1]) - within_m) / (0.15 * run_m + doubt_m)),
        _soft((norm(if_it_stops[0], if_it_stops[1]) - within_m) / (0.3 * run_m + doubt_m)),
        _soft((cpa_m - within_m) / within_m),
        _soft((range_m - within_m) / within_m),
        _soft((range_m - within_m) / ((way_mps + own_way_mps) * horizon_s)),
        _soft(2.0 * tcpa_s / horizon_s),
        ahead_m / miss_m,
        abeam_m / miss_m,
        offset_m[0] / range_m,
        offset_m[1] / range_m,
        own_mps[0] / own_way_mps,
        own_mps[1] / own_way_mps,
        _soft(10.0 * recent_mps[0] / way_mps),
        _soft(10.0 * recent_mps[1] / way_mps),
        _soft(3.0 * long_mps[0] / way_mps),
        _soft(3.0 * long_mps[1] / way_mps),
        _soft(15.0 * habit.restless_mps / way_mps),
        _soft(habit.watched_s / 200.0),
        _soft(30.0 * target.velocity_error_mps / way_mps),
        _soft(10.0 * doubt_m / within_m),
        _soft(unseen_s / 120.0),
        _soft(target.age_s / 30.0),
        _soft(horizon_s / 300.0),
        _soft(speed_mps / 5.0),
        _soft(own_way_mps / 5.0),
        _soft(within_m / 150.0),
        _soft(target.radius_m / (0.2 * within_m)),
    )
    for index in range(RISK_FEATURES):
        out[index] = features[index]


@kernel
def is_warned_of(contact: Contact) -> bool:
    """A vessel at rest is owed a smaller distance than the index is about. An unknown risk warns of nothing."""
    under_way = contact.moving and not contact.escort
    return under_way and contact.risk >= (CLEARING_RISK if contact.warned else WARNING_RISK)
