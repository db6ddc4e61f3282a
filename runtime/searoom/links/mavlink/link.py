"""The conversation with the autopilot. It never arms the boat, and asks for a mode only at a person's word."""

import io
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pymavlink.dialects.v20 import common as mav

from searoom.config.boat import Config
from searoom.links.contract import LOST_S, Bearing, CourseLink, Timer
from searoom.links.mavlink.survey import SPEED, Survey, command
from searoom.links.mavlink.telemetry import RATES_HZ, Telemetry
from searoom.picture.routes.draft import Unusable
from searoom.wire.reports import Charge, OwnReport

HOLD, GUIDED = 4, 15
MODE_NAMES = {0: "MANUAL", 1: "ACRO", 3: "STEERING", HOLD: "HOLD", 5: "LOITER", 10: "AUTO", 11: "RTL", 12: "SMART_RTL"}
# With a yaw as well, a southerly velocity is taken as astern. A zero velocity would be taken as north.
VELOCITY_ONLY, YAW_ONLY = 3559, 2559
TARGET_S, PING_S, HEARTBEAT_S, MODE_RETRY_S, STREAMS_S = 0.2, 0.5, 1.0, 0.3, 2.0
BLIND_TRIES = 3  # of HOLD, with no news of the mode
BUSIEST_BYTES_PER_S = 1200
_BOATS = (mav.MAV_TYPE_GROUND_ROVER, mav.MAV_TYPE_SURFACE_BOAT)


