"""95% confidence intervals, for episodes drawn independently."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

Z = NormalDist().inv_cdf(0.975)
FEWEST_FOR_A_MEAN = 30  # below this, a mean is not near enough to normal


def share_bounds(count: int, total: int) -> tuple[float, float]:
    """Wilson's, which unlike the usual one says something when the count is zero."""
    middle = (count + Z * Z / 2.0) / (total + Z * Z)
    half = Z * math.sqrt(count * (total - count) / total + Z * Z / 4.0) / (total + Z * Z)
    return abs(round(middle - half, 6)), round(middle + half, 6)


def mean_bounds(values: Sequence[float]) -> tuple[float, float] | None:
    if len(values) < FEWEST_FOR_A_MEAN:
        return None
    mean, half = fmean(values), Z * stdev(values) / math.sqrt(len(values))
    return round(mean - half, 3), round(mean + half, 3)
