"""What must be true for the boat to steer itself. Every reason not to engage is named at once."""

from collections.abc import Iterator
from typing import NamedTuple

from searoom.picture.instruments import Instruments
from searoom.picture.sources import FRESH_S
from searoom.supervisor.health import MOST_DEBT_S, Health
from searoom.supervisor.table import Task


class Plan(NamedTuple):
    has_route: bool
    has_waters: bool
    flaw: str | None  # why the route cannot be sailed inside the autopilot's own fence
    start_m: float  # to the first waypoint; 0 once on the route
    within_m: float


def boat_refusals(health: Health, instruments: Instruments, now_s: float) -> Iterator[str]:
    has_fix = health.fix_age_s <= FRESH_S
    knows_velocity = instruments.velocity.fresh(now_s) is not None or instruments.has_settled()
    no_heading = "magnetic heading but no variation" if instruments.lacks_variation else "no heading"
    checks = (
        (has_fix, "no position"),
        (knows_velocity or not has_fix, "no speed over the ground yet"),
        (health.compass_age_s <= FRESH_S, no_heading),
        (health.whereabouts is None, f"own position is {health.whereabouts}"),
        (health.overrun_debt_s <= MOST_DEBT_S, "the loop is not keeping time"),
    )
    return (refusal for passed, refusal in checks if not passed)


def task_refusals(task: Task, plan: Plan, health: Health) -> Iterator[str]:
    """A boat that is unfit for its route may still hold, or come home."""
    if not plan.has_waters:
        yield "no chart or fence: name one, or set [mission] open_water = true if the water is open"
    far = (
        f"the first waypoint is over {plan.within_m:,.0f} m off: check the route, or [mission] first_waypoint_within_m"
    )
    checks = (
        (plan.has_route, "no route: set [mission] route"),
        (plan.flaw is None, f"inside the autopilot's fence, {plan.flaw}"),
        (plan.start_m <= plan.within_m, far),
        (not health.battery_is_low, "the battery is low"),
        (not health.deaf_s, "the AIS receiver is silent"),
    )
    yield from (refusal for passed, refusal in checks if task == "route" and not passed)
