"""Ports by UDP and TCP. A host's name is looked up once, at the start, since that can block."""

import errno
import ipaddress
import math
import socket
import time
from contextlib import ExitStack
from typing import Any

from searoom.config.boat import Address
from searoom.errors import InputError
from searoom.inputs import SENDER
from searoom.service.ports import READ_BYTES, Port

MAX_SENDERS = 32  # told apart on one UDP port
CONNECT_S, PEER_S = 3.0, 2.0
_DATAGRAM_BYTES, _LINK_BYTES = 65_535, 4096
# A peer that loses power says nothing, so probe it: after 5 s idle, 3 times, 2 s apart.
_KEEPALIVE = (("TCP_KEEPIDLE", 5), ("TCP_KEEPCNT", 3), ("TCP_KEEPINTVL", 2))


def _resolve(path: str, address: Address, kind: socket.SocketKind) -> tuple[socket.AddressFamily, Any]:
    try:
        found = socket.getaddrinfo(address.host, address.port, type=kind)
    except (OSError, UnicodeError):
        raise InputError(f"{path}: no host has that name. Give its address.") from None
    family, _, _, _, place = min(found, key=lambda each: each[0] != socket.AF_INET)  # as marine equipment is
    return family, place


class TcpPort(Port):
    """A client. Its server may start later than it does."""

    _handle: socket.socket | None

    def __init__(self, path: str, address: Address) -> None:
        super().__init__(path)
        self._family, self._place = _resolve(path, address, socket.SOCK_STREAM)
        self._connect_by_s: float | None = None  # while a connection is being made

    def tend(self, now_s: float) -> None:
        if self._handle is None:
            self._connect_by_s = now_s + CONNECT_S
        elif self._connect_by_s is not None:
            if self._is_ready():
                self._connect_by_s = None
            elif now_s > self._connect_by_s:
                self._connect_by_s = now_s + CONNECT_S
                self._lose()
        super().tend(now_s)

    def _open(self) -> socket.socket:
        link = socket.socket(self._family, socket.SOCK_STREAM)
        link.setblocking(False)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in _KEEPALIVE:
            link.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        link.connect_ex(self._place)  # a refusal shows when it is read
        return link

    def _is_ready(self) -> bool:
        try:
            return self._handle is not None and bool(self._handle.getpeername())
        except OSError:
            return False

    def _receive(self) -> bytes | None:
        assert self._handle is not None
        return self._handle.recv(READ_BYTES) or None


class UdpPort(Port):
    """Listens on one of this computer's addresses, or on a multicast group."""

    _handle: socket.socket | None

    def __init__(self, path: str, address: Address) -> None:
        super().__init__(path)
        self._family, self._place = _resolve(path, address, socket.SOCK_DGRAM)
        self._rest, self._source = b"", path
        self._senders: dict[str, str] = {}
        try:
            self._handle = self._open()
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            fix = "Stop the program that has it" if taken else "Give this computer's address, or 0.0.0.0 for all"
            raise InputError(f"{path}: cannot listen there: {error.strerror}. {fix}.") from None

    @property
    def source(self) -> str:
        return self._source

    @property
    def has_more(self) -> bool:
        return bool(self._rest)

    def _open(self) -> socket.socket:
        with ExitStack() as stack:
            link = stack.enter_context(socket.socket(self._family, socket.SOCK_DGRAM))
            link.setblocking(False)
            if self._family == socket.AF_INET and (group := ipaddress.ip_address(self._place[0])).is_multicast:
                link.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # every listener gets each datagram
                link.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group.packed + bytes(4))
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
            link.bind(self._place)
            stack.pop_all()
        return link

    def _receive(self) -> bytes:
        assert self._handle is not None
        if not self._rest:
            self._rest, (host, *_) = self._handle.recvfrom(_DATAGRAM_BYTES)
            if len(self._senders) < MAX_SENDERS:
                self._senders[host] = f"{self.path}{SENDER}{host}"
            self._source = self._senders.get(host, self.path)
        data, self._rest = self._rest[:READ_BYTES], self._rest[READ_BYTES:]
        return data


class UdpLink(UdpPort):
    """Answers whoever sends to it. While that peer goes on talking, no other is heard."""

    def __init__(self, path: str, address: Address) -> None:
        super().__init__(path, address)
        self._peer: Any = None
        self._heard_s = -math.inf

    def write(self, data: bytes) -> bool:
        if self._handle is None or self._peer is None:
            return False
        try:
            return self._handle.sendto(data, self._peer) == len(data)
        except OSError:
            return False

    def _receive(self) -> bytes:
        assert self._handle is not None
        data, sender = self._handle.recvfrom(_LINK_BYTES)
        if sender != self._peer and time.monotonic() - self._heard_s < PEER_S:
            return b""
        self._peer, self._heard_s = sender, time.monotonic()
        return data
