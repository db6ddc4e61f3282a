"""After ArduPilot Rover 4.6, armed and holding a course in AUTO. Its filter is stood in for by the raw sensors."""

import io
import math
from typing import Any

from pymavlink.dialects.v20 import common as mav

from searoom.units import KNOT_MPS
from searoom_hil.autopilots.base import Autopilot
from searoom_hil.autopilots.helmsman import Helmsman
from searoom_hil.faults import Faults
from searoom_hil.instruments import Instruments
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario
from searoom_hil.sentences import EPOCH

MANUAL, HOLD, AUTO, GUIDED = 0, 4, 10, 15
TARGET_EXPIRES_S = 3.0
IGNORES_VELOCITY, IGNORES_ACCELERATION, IGNORES_YAW = 0b11000, 0b11000000, 0b10000000000
UNKNOWN = 65_535


class ArduPilot(Autopilot):
    gives_position = True

    def __init__(self, scenario: Scenario, plant: Plant, gear: Instruments, faults: Faults) -> None:
        super().__init__(scenario, plant, gear, faults)
        vessel = scenario.vessel
        self.parameters = {
            **{"WP_SPEED": vessel.max_speed_kn * KNOT_MPS, "CRUISE_SPEED": vessel.cruise_speed_kn * KNOT_MPS},
            **{"ATC_STR_RAT_MAX": 120.0, "ATC_TURN_MAX_G": 0.6, "SYSID_MYGCS": 255.0, "BATT_LOW_VOLT": 0.0},
            **{"FENCE_ENABLE": 0.0, "FENCE_TYPE": 6.0, "FENCE_RADIUS": 300.0, "FENCE_MARGIN": 2.0},
            **{"FS_GCS_ENABLE": 0.0, "FS_EKF_ACTION": 1.0, **scenario.parameters},
        }
        self.mode, self.armed = AUTO, True
        self.fence: list[tuple[int, float, int, int]] = []  # command, size, latitude and longitude
        self._helmsman = Helmsman(vessel, plant, math.radians(self.parameters["ATC_STR_RAT_MAX"]) or math.inf)
        self._target, self._target_s = (float(plant.heading_rad), scenario.start.speed_kn * KNOT_MPS), math.inf
        self._outbox = io.BytesIO()
        self._mav = mav.MAVLink(self._outbox, 1, 1)
        self._mav.robust_parsing = True
        self._periods_s, self._sent_s = {mav.MAVLINK_MSG_ID_HEARTBEAT: 1.0}, dict[int, float]()
        self._home = (round(scenario.place.lat * 1e7), round(scenario.place.lon * 1e7))

    def obey(self, data: bytes) -> None:
        for message in self._mav.parse_buffer(data) or ():
            match message.get_type():
                case "SET_POSITION_TARGET_LOCAL_NED" if self.mode == GUIDED:
                    self._take_target(message)
                case "COMMAND_LONG":
                    self._take_command(message)
                case "PARAM_REQUEST_READ" if message.param_id in self.parameters:
                    name = message.param_id
                    self._mav.param_value_send(name.encode(), self.parameters[name], 9, len(self.parameters), UNKNOWN)
                case "MISSION_REQUEST_LIST":
                    self._mav.mission_count_send(0, 0, len(self.fence), message.mission_type)
                case "MISSION_REQUEST_INT" if message.seq < len(self.fence):
                    command, size, *where = self.fence[message.seq]
                    self._mav.mission_item_int_send(0, 0, message.seq, 0, command, 0, 0, size, 0, 0, 0, *where, 0, 1)

    def run(self, now_s: float) -> bytes:
        dt_s, self.now_s = now_s - self.now_s, now_s
        self.mode = MANUAL if "takeover" in self.faults.active else self.mode
        self.armed = self.armed and "kill" not in self.faults.active
        heading_rad, speed_mps = self._target
        # Once a target has expired a boat would loiter. Here it only stops.
        if self.armed and self.mode in (AUTO, GUIDED) and speed_mps and now_s - self._target_s < TARGET_EXPIRES_S:
            error_rad = heading_rad - float(self.plant.heading_rad - self.gear.twist_rad)
            self.rudder_rad = self._helmsman.rudder_rad(error_rad, dt_s)
            self.thrust = math.copysign(self._helmsman.thrust(abs(speed_mps), dt_s), speed_mps)
        else:
            self.rudder_rad = self.thrust = 0.0
        for number, period_s in self._periods_s.items():
            if not 0.0 <= now_s - self._sent_s.get(number, -math.inf) < period_s - 1e-6:
                self._sent_s[number] = now_s
                self._report(number)
        said = self._outbox.getvalue()
        self._outbox.seek(0)
        self._outbox.truncate()
        return said

    def _take_target(self, target: Any) -> None:
        if target.type_mask & IGNORES_ACCELERATION != IGNORES_ACCELERATION:
            return
        has_yaw, speed_mps = not target.type_mask & IGNORES_YAW, min(math.hypot(target.vx, target.vy), self._top_mps)
        if target.type_mask & IGNORES_VELOCITY:
            self._target = (target.yaw, 0.0)
        elif has_yaw:
            self._target = (target.yaw, math.copysign(speed_mps, target.vx))
        else:
            self._target = (math.atan2(target.vy, target.vx), speed_mps)
        self._target_s, self.commands = self.now_s, self.commands + 1

    @property
    def _top_mps(self) -> float:
        return self.parameters["WP_SPEED"] or self.parameters["CRUISE_SPEED"]

    def _take_command(self, command: Any) -> None:
        if command.command == mav.MAV_CMD_DO_SET_MODE and self.mode != int(command.param2):
            self.mode, self._target_s = int(command.param2), -math.inf
            self._report(mav.MAVLINK_MSG_ID_HEARTBEAT)
        elif command.command == mav.MAV_CMD_SET_MESSAGE_INTERVAL:
            self._periods_s[int(command.param1)] = command.param2 / 1e6
        elif command.command == mav.MAV_CMD_REQUEST_MESSAGE:
            self._report(int(command.param1))
        self._mav.command_ack_send(command.command, mav.MAV_RESULT_ACCEPTED)

    def _report(self, number: int) -> None:
        gear, send, active = self.gear, self._mav, self.faults.active
        where = (round(math.degrees(gear.lat_rad) * 1e7), round(math.degrees(gear.lon_rad) * 1e7))
        if number == mav.MAVLINK_MSG_ID_HEARTBEAT:
            flags = mav.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED | mav.MAV_MODE_FLAG_SAFETY_ARMED * self.armed
            send.heartbeat_send(mav.MAV_TYPE_SURFACE_BOAT, mav.MAV_AUTOPILOT_ARDUPILOTMEGA, flags, self.mode, 4)
        elif number == mav.MAVLINK_MSG_ID_GLOBAL_POSITION_INT:
            heading = UNKNOWN if "heading_lost" in active else round(math.degrees(gear.heading_rad) * 100) % 36_000
            velocity = (round(gear.north_mps * 100), round(gear.east_mps * 100), 0)
            send.global_position_int_send(round(self.now_s * 1000), *where, 0, 0, *velocity, heading)
        elif number == mav.MAVLINK_MSG_ID_GPS_RAW_INT:
            send.gps_raw_int_send(0, 1 if "position_lost" in active else 3, *where, 0, *[UNKNOWN] * 4, 255)
        elif number == mav.MAVLINK_MSG_ID_SYS_STATUS:
            send.sys_status_send(0, 0, 0, 0, round(self.battery_v * 1000), -1, -1, 0, 0, 0, 0, 0, 0)
        elif number == mav.MAVLINK_MSG_ID_SYSTEM_TIME:
            send.system_time_send(round((EPOCH.timestamp() + self.now_s) * 1e6), round(self.now_s * 1000))
        elif number == mav.MAVLINK_MSG_ID_HOME_POSITION:
            send.home_position_send(*self._home, 0, 0, 0, 0, [1, 0, 0, 0], 0, 0, 0)
