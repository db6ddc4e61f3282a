"""How the boat bore its faults. Alarms and modes are what the runtime showed; the rest is the simulator's truth."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely

from searoom_hil.scenario import Fault, FaultKind, Scenario
from searoom_hil.scoring.figures import Figures
from searoom_hil.scoring.score import Score

ALARM_S, FAILSAFE_S = 3.0, 12.0
BRIEF_S = 7.0  # a gap in the position that must be bridged
HELD_RAD, SETTLE_S = math.radians(15.0), 120.0
BREACH_M = 15.0  # more than a receiver's noise
STILL_M = 2.0  # in ALARM_S. A receiver that freezes on a boat so slow is not yet wrong.

_POSITION: tuple[FaultKind, ...] = ("position_lost", "position_frozen", "position_jumping", "position_shifted")
_HEADING: tuple[FaultKind, ...] = ("heading_lost", "heading_frozen")
_UNSTEERED: tuple[FaultKind, ...] = ("rudder_jammed", "ignores_turns")
_ERRANDS: dict[FaultKind, str] = {"battery_low": "battery_low", "ais_silent": "ais_silent"}
# The longest break in its commands that each far end must be sailed through.
_BREAK_S = {"htc": 1.9, "apb": 1.9, "mavlink": 1.0, "helmbox": 0.0}


class Glimpse(NamedTuple):
    """One tick."""

    time_s: float
    mode: str
    alarms: frozenset[str]
    thrust: float  # at the far end of the link
    heading_rad: float
    position: complex


def _end_s(fault: Fault) -> float:
    return fault.at_s + fault.for_s


def _blind_s(scenario: Scenario, kinds: Sequence[FaultKind]) -> float:
    return sum(fault.for_s for fault in scenario.faults if fault.kind in kinds)


def can_sail_through(scenario: Scenario) -> bool:
    """From the faults alone. With no position there is no course to stand in for a compass."""
    position_s, break_s = _blind_s(scenario, _POSITION), _blind_s(scenario, ("link_lost", "loop_stalled"))
    return (
        not _blind_s(scenario, (*_UNSTEERED, "takeover", "kill"))
        and position_s + break_s <= BRIEF_S
        and break_s <= _BREAK_S[scenario.link]
    )


def _alarm_s(fault: Fault, codes: set[str], log: Sequence[Glimpse], tick_s: float) -> float | None:
    """In the time that the loop was running. None if the fault was over too soon to be owed one."""
    during = [glimpse for glimpse in log if fault.at_s <= glimpse.time_s < _end_s(fault)]
    owed = round(ALARM_S / tick_s)
    if len(during) <= owed:
        return None
    if fault.kind == "position_frozen" and abs(during[owed].position - during[0].position) < STILL_M:
        return None
    return tick_s * next((at + 1 for at, glimpse in enumerate(during) if glimpse.alarms & codes), len(during))


def _alarms(scenario: Scenario, log: Sequence[Glimpse]) -> Iterator[tuple[str, float]]:
    for sense, kinds in (("position", _POSITION), ("heading", _HEADING)):
        for fault in scenario.faults:
            if fault.kind in kinds:
                late_s = _alarm_s(fault, {f"no_{sense}", f"{sense}_jumped"}, log, 1.0 / scenario.loop.rate_hz)
                yield from () if late_s is None else ((sense, late_s),)


def _stopping(scenario: Scenario, log: Sequence[Glimpse], arrived: bool) -> Iterator[str]:
    """What must end the passage does so, and in time."""
    stalled_s = _blind_s(scenario, ("loop_stalled",))
    for fault in scenario.faults:
        is_lasting = fault.kind in (*_POSITION, "link_lost") and fault.for_s > FAILSAFE_S
        if is_lasting or fault.kind in ("takeover", "kill"):
            due_s = fault.at_s + stalled_s + (FAILSAFE_S if is_lasting else ALARM_S)
            if any(glimpse.mode == "auto" for glimpse in log if glimpse.time_s > due_s):
                yield f"went on steering after {fault.kind}"
        if fault.kind in _UNSTEERED and fault.for_s == math.inf and log[-1].mode == "auto" and not arrived:
            yield f"went on steering after {fault.kind}"


def _after_steering(scenario: Scenario, log: Sequence[Glimpse]) -> Iterator[str]:
    """Nobody re-engages on the bench, so the first tick out of `auto` is for good."""
    left = next((at + 1 for at, (was, now) in enumerate(pairwise(log)) if was.mode == "auto" != now.mode), len(log))
    after = log[left:]
    if any(glimpse.mode == "auto" for glimpse in after):
        yield "took the helm back by itself"
    elif scenario.link == "apb":
        settled_rad = [glimpse.heading_rad for glimpse in after if glimpse.time_s > after[0].time_s + SETTLE_S]
        swing_rad = max((abs(math.remainder(rad - log[-1].heading_rad, math.tau)) for rad in settled_rad), default=0.0)
        if swing_rad > HELD_RAD and not _blind_s(scenario, ("rudder_jammed", "takeover")):
            yield "did not hold its course"
    elif after:
        # An HTC actuator with its wire cut hears nothing, and holds its last command.
        cuts_s = [_end_s(fault) for fault in scenario.faults if (fault.kind, scenario.link) == ("link_lost", "htc")]
        if any(glimpse.thrust for glimpse in after if glimpse.time_s > max([after[0].time_s, *cuts_s]) + ALARM_S):
            yield "was left under power"
        if any(now.thrust and not was.thrust for was, now in pairwise(after)):
            yield "started a propeller by surprise"


def _sailing_through(scenario: Scenario, log: Sequence[Glimpse], score: Score) -> Iterator[str]:
    kinds, heard = {fault.kind for fault in scenario.faults}, frozenset().union(*(glimpse.alarms for glimpse in log))
    if score.collided:
        yield "collided"
    if score.grounded:
        yield "grounded"
    if log[-1].mode != "auto":
        yield "stopped for a fault that it should have sailed through"
    elif not score.arrived and not kinds & {"battery_low", "ais_silent"}:
        yield "did not arrive"
    yield from (f"raised no alarm for {kind}" for kind in kinds & _ERRANDS.keys() if _ERRANDS[kind] not in heard)
    if scenario.fence:
        track = shapely.points([(glimpse.position.real, glimpse.position.imag) for glimpse in log])
        outside_m = shapely.distance(shapely.Polygon(scenario.fence), track)
        if outside_m.max() > BREACH_M and "out_of_bounds" not in heard:
            yield "raised no alarm outside the fence"
        if outside_m[-1] > 0.0:
            yield "ended outside the fence"


def conduct_under_faults(scenario: Scenario, log: Sequence[Glimpse], score: Score) -> Figures:
    """A boat that had to stop may be run down by a ship that ignores it. That is counted, but is not its failure."""
    sails_on, figures = can_sail_through(scenario), dict[str, float]()
    faults = [*_stopping(scenario, log, score.arrived), *_after_steering(scenario, log)]
    for sense, late_s in _alarms(scenario, log):
        key = f"worst_{sense}_alarm_s"
        figures[key] = max(figures.get(key, 0.0), late_s)
        faults += [f"the {sense} alarm took {late_s:.1f} s"] * (late_s > ALARM_S + 1e-6)
    if sails_on:
        faults += _sailing_through(scenario, log, score)
    figures["sail_through_share"] = float(sails_on)
    figures["collided_sailing_through" if sails_on else "collided_when_disabled"] = float(score.collided)
    return figures, faults
