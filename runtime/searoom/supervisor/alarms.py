"""Alarms are `code: words`. The text stays the same for as long as the cause lasts."""

from collections.abc import Iterator

from searoom.picture.sources import FRESH_S, Source
from searoom.supervisor.checks import Health
from searoom.supervisor.modes import Supervisor

MODELS_SILENT = "models_silent: no usable answer from the models, so the classical planner proposes"
TOO_MANY_TARGETS = "too_many_targets: the farthest are being left out"
OFF_TRACK = "off_track: the boat cannot hold its track"
NO_WAY = "no_way: no way through the water to the next waypoint has been found"
NO_SAFE_ORDER = "no_safe_order: no manoeuvre keeps the least margin"


def own_ship_alarms(supervisor: Supervisor, health: Health) -> Iterator[str]:
    if supervisor.mode == "failsafe":
        yield f"failsafe: {supervisor.reason}; thrust is off until engaged again"
    if supervisor.refusals:
        yield f"{'not_engaged' if supervisor.engaging else 'engage_lapsed'}: {'; '.join(supervisor.refusals)}"
    if health.fix_age_s > FRESH_S:
        yield "no_position: own position is not current"
    if health.whereabouts:
        yield f"out_of_bounds: own position is {health.whereabouts}"
    # A boat that is only watching needs no compass.
    if health.heading_age_s > FRESH_S and supervisor.mode != "shadow":
        yield "no_heading: own heading is not current"


def collision_risk(target_id: str) -> str:
    return f"collision_risk: {target_id}"


def target_lost(target_id: str) -> str:
    return f"target_lost: {target_id} is a risk and has gone silent"


def input_lost(source: str) -> str:
    return f"input_lost: {source}"


def sources_disagree(quantity: str, believed: Source | None, other: Source) -> str:
    return f"sources_disagree: {quantity} is taken from {believed}, and {other} differs"
