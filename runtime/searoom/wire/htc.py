"""Rudder and thrust as HTC and PRC sentences."""

from typing import NamedTuple

from searoom_firmware.frames import seal


class Command(NamedTuple):
    """Positive rudder turns to starboard. Thrust runs from -1 to 1."""

    rudder_deg: float
    thrust: float


NEUTRAL = Command(0.0, 0.0)


def encode(command: Command) -> bytes:
    # HTC: no override, the angle and its side, rudder mode, and the status of a command.
    # PRC: the lever in percent, no demand for revolutions or pitch, from the bridge, on the centre shaft.
    side = "L" if command.rudder_deg < 0.0 else "R"
    rudder = seal(f"INHTC,V,{abs(command.rudder_deg):.1f},{side},R,,,,,,,,,T,C")
    return rudder + seal(f"INPRC,{command.thrust * 100.0:.1f},A,,V,,V,B,0")


MAX_COMMAND_BYTES = len(encode(Command(-90.0, -1.0)))
