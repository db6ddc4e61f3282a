"""Alarms are `code: words`. The text stays the same for as long as the cause lasts."""

from collections.abc import Iterator

from searoom.links.contract import LOST_S, Link
from searoom.picture.sources import FRESH_S, Source
from searoom.supervisor.health import Health
from searoom.supervisor.modes import Supervisor

MODELS_SILENT = "models_silent: no usable answer from the models, so the classical planner proposes"
TOO_MANY_TARGETS = "too_many_targets: the farthest are being left out"
OFF_TRACK = "off_track: the boat cannot hold its track"
NO_WAY = "no_way: no way through the water to the next waypoint has been found"
LOOP_OVERRUN = "loop_overrun: ticks have been missed"
ROUTE_ENDING = "route_ending: the route ends soon, and only a person can stop the boat"
NO_SAFE_ORDER = "no_safe_order: no manoeuvre keeps the least margin"


def helm_alarms(supervisor: Supervisor, link: Link, now_s: float) -> Iterator[str]:
    if supervisor.mode == "failsafe":
        outcome = "thrust is off until engaged again" if link.can_stop else "the course is held, still under power"
        yield f"failsafe: {supervisor.reason}; {outcome}"
    if supervisor.mode == "manual":
        yield f"avoidance_off: {supervisor.reason}; Searoom only warns until engaged again"
    if supervisor.refusals:
        yield f"{'not_engaged' if supervisor.wanted else 'engage_lapsed'}: {'; '.join(supervisor.refusals)}"
    if link.silent_s(now_s) > LOST_S:
        yield "autopilot_lost: nothing is known to reach it"


def health_alarms(health: Health, *, is_watching: bool) -> Iterator[str]:
    if health.fix_age_s > FRESH_S:
        yield "no_position: own position is not current"
    if health.has_jumped:
        yield "position_jumped: the receiver is not believed"
    if health.whereabouts:
        yield f"out_of_bounds: own position is {health.whereabouts}"
    if health.compass_age_s > FRESH_S and not is_watching:  # which needs no compass
        yield "no_heading: own heading is not current"
    if health.deaf_s:
        yield "ais_silent: nothing is heard, though ships were near"
    if health.battery_is_low:
        yield "battery_low: the battery is low"


def collision_risk(target_id: str) -> str:
    return f"collision_risk: {target_id}"


def target_lost(target_id: str) -> str:
    return f"target_lost: {target_id} is a risk and has gone silent"


def input_lost(source: str) -> str:
    return f"input_lost: {source}"


def sources_disagree(quantity: str, believed: Source | None, other: Source) -> str:
    return f"sources_disagree: {quantity} is taken from {believed}, and {other} differs"
