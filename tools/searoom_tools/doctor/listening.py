"""Listens to a port, at each baud rate if need be, and says what it carries. It never writes to one."""

import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field

from searoom.config.boat import address_of
from searoom.errors import InputError
from searoom.service.opening import open_port, readable
from searoom.wire.reader import Reader
from searoom.wire.reports import AisPosition, AisStatic, Echo, Fix, Heading, Report, RudderAngle, Velocity, YawRate
from searoom_tools.doctor.finding import Finding, refusal

BAUDS = (38400, 4800, 9600, 115200, 19200, 57600, 230400, 460800)
PROBE_S, LISTEN_S, POLL_S = 1.3, 3.0, 0.05
LONG_LISTEN_S = 12.0  # on a silent port: a class A ship reports in this time
NOISE_BYTES = 1024  # this much without a sentence is the wrong rate

POSITION, HEADING, AIS = "position", "heading", "AIS"
_CARRIES = {
    Fix: POSITION,
    Velocity: "course and speed",
    Heading: HEADING,
    YawRate: "rate of turn",
    RudderAngle: "rudder angle",
    AisPosition: AIS,
    AisStatic: AIS,
    Echo: "radar targets",
}


@dataclass
class Heard:
    baud: int
    reader: Reader = field(default_factory=Reader)
    data: list[tuple[float, bytes]] = field(default_factory=list)
    carries: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    size: int = 0
    connected: bool = False

    def take(self, data: bytes, now_s: float) -> None:
        self.size += len(data)
        self.data.append((now_s, data))
        for address, report in self.reader.feed(data, now_s):
            if quantity := _quantity(report):
                self.carries[quantity].add(address.decode())

    def words(self) -> str:
        carried = [f"{quantity} ({', '.join(sorted(addresses))})" for quantity, addresses in self.carries.items()]
        bad = f"; {self.reader.bad} bad beside {self.reader.sentences} good" if self.reader.bad > 1 else ""
        return (", ".join(carried) or "sentences, but none with a fix, a heading or a target") + bad


def _quantity(report: Report) -> str | None:
    return "own ship's AIS" if isinstance(report, AisPosition) and report.own else _CARRIES.get(type(report))


def _listen(path: str, baud: int, patience_s: float) -> Heard:
    heard, began_s = Heard(baud), time.monotonic()
    with closing(open_port(path, baud)) as port:
        while (now_s := time.monotonic()) - began_s < (LISTEN_S if heard.reader.sentences else patience_s):
            port.tend(now_s)
            if readable([port], POLL_S):
                heard.take(port.read(), time.monotonic())
            heard.connected = port.is_up
            if not heard.reader.sentences and heard.size > NOISE_BYTES:
                break
    return heard


def examine(path: str, baud: int | None) -> tuple[Finding, Heard | None]:
    """`baud` is the configured rate, if there is one."""
    is_serial, tries = address_of(path) is None, []
    first = baud or BAUDS[0]
    rates = [first, *(other for other in BAUDS if other != first)] if is_serial else []
    try:
        for rate in rates:
            tries.append(heard := _listen(path, rate, 2.0 * PROBE_S if rate == first else PROBE_S))
            if heard.reader.sentences:
                break
        if not tries or not (tries[0].size or tries[-1].reader.sentences):
            tries.append(_listen(path, first, LONG_LISTEN_S))
    except InputError as error:
        return refusal(path, error), None
    heard = tries[-1]
    if not heard.reader.sentences:
        return Finding(False, path, _why_not(tries, is_serial=is_serial)), None
    if is_serial and baud not in (None, heard.baud):
        return Finding(
            False, path, f"talks at {heard.baud} baud: set baud = {heard.baud}. It carries {heard.words()}"
        ), heard
    return Finding(True, path, f"{heard.baud} baud: {heard.words()}" if is_serial else heard.words()), heard


def _why_not(tries: list[Heard], *, is_serial: bool) -> str:
    if unchecked := [heard for heard in tries if heard.reader.bad > 2 and b"".join(d for _, d in heard.data).isascii()]:
        rate = f" at {unchecked[0].baud} baud" if is_serial else ""
        return f"sentences{rate} with no good checksum. Switch checksums on in the instrument."
    if any(heard.size for heard in tries):
        return "data, but no NMEA 0183. Set the instrument to send that" + (
            ", or swap its two wires." if is_serial else "."
        )
    if not tries[-1].connected:
        return "no connection. Check the address, and that the server is running."
    return "silent. Check its power and wiring. An AIS receiver is silent with no ship in range."