class Mavlink(CourseLink):
    least_rate_hz = 5.0

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        import shapely  # noqa: F401  # for its fence, which must not wait for a disk

        assert config.autopilot is not None
        self._wanted_system, self._target, self._others = config.autopilot.system_id, (0, 0), False
        self._outbox = io.BytesIO()
        self._mav = mav.MAVLink(self._outbox, srcComponent=mav.MAV_COMP_ID_ONBOARD_COMPUTER)
        self._mav.robust_parsing = True
        self._survey, self._telemetry, self._is_surveyed = Survey(), Telemetry(), False
        self._targets, self._pings, self._heartbeats = Timer(TARGET_S), Timer(PING_S), Timer(HEARTBEAT_S)
        self._mode_retries, self._streams = Timer(MODE_RETRY_S), Timer(STREAMS_S / len(RATES_HZ))
        self._streamed_s, self._requested_s = (dict.fromkeys(RATES_HZ, -math.inf) for _ in range(2))
        self._answered_s = -math.inf
        self._mode, self._armed, self._is_a_boat = -1, False, True
        self._asked_mode, self._mode_tries, self._was_granted, self._is_driving = -1, 0, False, False

    @staticmethod
    def bytes_per_s(rate_hz: float) -> float:
        return BUSIEST_BYTES_PER_S

    def hear(self, data: bytes, now_s: float) -> list[OwnReport | Charge]:
        reports: list[OwnReport | Charge] = []
        for message in self._mav.parse_buffer(data) or ():
            kind, sender = message.get_type(), (message.get_srcSystem(), message.get_srcComponent())
            if kind == "HEARTBEAT" and message.autopilot == mav.MAV_AUTOPILOT_ARDUPILOTMEGA:
                self._take_heartbeat(message, sender, now_s)
            elif sender == self._target != (0, 0):
                self._take_answer(message, now_s)
                reports += self._telemetry.reports(message)
        return reports

    def silent_s(self, now_s: float) -> float:
        """Its heartbeat shows only that one direction works."""
        return now_s - min(self._answered_s, self.heard_s + HEARTBEAT_S)

    def prepare(self) -> None:
        self.takeover = self.cut = None
        self._survey, self._is_surveyed = Survey(), False
        self._was_granted = False

    def refusals(self, now_s: float) -> Iterator[str]:
        yield from super().refusals(now_s)
        if now_s - self.heard_s > LOST_S:
            yield "no heartbeat from an ArduPilot autopilot"
            return
        checks = (
            (self._is_a_boat, "the autopilot does not run Rover"),
            (not self._others, "more than one autopilot is heard: set [autopilot] system_id"),
            (self._armed, "the autopilot is not armed, which Searoom never does"),
            (self._is_surveyed, "the autopilot has not yet given its parameters and fence"),
        )
        yield from (refusal for passed, refusal in checks if not passed)
        if self._is_surveyed:
            yield from self._survey.objections()

    def claim(self, now_s: float) -> str | None:
        if self._asked_mode != GUIDED:
            self._asked_mode, self._was_granted = GUIDED, False
        if self._mode == GUIDED:
            return None
        if not self._was_granted:
            self._ask_for(GUIDED, now_s)
        return "the autopilot has not gone into guided mode"

    def notes(self) -> Iterator[str]:
        return self._survey.notes()

    def drive(self, bearing: Bearing, now_s: float) -> bytes:
        self._is_driving = True
        if self._targets.rings(now_s):
            heading_rad, speed_mps = math.remainder(bearing.heading_rad, math.tau), bearing.ahead_mps
            mask, yaw_rad = (VELOCITY_ONLY, 0.0) if speed_mps > 0.0 else (YAW_ONLY, heading_rad)
            velocity = (speed_mps * math.cos(heading_rad), speed_mps * math.sin(heading_rad), 0.0)
            frame, none = mav.MAV_FRAME_LOCAL_NED, (0.0, 0.0, 0.0)
            self._mav.set_position_target_local_ned_send(
                0, *self._target, frame, mask, *none, *velocity, *none, yaw_rad, 0.0
            )
        return self._keep_in_touch(now_s)

    def halt(self, now_s: float) -> bytes:
        """While the line is down a person may change the mode, which a late HOLD would then take back."""
        if self._is_driving:
            self._asked_mode, self._mode_tries, self._was_granted, self._is_driving = HOLD, 0, False, False
            self._mode_retries.rang_s = -math.inf
        if (
            (self._asked_mode, self._mode) == (HOLD, GUIDED)
            and self._mode_tries < BLIND_TRIES
            and not self._was_granted
        ):
            self._ask_for(HOLD, now_s)
        return self._keep_in_touch(now_s)

    def stand_by(self, now_s: float, *, engaging: bool) -> bytes:
        self._is_driving = False
        return self._keep_in_touch(now_s)

    def _take_heartbeat(self, message: Any, sender: tuple[int, int], now_s: float) -> None:
        if self._target == (0, 0) and self._wanted_system in (None, sender[0]):
            self._target = sender
        if sender != self._target:
            self._others = self._wanted_system is None
            return
        mode, armed = message.custom_mode, bool(message.base_mode & mav.MAV_MODE_FLAG_SAFETY_ARMED)
        if mode not in (self._mode, self._asked_mode, GUIDED) and self._mode >= 0:
            self.takeover = f"the autopilot was put in {MODE_NAMES.get(mode, f'mode {mode}')}"
        if mode == self._asked_mode == HOLD:  # so that it is not asked for again, if someone goes back to guided
            self._asked_mode = -1
        if self._armed and not armed:
            self.cut = "the autopilot was disarmed"
        self._mode, self._armed, self._is_a_boat, self.heard_s = mode, armed, message.type in _BOATS, now_s
        self._mode_tries = 0

    def _take_answer(self, message: Any, now_s: float) -> None:
        kind = message.get_type()
        if message.get_msgId() in self._streamed_s:
            self._streamed_s[message.get_msgId()] = now_s
        elif kind == "COMMAND_ACK" and message.command == mav.MAV_CMD_DO_SET_MODE:
            self._was_granted = message.result == mav.MAV_RESULT_ACCEPTED
        elif kind == "PARAM_VALUE":
            self._answered_s, was = now_s, self._survey.values.get(message.param_id)
            self._survey.take(message)
            if self._is_surveyed and self._survey.values.get(message.param_id) != was:
                self._adopt_survey()
        else:
            self._survey.take(message)

    def _adopt_survey(self) -> None:
        self._is_surveyed = self._survey.awaited() is None
        with suppress(Unusable):  # which is among the refusals
            self.bounds = self._survey.bounds()

    def _ask_for(self, mode: int, now_s: float) -> None:
        if self._mode_retries.rings(now_s):
            self._mode_tries += 1
            self._mav.send(command(self._target, mav.MAV_CMD_DO_SET_MODE, mav.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED, mode))

    def _keep_in_touch(self, now_s: float) -> bytes:
        if self._target != (0, 0):
            self._choose_an_id()
            for message in self._chores(now_s):
                self._mav.send(message)
        said = self._outbox.getvalue()
        self._outbox.seek(0)
        self._outbox.truncate()
        return said

    def _choose_an_id(self) -> None:
        """The boat's own, as is the custom. Under the ground station's, it would hide that link's loss."""
        if self._is_surveyed or not self._mav.srcSystem:
            system = self._target[0]
            self._mav.srcSystem = system % 254 + 1 if system in (self._survey.ground_station, 255) else system

    def _chores(self, now_s: float) -> Iterator[Any]:
        yield from self._survey.questions(self._target, now_s)
        if not self._is_surveyed and self._survey.awaited() is None:
            self._adopt_survey()
        elif self._is_surveyed and self._heartbeats.rings(now_s):
            yield mav.MAVLink_heartbeat_message(
                mav.MAV_TYPE_ONBOARD_CONTROLLER, mav.MAV_AUTOPILOT_INVALID, 0, 0, mav.MAV_STATE_ACTIVE, 3
            )
        if self._pings.rings(now_s):
            yield mav.MAVLink_param_request_read_message(*self._target, SPEED.encode(), -1)
        if self._streams.rings(now_s):
            yield from self._ask_for_a_stream(now_s)

    def _ask_for_a_stream(self, now_s: float) -> Iterator[Any]:
        """Each in turn, and again if it stops, as after the autopilot's restart."""
        number = min(self._requested_s, key=self._requested_s.__getitem__)
        if self._requested_s[number] == -math.inf or now_s - self._streamed_s[number] > 2.0 / RATES_HZ[number]:
            yield command(self._target, mav.MAV_CMD_SET_MESSAGE_INTERVAL, number, 1e6 / RATES_HZ[number])
        self._requested_s[number] = now_s
