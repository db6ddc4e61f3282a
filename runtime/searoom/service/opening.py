"""From a port's name to the port."""

import select
from collections.abc import Sequence

from searoom.config.boat import address_of
from searoom.service.network import TcpPort, UdpLink, UdpPort
from searoom.service.ports import Port, SerialPort


def open_port(path: str, baud: int) -> Port:
    address = address_of(path)
    if address is None:
        return SerialPort(path, baud)
    return (UdpPort if address.scheme == "udp" else TcpPort)(path, address)


def open_link(path: str, baud: int) -> SerialPort | UdpLink:
    address = address_of(path)
    return SerialPort(path, baud) if address is None else UdpLink(path, address)


def readable(ports: Sequence[Port], within_s: float) -> list[Port]:
    """Waits no longer than that for one."""
    ports = [port for port in ports if port.fileno() >= 0]
    waiting = select.select(ports, [], [], 0.0 if any(port.has_more for port in ports) else within_s)[0]
    return [port for port in ports if port.has_more or port in waiting]
