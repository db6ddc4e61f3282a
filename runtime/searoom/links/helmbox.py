"""Steering and thrust as numbered frames, for Searoom's own helm box."""

from collections.abc import Iterator

from searoom.config.boat import Config
from searoom.links.contract import LOST_S, Command, RudderLink, Timer
from searoom.wire.reports import Charge
from searoom_firmware import frames

FASTEST_HZ = 25.0


class HelmBox(RudderLink):
    least_rate_hz = 10.0  # so that one lost frame does not time the box out

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._max_rudder_deg = config.vessel.max_rudder_deg
        self._timer, self._unpacker = Timer(1.0 / FASTEST_HZ), frames.Unpacker(frames.STATUS, 5)
        self._number, self._state, self._is_driving = 0, frames.IDLE, False

    @staticmethod
    def bytes_per_s(rate_hz: float) -> float:
        return min(rate_hz, FASTEST_HZ) * frames.LONGEST_BYTES

    def hear(self, data: bytes, now_s: float) -> list[Charge]:
        charges = []
        for _, state, _, _, battery_mv in self._unpacker.feed(data):
            self._state, self.heard_s = state, now_s
            if state in (frames.MANUAL, frames.RC_LOST):
                self.takeover = "the RC switch is at manual"
            elif state == frames.KILLED:
                self.cut = "the helm box's kill input opened"
            elif state == frames.IDLE and self._is_driving:
                self.cut = self.cut or "the helm box went to neutral by itself"
            charges += [Charge(battery_mv / 1000.0)] if battery_mv else []
        return charges

    def silent_s(self, now_s: float) -> float:
        return now_s - self.heard_s

    def prepare(self) -> None:
        self.takeover = self.cut = None

    def refusals(self, now_s: float) -> Iterator[str]:
        yield from super().refusals(now_s)
        if self.silent_s(now_s) > LOST_S:
            yield "nothing is heard from the helm box"
        elif self._state in (frames.MANUAL, frames.RC_LOST):
            yield "the RC switch is at manual"
        elif self._state == frames.KILLED:
            yield "the helm box's kill input is open"

    def claim(self, now_s: float) -> str | None:
        return None if self._state == frames.READY else "the helm box does not hear the computer"

    def drive(self, command: Command, now_s: float) -> bytes:
        steering = max(-1.0, min(command.rudder_deg / self._max_rudder_deg, 1.0))
        self._is_driving = True
        return self._frame(now_s, 1, round(frames.FULL * steering), round(frames.FULL * command.thrust))

    def halt(self, now_s: float) -> bytes:
        self._is_driving = False
        return self._frame(now_s, 0, 0, 0)

    def stand_by(self, now_s: float, *, engaging: bool) -> bytes:
        self._is_driving = False
        return self.halt(now_s) if engaging else b""

    def _frame(self, now_s: float, *values: int) -> bytes:
        if not self._timer.rings(now_s):
            return b""
        self._number = (self._number + 1) % frames.NUMBERS
        return frames.pack(frames.HELM, self._number, *values)
