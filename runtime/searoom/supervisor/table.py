"""The modes and the failsafes. No row leads to steering from a state that is not: only a person's word does."""

from typing import Literal, NamedTuple

Task = Literal["route", "hold", "return"]
State = Literal["shadow", "manual", "stopped", "failsafe"] | Task
Mode = Literal["shadow", "auto", "manual", "failsafe"]
Event = Literal[
    "takeover",
    "stop",
    "cut",
    "link_lost",
    "overrun",
    "position_lost",
    "aground",
    "heading_lost",
    "not_following",
    "astray",
    "battery_low",
    "deaf",
    "arrived",
]

STEERING: tuple[Task, ...] = ("route", "hold", "return")
MODES: dict[State, Mode] = {
    "shadow": "shadow",
    "route": "auto",
    "hold": "auto",
    "return": "auto",
    "manual": "manual",
    "stopped": "failsafe",
    "failsafe": "failsafe",
}


class Row(NamedTuple):
    event: Event
    leaves: tuple[State, ...]
    enters: State
    reason: str  # unless the event brings its own
    at_onset: bool = False  # it acts once, so that a person can overrule it


# The first rows act first.
TABLE = (
    Row("takeover", (*STEERING, "stopped", "failsafe"), "manual", "a person took the helm"),
    Row("stop", (*STEERING, "failsafe"), "stopped", "told to stop"),
    Row("cut", STEERING, "stopped", "the thrust was cut"),
    Row("link_lost", STEERING, "failsafe", "the link to the autopilot was lost"),
    Row("overrun", STEERING, "failsafe", "the loop could not keep time"),
    Row("position_lost", STEERING, "failsafe", "position lost"),
    Row("aground", STEERING, "failsafe", "own position is on land"),
    Row("heading_lost", STEERING, "failsafe", "heading lost"),
    Row("not_following", STEERING, "failsafe", "the heading does not follow the order"),
    Row("astray", STEERING, "failsafe", "the boat could not get back inside the fence"),
    Row("battery_low", ("route", "hold"), "return", "the battery is low", at_onset=True),
    Row("deaf", ("route",), "hold", "the AIS receiver is silent", at_onset=True),
    Row("arrived", ("route",), "hold", "at the end of the route"),
    Row("arrived", ("return",), "hold", "at the recovery point"),
)
