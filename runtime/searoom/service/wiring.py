"""Whether the configured ports can do what is asked of them."""

from searoom.config.boat import Autopilot, Config, address_of
from searoom.errors import InputError

BITS_PER_BYTE = 10


def check_wiring(config: Config, *, engage: bool) -> None:
    autopilot = config.autopilot
    if not config.inputs and not (autopilot and autopilot.kind == "mavlink"):
        raise InputError("inputs: there are none. Add an [[inputs]] table with a port.")
    if autopilot is not None:
        _check_port(config, autopilot)
        _check_link(config, autopilot, engage=engage)
    elif engage:
        raise InputError("autopilot: there is nothing to steer. Add an [autopilot] table with a port.")


def _check_port(config: Config, autopilot: Autopilot) -> None:
    if (address := address_of(autopilot.port)) and (autopilot.kind, address.scheme) != ("mavlink", "udp"):
        other = "or by udp://HOST:PORT" if autopilot.kind == "mavlink" else "only"
        raise InputError(f"autopilot.port: {autopilot.kind} goes by serial port {other}. Give a device's path.")
    for port in config.inputs:
        if port.port == autopilot.port and autopilot.kind not in ("htc", "apb"):
            raise InputError(f"inputs: {port.port} is the autopilot's, which is read anyway. Take it out of inputs.")
        if port.port == autopilot.port and port.baud != autopilot.baud:
            raise InputError("autopilot.baud: the same port is an input at another baud rate. Make them equal.")


def _check_link(config: Config, autopilot: Autopilot, *, engage: bool) -> None:
    from searoom.links.kinds import link_for  # after the checks that need not wait for numba

    link, rate_hz = link_for(config), config.loop.rate_hz
    if rate_hz < link.least_rate_hz:
        raise InputError(f"loop.rate_hz: {autopilot.kind} needs at least {link.least_rate_hz:g}. Raise it.")
    needed = BITS_PER_BYTE * link.bytes_per_s(rate_hz)
    if autopilot.baud < needed and not address_of(autopilot.port):
        slower = ", or lower loop.rate_hz" if link.bytes_per_s(link.least_rate_hz) < link.bytes_per_s(rate_hz) else ""
        raise InputError(f"autopilot.baud: {autopilot.kind} needs {needed:.0f} baud. Raise it{slower}.")
    if engage and not (link.can_stop or autopilot.person_aboard or autopilot.engine_cut):
        raise InputError(
            f"autopilot: {autopilot.kind} cannot stop the boat. Set person_aboard or engine_cut, if it is so."
        )
