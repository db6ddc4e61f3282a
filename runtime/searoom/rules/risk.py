"""What the collision risk model sees of a target. Every feature is a ratio, so one model serves any boat."""

import math

from searoom.inference import RISK_FEATURES
from searoom.kernel import kernel
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm
from searoom.records import Features
from searoom.rules.contact import Contact, offset_of
from searoom.rules.cpa import cpa
from searoom.rules.limits import Limits


@kernel
def squash(ratio: float) -> float:
    """Keeps detail near zero, and any value within the range that int8 resolves well."""
    return clamp(math.copysign(math.log1p(abs(ratio)), ratio) / 2.0, -2.0, 2.0)


@kernel
def describe_risk(contact: Contact, own: Own, own_radius_m: float, limits: Limits, out: Features) -> None:
    north_m, east_m = offset_of(contact, own)
    north_mps, east_mps = contact.north_mps - own.mean_north_mps, contact.east_mps - own.mean_east_mps
    its_speed_mps, range_m = norm(contact.north_mps, contact.east_mps), norm(north_m, east_m)
    cpa_m, tcpa_s = cpa(north_m, east_m, north_mps, east_mps)
    when_s = clamp(tcpa_s, 0.0, limits.horizon_s)
    miss_north_m, miss_east_m = north_m + north_mps * when_s, east_m + east_mps * when_s
    miss_m = norm(miss_north_m, miss_east_m)
    within_m = limits.passing_m + own_radius_m + contact.radius_m
    its_run_m = its_speed_mps * (when_s + contact.age_s)
    # Ships alter course more often than speed, so a miss along the target's track is the surer kind.
    along = (miss_north_m * contact.north_mps + miss_east_m * contact.east_mps) / (miss_m * its_speed_mps + 1e-6)
    features = (
        squash(4.0 * (miss_m - within_m) / within_m),
        squash((miss_m - within_m) / (0.05 * its_run_m + contact.uncertainty_m)),
        squash((cpa_m - within_m) / within_m),
        squash((range_m - within_m) / within_m),
        squash(4.0 * tcpa_s / limits.horizon_s),
        squash(its_run_m / within_m),
        squash(its_speed_mps * limits.horizon_s / within_m),
        squash(norm(north_mps, east_mps) * limits.horizon_s / within_m),
        squash(10.0 * contact.uncertainty_m / within_m),
        squash((when_s + contact.age_s) / 60.0),
        along,
    )
    for index in range(RISK_FEATURES):
        out[index] = features[index]
