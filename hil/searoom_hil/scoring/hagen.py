"""A mark from 0 to 1 for each rule, after Hagen et al. 2023 (Ocean Engineering 288, 115991). Not a reproduction.

The ranges scale with the passing distance. Two things follow the rules instead of the published formulas: a turn
alone can be an ample action (Rule 8(c)), and a wrong turn is judged by the ship's side at the onset (Rule 17(c)).
"""

import math

import numpy as np

from searoom_hil.scoring.conduct import Circumstances, acted_early_s, lateness, passed_on_the_wrong_side, wrong_turn_deg
from searoom_hil.scoring.encounter import Encounter
from searoom_hil.scoring.geometry import degrees_from
from searoom_hil.truth import Truth

# Collision, near miss, minimum and preferred: 30, 50, 100 and 190 m between centres, as shares of the last gap.
RANGE_SHARES, RANGE_MARKS = (0.0, 0.125, 0.44, 1.0), (0.0, 0.5, 0.8, 1.0)
PROMPT = 0.2  # of the time available: an alteration takes a while to show


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)


def safety(truth: Truth, index: int, closest: int, kept: float) -> float:
    relative = complex(truth.ships[closest, index] - truth.own[closest])
    alpha_deg = degrees_from(complex(truth.ship_velocities[closest, index]), -relative)
    beta_deg = degrees_from(complex(np.exp(1j * truth.heading_rad[closest])), relative)
    alpha, beta = (1.0 - math.cos(math.radians(min(abs(angle), 90.0))) for angle in (alpha_deg, beta_deg))
    by_range = float(np.interp(kept, RANGE_SHARES, RANGE_MARKS))
    return by_range + (1.0 - by_range) * (0.25 * alpha + 0.75 * beta) if by_range else 0.0


def marks(encounter: Encounter, truth: Truth, index: int, around: Circumstances) -> dict[str, float]:
    safe = safety(truth, index, encounter.closest, around.kept)
    right_way = 1.0 - _ramp(wrong_turn_deg(encounter), 10.0, 30.0)
    if encounter.rule == "17":
        early = _ramp(acted_early_s(encounter, truth, around), 0.0, around.sidestep_s)
        return {"8": safe, "17": safe * right_way * (1.0 - (0.2 if around.crowded else 0.5) * early)}
    turned = _ramp(float(np.abs(encounter.turn_deg).max()), 2.0, 30.0) ** 2
    slowed = _ramp(1.0 - float(encounter.speed_share.min()), 0.2, 0.5) ** 2
    timely = 1.0 - _ramp(lateness(encounter, truth), PROMPT, 1.0)
    gave_way = safe * max(turned, slowed) * timely
    wrong_side = passed_on_the_wrong_side(encounter, truth, index) is not None
    if encounter.rule == "14":
        no_starboard_turn = 1.0 - _ramp(float(encounter.turn_deg.max()), 10.0, 30.0) ** 2
        return {"8": safe, "14": (1.0 - 0.4 * no_starboard_turn - 0.6 * wrong_side) * turned * timely * bool(safe)}
    if encounter.rule == "8":
        return {"8": gave_way}
    mark = max(0.0, gave_way * right_way - 0.5 * wrong_side)
    return {"8": safe, encounter.rule: mark} | ({} if encounter.rule == "19" else {"16": gave_way})
