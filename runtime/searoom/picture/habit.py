"""How a vessel has been manoeuvring, which says how far a straight line will go on describing it."""

import math

from searoom.kernel import kernel
from searoom.picture.globe import clamp, norm
from searoom.records import Record

RECENT_S, LONG_S, RESTLESS_S = 40.0, 240.0, 600.0


class Habit(Record):
    # Its velocity, less its mean velocity over about the last RECENT_S, and over LONG_S.
    recent_north_mps: float
    recent_east_mps: float
    long_north_mps: float
    long_east_mps: float
    restless_mps: float  # the usual size of the first
    watched_s: float


@kernel
def _lag_mps(lag_mps: float, change_mps: float, dt_s: float, memory_s: float) -> float:
    """The change is spread over the time between the reports, so the result is the same at any rate of reporting."""
    lost = -math.expm1(-dt_s / memory_s)
    return lag_mps * (1.0 - lost) + change_mps * (lost * memory_s / dt_s if dt_s > 0.0 else 1.0)


@kernel
def note_change(habit: Habit, north_mps: float, east_mps: float, dt_s: float) -> None:
    """Its velocity has changed by this much since the last report."""
    habit.recent_north_mps = _lag_mps(habit.recent_north_mps, north_mps, dt_s, RECENT_S)
    habit.recent_east_mps = _lag_mps(habit.recent_east_mps, east_mps, dt_s, RECENT_S)
    habit.long_north_mps = _lag_mps(habit.long_north_mps, north_mps, dt_s, LONG_S)
    habit.long_east_mps = _lag_mps(habit.long_east_mps, east_mps, dt_s, LONG_S)
    habit.watched_s += dt_s
    weight = clamp(dt_s / clamp(habit.watched_s, 1.0, RESTLESS_S), 0.0, 1.0)
    habit.restless_mps += weight * (norm(habit.recent_north_mps, habit.recent_east_mps) - habit.restless_mps)
