"""Serial ports that never block, and that come back after being unplugged."""

import logging
import os
import termios
from contextlib import suppress

import serial

from searoom.errors import InputError

log = logging.getLogger(__name__)

READ_BYTES = 1024  # about a millisecond of decoding, so that a flood cannot hold up a tick
RETRY_S = 0.5

_FAULTS = (OSError, termios.error)  # serial.SerialException is an OSError


class SerialPort:
    def __init__(self, path: str, baud: int) -> None:
        self.path = path
        self._baud = baud
        self._retry_at_s = 0.0
        self._serial: serial.Serial | None = None
        if "://" in path:
            raise InputError(f"{path}: this version reads serial ports only. Give a device path.")
        try:
            self._open()
        except (*_FAULTS, ValueError) as error:
            cause = os.strerror(number) if (number := getattr(error, "errno", None)) else "not a serial port"
            raise InputError(
                f"{path}: cannot open it: {cause}. Check the path, your access to it, and that nothing else has it."
            ) from None

    @property
    def is_open(self) -> bool:
        return self._serial is not None

    def fileno(self) -> int:
        return -1 if self._serial is None else self._serial.fileno()

    def read(self) -> bytes:
        """Call when the port is readable."""
        try:
            if data := os.read(self.fileno(), READ_BYTES):
                return data
        except BlockingIOError:
            return b""
        except OSError:
            pass
        self._lose()
        return b""

    def write(self, data: bytes) -> bool:
        """Send now, in place of anything that has piled up unsent: an old command is worse than none.

        False if the port would not take it.
        """
        if self._serial is None:
            return False
        try:
            if self._serial.out_waiting <= len(data) and self._send(data):
                return True
            self._serial.reset_output_buffer()
            return self._send(b"\r\n" + data)
        except _FAULTS:
            self._lose()
            return False

    def reopen(self, now_s: float) -> None:
        if self._serial is None and now_s >= self._retry_at_s:
            self._retry_at_s = now_s + RETRY_S
            with suppress(*_FAULTS):
                self._open()
                log.info("%s is back", self.path)

    def close(self) -> None:
        if self._serial is not None:
            with suppress(*_FAULTS):
                self._serial.close()
            self._serial = None

    def _open(self) -> None:
        # Exclusive, so that two services cannot steer one boat.
        self._serial = serial.Serial(self.path, self._baud, timeout=0, exclusive=True)

    def _send(self, data: bytes) -> bool:
        try:
            return os.write(self.fileno(), data) == len(data)
        except BlockingIOError:
            return False

    def _lose(self) -> None:
        log.warning("%s is gone; trying to open it again", self.path)
        self.close()
