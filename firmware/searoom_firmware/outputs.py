"""From steering and thrust to the widths of two servo pulses."""

from searoom_firmware.settings import LEAST_US, MOST_US


def clamp(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))


class Outputs:
    """Steering and thrust run from -1 to 1. Positive steering turns to starboard."""

    def __init__(self, settings: dict[str, float]) -> None:
        self._settings = settings
        self.cut()

    def cut(self) -> None:
        """Neutral, with no slew limit."""
        self.steering = self.thrust = 0.0

    def follow(self, steering: float, thrust: float, dt_ms: int) -> None:
        self.steering = self._slew(self.steering, steering, self._settings["steering_per_s"] * dt_ms / 1000)
        self.thrust = self._slew(self.thrust, thrust, self._settings["thrust_per_s"] * dt_ms / 1000)

    def pulses_us(self) -> tuple[int, int]:
        a, b = self.steering, self.thrust
        if self._settings["twin_mix"]:
            turn = self.steering * self._settings["twin_mix"]
            ahead = clamp(self.thrust, abs(turn) - 1.0, 1.0 - abs(turn))  # steering comes before speed
            a, b = ahead + turn, ahead - turn
        return self._pulse_us("a", a), self._pulse_us("b", b)

    @staticmethod
    def _slew(value: float, wanted: float, step: float) -> float:
        return clamp(clamp(wanted, -1.0, 1.0), value - step, value + step)

    def _pulse_us(self, output: str, share: float) -> int:
        width_us = self._settings[output + "_neutral_us"] + share * self._settings[output + "_span_us"]
        return round(clamp(width_us, LEAST_US, MOST_US))
