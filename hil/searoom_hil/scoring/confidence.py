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


def mean_bounds(values: Sequence[float], digits: int = 3) -> tuple[float, float] | None:
    if len(values) < FEWEST_FOR_A_MEAN:
        return None
    mean, half = fmean(values), Z * stdev(values) / math.sqrt(len(values))
    return round(mean - half, digits), round(mean + half, digits)


def ratio_terms(tops: Sequence[float], bottoms: Sequence[float]) -> list[float]:
    """One for each episode. Their mean is the ratio of the sums, and their spread is its error (the delta method).

    There are none if there is nothing to divide by.
    """
    if (bottom := fmean(bottoms)) <= 0.0:
        return []
    ratio = fmean(tops) / bottom
    return [ratio + (top - ratio * under) / bottom for top, under in zip(tops, bottoms, strict=True)]


def paired_share_bounds(only_one: int, only_other: int, total: int) -> tuple[float, float]:
    """Of the difference between two shares of the same episodes, from those that differ (Bonett and Price, 2012)."""
    one, other = (only_one + 1) / (total + 2), (only_other + 1) / (total + 2)
    half = Z * math.sqrt((one + other - (one - other) ** 2) / (total + 2))
    return round(max(one - other - half, -1.0), 6), round(min(one - other + half, 1.0), 6)
