"""Which rules were broken in an encounter, of those that the situation let the boat keep."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from searoom_hil.scoring.encounter import BOLD_TURN_DEG, NOTICED_TURN_DEG, PERSISTS_S, Encounter
from searoom_hil.scoring.geometry import degrees_from
from searoom_hil.truth import Truth

IN_GOOD_TIME = 0.5  # of the time to the closest approach
PLAIN_RISK = 0.6  # of the passing distance: a wider miss may not show through sensor noise
STAGE_3 = 3.0  # sidesteps
WELL_CLEAR = 2.0  # passing distances
STOPPED = 0.3  # of the speed: a boat with no steerage way swings as it will


class Circumstances(NamedTuple):
    kept: float
    aside_m: float  # the passing distance and both hulls
    sidestep_s: float  # to turn, and move that far aside
    crowded: bool  # another ship called for action meanwhile
    torn: bool  # and one of them forbade a turn the other way (Rule 19(d), "so far as possible")
    confined: bool  # the shore left no room to alter as the rules say


def lateness(encounter: Encounter, truth: Truth) -> float:
    """The share of the time to the closest approach that had gone before own ship acted."""
    return 1.0 if encounter.gave_way is None else _share_gone(encounter, truth, encounter.gave_way)


def _share_gone(encounter: Encounter, truth: Truth, samples: int) -> float:
    available_s = truth.time_s[encounter.onset] + encounter.onset_tcpa_s - encounter.due_s
    return float(np.clip((truth.time_s[encounter.onset + samples] - encounter.due_s) / available_s, 0.0, 1.0))


def passed_on_the_wrong_side(encounter: Encounter, truth: Truth, index: int) -> str | None:
    relative, velocities = truth.ships[:, index] - truth.own, truth.ship_velocities[:, index]
    at = encounter.closest
    if at == len(relative) - 1:  # the passage ended first
        return None
    if encounter.kind == "head_on" and degrees_from(complex(velocities[at]), complex(-relative[at])) > 0.0:
        return "passed starboard to starboard"
    if encounter.kind == "crossing" and 0.0 < encounter.onset_bearing_deg < 90.0 + 22.5 * (encounter.rule != "19"):
        from_ship = (-relative * velocities.conj())[encounter.onset : at + 1]
        crossings = np.flatnonzero(np.diff(np.sign(from_ship.imag)))
        if len(crossings) % 2 and from_ship.real[crossings[-1]] > 0.0:
            return "crossed ahead"
    return None


def forbidden_side(encounter: Encounter) -> float:
    """-1 if own ship must not turn to port, 1 if not to starboard, and 0 if either will do."""
    bearing_deg = encounter.onset_bearing_deg
    if encounter.rule == "19" and encounter.kind != "overtaking":  # Rule 19(d); on a boundary, either
        return -1.0 if -170.0 < bearing_deg < 85.0 else 1.0 if 95.0 < bearing_deg < 170.0 else 0.0
    return -1.0 if encounter.kind in ("head_on", "crossing") and abs(bearing_deg) < 108.0 else 0.0


def wrong_turn_deg(encounter: Encounter, samples: int | None = None) -> float:
    """Beyond both the heading at the onset and the route's: coming back to the leg is no turn the wrong way."""
    side = forbidden_side(encounter)
    wrong_deg = np.minimum(side * encounter.turn_deg, side * encounter.off_route_deg)
    # Nor is the crab angle that a boat needs, on slowing in a current, to keep to the same track.
    crabbing = (encounter.speed_share < 0.85) & (side * encounter.off_track_deg < NOTICED_TURN_DEG)
    wrong_deg = np.where(crabbing, 0.0, wrong_deg)
    counts = (encounter.speed_share > STOPPED) & (np.arange(len(wrong_deg)) <= encounter.closest - encounter.onset)
    if encounter.kind == "crossing" and encounter.onset_bearing_deg < 0.0 and encounter.rule != "19":
        counts &= encounter.to_port  # Rule 17(c) is for a vessel on the port side, and this one may have crossed
    return float(np.where(counts, wrong_deg, 0.0)[:samples].max())


def acted_early_s(encounter: Encounter, truth: Truth, around: Circumstances) -> float:
    """How long before Rule 17(a)(ii) could excuse it a stand-on vessel altered."""
    if encounter.acted is None:
        return 0.0
    left_s = truth.time_s[encounter.onset] + encounter.onset_tcpa_s - truth.time_s[encounter.onset + encounter.acted]
    # Hagen's stages go by range, and a ship that closes slowly is near long before it is soon.
    near_s = STAGE_3 * around.aside_m / encounter.onset_range_m * encounter.onset_tcpa_s
    return float(left_s - max(STAGE_3 * around.sidestep_s, near_s))


def breaches(encounter: Encounter, truth: Truth, index: int, around: Circumstances) -> Iterator[str]:
    """A ship that alters excuses only what own ship does, or has yet to do, after that."""
    # Action for one ship may take own ship far from another, which then has no claim on it.
    concerned = not (around.crowded and around.kept > WELL_CLEAR)
    bound = concerned and encounter.onset_tcpa_s > around.sidestep_s and not around.torn
    held, wrong_side = encounter.ship_held, passed_on_the_wrong_side(encounter, truth, index)
    if bound and wrong_side and truth.time_s[encounter.onset + held - 1] > truth.time_s[encounter.closest] - PERSISTS_S:
        yield wrong_side
    if bound and not around.confined and wrong_turn_deg(encounter, held) > NOTICED_TURN_DEG:
        yield "turned to port" if forbidden_side(encounter) < 0.0 else "turned towards a ship abaft the beam"
    held_for_long = held == len(encounter.turn_deg) or _share_gone(encounter, truth, held) > IN_GOOD_TIME
    if encounter.rule == "17":
        if not around.crowded and not around.confined and acted_early_s(encounter, truth, around) > 0.0:
            yield "did not stand on"
    elif bound and held_for_long and encounter.onset_kept < PLAIN_RISK:
        yield from _faults_in_giving_way(encounter, truth, around)


def _faults_in_giving_way(encounter: Encounter, truth: Truth, around: Circumstances) -> Iterator[str]:
    # The channel may decide the course, but a boat can always slow for a ship that crosses.
    if lateness(encounter, truth) > IN_GOOD_TIME and (encounter.kind == "crossing" or not around.confined):
        yield "did not act early"
    if around.confined:
        return
    if encounter.rule == "14":
        if np.maximum(encounter.turn_deg, encounter.off_route_deg).max() < BOLD_TURN_DEG:
            yield "did not turn boldly to starboard"
    elif not encounter.bold.any():
        yield "made no bold alteration"
