"""Whether the configured ports can do what is asked of them."""

from searoom.config.boat import Config, address_of
from searoom.errors import InputError
from searoom.wire import htc

BITS_PER_BYTE = 10


def check_wiring(config: Config, *, engage: bool) -> None:
    autopilot = config.autopilot
    if not config.inputs:
        raise InputError("inputs: there are none. Add an [[inputs]] table with a port.")
    if autopilot is None:
        if engage:
            raise InputError("autopilot: there is nothing to steer. Add an [autopilot] table with a port.")
        return
    if address_of(autopilot.port):
        raise InputError("autopilot.port: commands go by serial port only. Give a device's path.")
    needed = htc.MAX_COMMAND_BYTES * BITS_PER_BYTE * config.loop.rate_hz
    if autopilot.baud < needed:
        raise InputError(f"autopilot.baud: commands need {needed:.0f} baud. Raise it, or lower loop.rate_hz.")
    if any(port.port == autopilot.port and port.baud != autopilot.baud for port in config.inputs):
        raise InputError("autopilot.baud: the same port is an input at another baud rate. Make them equal.")
