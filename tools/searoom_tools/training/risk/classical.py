"""Published risk indices. Their constants suit ships, so each takes a scale for its distances and one for its reach.

They follow others' implementations and surveys, not their authors' code.
"""

import math
from collections.abc import Callable

import numpy as np

from searoom.records import Floats
from searoom_tools.training.risk.geometry import Geometry

Index = Callable[[Geometry, float, float], Floats]

FUZZY_WEIGHTS = np.array((0.400, 0.367, 0.133, 0.067, 0.033))  # CPA, TCPA, range, bearing, speed ratio
WORST_BEARING_RAD = math.radians(19.0)
MOST_RELIABLE = 0.95
# Szlapczynski and Szlapczynska 2016, in half-widths: the ellipse's half-length, and its centre ahead and to starboard.
DOMAIN_LENGTH, DOMAIN_AHEAD, DOMAIN_STARBOARD = 2.0, 0.5, 0.25


def alarm(seen: Geometry, scale: float, reach: float) -> Floats:
    return np.asarray(seen.least_m(reach) < scale * seen.within_m, float)


def nearness(seen: Geometry, scale: float, reach: float) -> Floats:
    """The alarm's own measure, before it is cut to a yes or a no."""
    return 1.0 / (1.0 + seen.least_m(reach) / (scale * seen.within_m))


def _ramp(value: Floats, full: Floats, none: Floats) -> Floats:
    return np.asarray(np.clip((none - value) / np.maximum(none - full, 1e-6), 0.0, 1.0) ** 2)


def _memberships(seen: Geometry, scale: float, reach: float) -> Floats:
    abaft, facing = np.abs(seen.bearing_rad) / math.pi, np.cos(seen.bearing_rad - WORST_BEARING_RAD)
    near_m = scale * seen.within_m * np.where(abaft < 112.5 / 180.0, 1.1 - 0.2 * abaft, 1.0 - 0.4 * abaft)
    inside_s = np.sqrt(np.maximum(near_m**2 - seen.cpa_m**2, 0.0)) / seen.relative_mps
    # The published form takes a past closest approach for a coming one, which would only lose it marks here.
    until_s = np.where(seen.tcpa_s < -inside_s, math.inf, seen.tcpa_s)
    arena_m = 2.0 * reach * near_m * (1.7 * facing + np.sqrt(4.4 + 2.89 * facing**2))
    ratio = (np.abs(seen.its_mps) + 1e-3) / (np.abs(seen.own_mps) + 1e-3)
    crossing = np.abs(np.sin(np.angle(seen.its_mps * np.conj(seen.own_mps))))
    return np.stack(
        (
            _ramp(seen.cpa_m, near_m, 2.0 * near_m),
            _ramp(until_s, inside_s, inside_s + reach * seen.horizon_s),
            _ramp(seen.range_m, near_m, near_m + arena_m),
            (facing + np.sqrt(440.0 / 289.0 + facing**2)) / 2.0 - 5.0 / 17.0,
            1.0 / (1.0 + 2.0 / (ratio * np.sqrt(ratio**2 + 1.0 + 2.0 * ratio * crossing))),
        ),
        axis=1,
    )


def fuzzy(seen: Geometry, scale: float, reach: float) -> Floats:
    """The five-factor index."""
    return np.asarray(_memberships(seen, scale, reach) @ FUZZY_WEIGHTS)


def evidence(seen: Geometry, scale: float, reach: float) -> Floats:
    """After Abebe et al. 2021: each membership is a witness, as reliable as its weight, joined by Dempster's rule."""
    danger, reliable = _memberships(seen, scale, reach), MOST_RELIABLE * FUZZY_WEIGHTS / FUZZY_WEIGHTS.max()
    may_be_danger, may_be_safe = (np.prod(1.0 - reliable * against, axis=1) for against in (1.0 - danger, danger))
    either = np.prod(1.0 - reliable)
    return np.asarray((may_be_danger - either / 2.0) / (may_be_danger + may_be_safe - either))


def domain(seen: Geometry, scale: float, reach: float) -> Floats:
    """Rises as the target's domain must shrink to keep own ship outside. `scale` stretches it fore and aft."""
    to_its_frame = -np.exp(-1j * np.angle(seen.its_mps)) / seen.within_m
    start, drift = seen.offset_m * to_its_frame, (seen.its_mps - seen.own_mps) * to_its_frame
    moving = seen.its_mps != 0.0  # the domain of a vessel at rest is a circle
    centre = moving * complex(DOMAIN_AHEAD / DOMAIN_LENGTH, DOMAIN_STARBOARD)
    length = np.where(moving, scale * DOMAIN_LENGTH, 1.0)

    def size(when_s: Floats) -> Floats:
        own = start + drift * when_s
        own = own.real / length + 1j * own.imag
        towards, spare = (own * centre.conjugate()).real, 1.0 - np.abs(centre) ** 2
        return np.asarray((np.sqrt(towards**2 + spare * np.abs(own) ** 2) - towards) / spare)

    early_s, late_s = np.zeros(len(start)), reach * seen.horizon_s
    for _ in range(12):  # the size is convex in time
        middle_s = (early_s + late_s) / 2.0
        shrinking = size(middle_s + 0.01) < size(middle_s)
        early_s, late_s = np.where(shrinking, middle_s, early_s), np.where(shrinking, late_s, middle_s)
    return 1.0 / (1.0 + size(early_s))
