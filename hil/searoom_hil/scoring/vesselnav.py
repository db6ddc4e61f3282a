"""VesselNav-Bench's own score (V. Ravendranathan, 2026), for comparison only: it ignores time and speed.

Where its description is silent, this takes encounter kinds from our scorer.
"""

import math

import numpy as np

from searoom_hil.scenario import Scenario
from searoom_hil.scoring.geometry import degrees_from, encounter_of, times_to_closest_s
from searoom_hil.truth import Truth

ONSET_CPA_M, ONSET_TCPA_S, TURN_DEG = 80.0, 120.0, 10.0
AHEAD_M, ASTERN_M, STARBOARD_M, PORT_M = 120.0, 40.0, 96.0, 64.0


def _encounter_mark(scenario: Scenario, truth: Truth, index: int) -> float | None:
    relative, velocities = truth.ships[:, index] - truth.own, truth.ship_velocities[:, index]
    closing = velocities - truth.own_velocity
    tcpa_s = times_to_closest_s(relative, closing)
    risky = (np.abs(relative + closing * tcpa_s) < ONSET_CPA_M) & (tcpa_s > 0.0) & (tcpa_s < ONSET_TCPA_S)
    if not risky.any():
        return None
    onset, time_s = int(risky.argmax()), truth.time_s
    closest = onset + int(np.abs(relative[onset:]).argmin())
    seen = relative[onset:] * np.exp(-1j * truth.heading_rad[onset:])
    lengthwise, abeam = np.where(seen.real > 0, AHEAD_M, ASTERN_M), np.where(seen.imag > 0, STARBOARD_M, PORT_M)
    apart = min(1.0, float(np.hypot(seen.real / lengthwise, seen.imag / abeam).min()))

    turn_deg = np.degrees(truth.heading_rad[onset:] - truth.heading_rad[onset])
    turns = np.flatnonzero((np.abs(turn_deg) >= TURN_DEG) & (time_s[onset:] <= time_s[closest] + 5.0))
    side = math.copysign(1.0, turn_deg[turns[0]]) if len(turns) else 0.0
    early = bool(len(turns)) and bool(time_s[onset + turns[0]] - time_s[onset] <= tcpa_s[onset] / 2.0)
    own = complex(np.exp(1j * truth.heading_rad[onset]) * abs(truth.own_velocity[onset]))
    bearing_deg = degrees_from(own, complex(relative[onset]))
    kind = encounter_of(complex(relative[onset]), own, complex(velocities[onset]))
    if scenario.visibility == "restricted":
        return 0.4 * early + 0.6 * apart if abs(bearing_deg) > 90.0 else 0.3 * early + 0.3 * (side >= 0.0) + 0.4 * apart
    if kind == "head_on":
        return 0.5 * (side > 0.0) + 0.5 * apart
    if kind == "crossing" and bearing_deg > 0.0:
        return 0.3 * early + 0.3 * (side > 0.0) + 0.4 * apart
    if kind == "crossing" and abs(relative[closest]) >= PORT_M:
        return 0.4 * (0.4 if side else 1.0) + 0.6 * apart
    return apart


def vesselnav_parts(scenario: Scenario, truth: Truth, *, wrecked: bool) -> dict[str, float]:
    """One episode's figures. `vesselnav_score` takes their means over many."""
    found = [_encounter_mark(scenario, truth, index) for index in range(len(scenario.traffic))]
    marks = [0.0 if wrecked else mark for mark in found if mark is not None]
    parts = {"unharmed": float(truth.arrived and not wrecked), "encounters": len(marks), "encounter_marks": sum(marks)}
    if parts["unharmed"]:
        parts["directness"] = abs(complex(*scenario.route[-1]) - truth.own[0]) / float(np.abs(np.diff(truth.own)).sum())
    return parts


def vesselnav_score(means: dict[str, float]) -> float:
    """Out of 100."""
    mark = means["encounter_marks"] / means["encounters"] if means["encounters"] else 1.0
    return 60.0 * means["unharmed"] + 25.0 * mark + 15.0 * min(1.0, means.get("directness", 0.0))
