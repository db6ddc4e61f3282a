"""Who has the actuators: the kill input, then the RC switch, then the computer. No pins and no clock."""

from searoom_firmware import frames
from searoom_firmware.frames import AUTO, FULL, IDLE, KILLED, MANUAL, NUMBERS, RC_LOST, READY
from searoom_firmware.outputs import Outputs

TIMEOUT_MS = 250  # with a pass of the loop and a servo frame, under 300
CENTRE_US, THROW_US = 1500, 500  # of a receiver's channel
SWITCH_US = 200  # from the centre. Nearer than that, the switch counts as where it last was.
THROTTLE_CLOSED_US = 50


class Box:
    """The computer drives only from READY, which only a frame that does not drive leads to.

    So after a boot, a silence, a kill or a takeover, frames that go on as before start no propeller.
    """

    def __init__(self, settings: dict[str, float]) -> None:
        self.state, self.outputs = IDLE, Outputs(settings)
        self._unpacker = frames.Unpacker(frames.HELM, 4)
        self._number = self._silent_ms = self._steering = self._thrust = 0
        self._switched_to_manual = self._throttle_is_live = False

    def hear(self, data: bytes) -> None:
        for number, drives, steering, thrust in self._unpacker.feed(data):
            is_newer = 0 < (number - self._number) % NUMBERS < NUMBERS // 2
            if drives == 0 and self.state in (IDLE, READY, AUTO):
                self.state = READY
            elif drives == 1 and self.state in (READY, AUTO) and is_newer and max(abs(steering), abs(thrust)) <= FULL:
                self.state, self._steering, self._thrust = AUTO, steering, thrust
            else:
                continue
            self._number, self._silent_ms = number, 0

    def tick(self, dt_ms: int, killed: bool, rc_us: tuple[int, int, int] | None) -> None:
        """`rc_us` is the receiver's steering, throttle and switch, or None while any of them is missing."""
        self._silent_ms += dt_ms
        if rc_us is not None and abs(rc_us[2] - CENTRE_US) > SWITCH_US:
            self._switched_to_manual = rc_us[2] > CENTRE_US
        was, self.state = self.state, self._next_state(killed, rc_us is not None)
        if self.state == AUTO:
            self.outputs.follow(self._steering / FULL, self._thrust / FULL, dt_ms)
        elif self.state == MANUAL and rc_us is not None:
            self._follow_sticks(rc_us[0] - CENTRE_US, rc_us[1] - CENTRE_US, was, dt_ms)
        else:
            self.outputs.cut()

    def status(self, battery_mv: int) -> bytes:
        steering, thrust = round(self.outputs.steering * FULL), round(self.outputs.thrust * FULL)
        return frames.pack(frames.STATUS, self._number, self.state, steering, thrust, battery_mv)

    def _next_state(self, killed: bool, has_rc: bool) -> int:
        if killed:
            return KILLED
        if self._switched_to_manual:
            return MANUAL if has_rc else RC_LOST
        return self.state if self.state in (READY, AUTO) and self._silent_ms < TIMEOUT_MS else IDLE

    def _follow_sticks(self, steering_us: int, throttle_us: int, was: int, dt_ms: int) -> None:
        """A throttle that was left open starts nothing until it has been closed. Under way, it is live at once."""
        if was != MANUAL:
            self._throttle_is_live = was == AUTO and self.outputs.thrust != 0.0
        closed = abs(throttle_us) <= THROTTLE_CLOSED_US
        self._throttle_is_live = self._throttle_is_live or closed
        thrust = throttle_us / THROW_US if self._throttle_is_live and not closed else 0.0
        self.outputs.follow(steering_us / THROW_US, thrust, dt_ms)
