"""Ports that never block, and that come back after being unplugged."""

import logging
import os
import termios
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Protocol

import serial

from searoom.errors import InputError

log = logging.getLogger(__name__)

READ_BYTES = 1024  # about a millisecond of decoding, so that a flood cannot hold up a tick
RETRY_S, SLOWEST_RETRY_S = 0.1, 1.0
# A driver can hang, and a peer can vanish, without an error. So a port that is silent for unusually long is reopened.
PATIENCE_S, LONGEST_PATIENCE_S, PATIENCE_GAPS = 5.0, 400.0, 3.0

FAULTS = (OSError, termios.error)  # serial.SerialException is an OSError


class Handle(Protocol):
    def fileno(self) -> int: ...
    def close(self) -> None: ...


class Port(ABC):
    def __init__(self, path: str) -> None:
        self.path = path
        self.is_up = True
        self._handle: Handle | None = None
        self._retry_s, self._retry_at_s = RETRY_S, 0.0
        self._patience_s, self._has_spoken = PATIENCE_S, False
        self._quiet_since_s: float | None = None

    @abstractmethod
    def _open(self) -> Handle: ...

    @abstractmethod
    def _receive(self) -> bytes | None:
        """None at the end of the stream."""

    @property
    def source(self) -> str:
        """Of the bytes last read."""
        return self.path

    @property
    def has_more(self) -> bool:
        """Whether `read` has something to give even though the descriptor is not readable."""
        return False

    def fileno(self) -> int:
        return -1 if self._handle is None else self._handle.fileno()

    def read(self) -> bytes:
        """Call when the port is readable."""
        try:
            data = None if self._handle is None else self._receive()
        except BlockingIOError:
            return b""
        except OSError:
            data = None
        if data is None:
            self._lose()
            return b""
        self._has_spoken, self._retry_s = True, RETRY_S
        return data

    def watch(self, now_s: float) -> None:
        """For an input: close it if it has been silent too long, for `tend` to open again."""
        if self._quiet_since_s is None or self._handle is None:
            self._quiet_since_s = now_s
        quiet_s = now_s - self._quiet_since_s
        if self._has_spoken or quiet_s > self._patience_s:
            if not self._has_spoken:
                self.close()
            self._patience_s = min(
                max(PATIENCE_S, PATIENCE_GAPS * quiet_s, 0.99 * self._patience_s), LONGEST_PATIENCE_S
            )
            self._quiet_since_s, self._has_spoken = now_s, False

    def tend(self, now_s: float) -> None:
        if self._handle is None and now_s >= self._retry_at_s:
            self._retry_at_s, self._retry_s = now_s + self._retry_s, min(2.0 * self._retry_s, SLOWEST_RETRY_S)
            try:
                self._handle = self._open()
            except (*FAULTS, ValueError):
                self._lose()
        if not self.is_up and self._is_ready():
            self.is_up = True
            log.info("%s is back", self.path)

    def close(self) -> None:
        if self._handle is not None:
            with suppress(*FAULTS):
                self._handle.close()
            self._handle = None

    def _is_ready(self) -> bool:
        return self._handle is not None

    def _lose(self) -> None:
        self.close()
        if self.is_up:
            self.is_up = False
            log.warning("%s is gone; trying to open it again", self.path)


class SerialPort(Port):
    _handle: serial.Serial | None

    def __init__(self, path: str, baud: int) -> None:
        super().__init__(path)
        self._baud = baud
        try:
            self._handle = self._open()
        except (*FAULTS, ValueError) as error:
            cause = os.strerror(number) if (number := getattr(error, "errno", None)) else "not a serial port"
            raise InputError(
                f"{path}: cannot open it: {cause}. Check the path, your access to it, and that nothing else has it."
            ) from None

    def write(self, data: bytes) -> bool:
        """Send now, in place of anything that has piled up unsent: an old command is worse than none.

        False if the port would not take it, and it is then opened again.
        """
        if self._handle is None:
            return False
        with suppress(*FAULTS):
            if self._handle.out_waiting <= len(data) and self._send(data):
                return True
            self._handle.reset_output_buffer()
            if self._send(b"\r\n" + data):
                return True
        self._lose()
        return False

    def _open(self) -> serial.Serial:
        # Exclusive, so that two services cannot steer one boat.
        return serial.Serial(self.path, self._baud, timeout=0, exclusive=True)

    def _receive(self) -> bytes | None:
        return os.read(self.fileno(), READ_BYTES) or None

    def _send(self, data: bytes) -> bool:
        try:
            return os.write(self.fileno(), data) == len(data)
        except BlockingIOError:
            return False
