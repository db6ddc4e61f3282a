"""Reads the autopilot's parameters and fence, a few messages at a time, so that the line is never flooded."""

import math
from collections.abc import Iterator
from typing import Any

from pymavlink.dialects.v20 import common as mav

from searoom.links.contract import Bounds
from searoom.links.mavlink.telemetry import fix_of
from searoom.picture.routes.draft import Unusable
from searoom.picture.routes.mission import KEEP_IN_CIRCLE, Item, draft_from
from searoom.wire.reports import Fix

SPEED = "WP_SPEED"
# Releases differ in which of these they have.
PARAMETERS = (
    *(SPEED, "CRUISE_SPEED", "ATC_STR_RAT_MAX", "ATC_TURN_MAX_G", "TURN_MAX_G"),
    *("FENCE_ENABLE", "FENCE_TYPE", "FENCE_RADIUS", "FENCE_MARGIN"),
    *("FS_GCS_ENABLE", "FS_EKF_ACTION", "GUID_TIMEOUT", "BATT_LOW_VOLT", "SYSID_MYGCS", "MAV_GCS_SYSID"),
)
AT_ONCE, TRIES, RETRY_S = 2, 4, 0.4
CIRCLE, POLYGONS = 2, 4  # bits of FENCE_TYPE
MOST_CORNERS = 255  # as in ArduPilot
GRAVITY_MPS2 = 9.81
BEFORE_ITS_OWN = 1.03  # of BATT_LOW_VOLT, so that the boat is on its way home before the autopilot acts
LONGEST_TIMEOUT_S, SHORTEST_TIMEOUT_S = 10.0, 2.0


class Survey:
    def __init__(self) -> None:
        self.values: dict[str, float] = {}
        self._tries = dict.fromkeys(PARAMETERS, 0)
        self._asked_s: dict[str, float] = {}
        self._home: Fix | None = None
        self._corners: int | None = None
        self._items: list[Item] = []
        self._owes_thanks = False

    def take(self, message: Any) -> None:
        match message.get_type():
            case "PARAM_VALUE" if message.param_id in PARAMETERS and math.isfinite(message.param_value):
                self.values[message.param_id] = message.param_value
            case "HOME_POSITION":
                self._home = fix_of(message.latitude, message.longitude)
            case "MISSION_COUNT" if message.mission_type == mav.MAV_MISSION_TYPE_FENCE and self._corners is None:
                self._corners, self._owes_thanks = min(message.count, MOST_CORNERS), True
            case "MISSION_ITEM_INT" if message.mission_type == mav.MAV_MISSION_TYPE_FENCE:
                if message.seq == len(self._items) < (self._corners or 0):
                    place, where = f"its item {message.seq + 1}", (message.x / 1e7, message.y / 1e7)
                    self._items.append(Item(place, message.command, message.frame, message.param1, None, *where))

    def questions(self, target: tuple[int, int], now_s: float) -> list[Any]:
        due = [name for name in self._unanswered() if now_s - self._asked_s.get(name, -math.inf) >= RETRY_S][:AT_ONCE]
        for name in due:
            self._asked_s[name] = now_s
            self._tries[name] = self._tries.get(name, 0) + (SPEED in self.values)  # until then the line may be down
        if self._owes_thanks and len(self._items) == self._corners:
            self._owes_thanks = False
            return [mav.MAVLink_mission_ack_message(*target, mav.MAV_MISSION_ACCEPTED, mav.MAV_MISSION_TYPE_FENCE)]
        return [self._question(name, target) for name in due]

    def awaited(self) -> str | None:
        return next(self._unanswered(), None)

    def bounds(self) -> Bounds:
        """Raises Unusable."""
        value, items = self.values.get, list(self._items) if self._fence_has(POLYGONS) else []
        if self._fence_has(CIRCLE) and self._home:
            centre = map(math.degrees, self._home)
            items.append(Item("FENCE_RADIUS", KEEP_IN_CIRCLE, 0, value("FENCE_RADIUS"), None, *centre))
        fence = draft_from(items, None)
        return Bounds(
            _limit(value(SPEED) or value("CRUISE_SPEED")),
            math.radians(_limit(value("ATC_STR_RAT_MAX"))),
            GRAVITY_MPS2 * _limit(value("ATC_TURN_MAX_G") or value("TURN_MAX_G")),
            fence.keep_in,
            fence.keep_out,
            value("FENCE_MARGIN", 0.0) if items else 0.0,
            BEFORE_ITS_OWN * value("BATT_LOW_VOLT", 0.0) or None,
        )

    def objections(self) -> Iterator[str]:
        try:
            self.bounds()
        except Unusable as error:
            yield f"the autopilot's fence cannot be used: {error}"
        if not SHORTEST_TIMEOUT_S <= self.values.get("GUID_TIMEOUT", 3.0) <= LONGEST_TIMEOUT_S:
            yield f"GUID_TIMEOUT must be from {SHORTEST_TIMEOUT_S:g} to {LONGEST_TIMEOUT_S:g} s"

    def notes(self) -> Iterator[str]:
        if self.values.get("FS_GCS_ENABLE"):
            yield "FS_GCS_ENABLE is on: if the ground station is lost, the autopilot takes over, with no avoidance"
        if self.values.get("FS_EKF_ACTION") == 0:
            yield "FS_EKF_ACTION is 0: the autopilot will not stop by itself for a bad position"

    @property
    def ground_station(self) -> float:
        return self.values.get("MAV_GCS_SYSID", self.values.get("SYSID_MYGCS", 255))

    def _fence_has(self, bit: int) -> bool:
        return bool(self.values.get("FENCE_ENABLE") and int(self.values.get("FENCE_TYPE", CIRCLE | POLYGONS)) & bit)

    def _unanswered(self) -> Iterator[str]:
        yield from (name for name in PARAMETERS if name not in self.values and self._tries[name] < TRIES)
        if self._fence_has(CIRCLE) and self._home is None:
            yield "home position"
        if self._fence_has(POLYGONS) and len(self._items) != self._corners:
            yield "fence" if self._corners is None else f"fence item {len(self._items) + 1}"

    def _question(self, name: str, target: tuple[int, int]) -> Any:
        if name in PARAMETERS:
            return mav.MAVLink_param_request_read_message(*target, name.encode(), -1)
        if name == "home position":
            return command(target, mav.MAV_CMD_REQUEST_MESSAGE, mav.MAVLINK_MSG_ID_HOME_POSITION)
        if name == "fence":
            return mav.MAVLink_mission_request_list_message(*target, mav.MAV_MISSION_TYPE_FENCE)
        return mav.MAVLink_mission_request_int_message(*target, len(self._items), mav.MAV_MISSION_TYPE_FENCE)


def command(target: tuple[int, int], number: int, first: float, second: float = 0.0) -> Any:
    return mav.MAVLink_command_long_message(*target, number, 0, first, second, 0, 0, 0, 0, 0)


def _limit(value: float | None) -> float:
    """Zero stands for none."""
    return value if value and value > 0.0 else math.inf
