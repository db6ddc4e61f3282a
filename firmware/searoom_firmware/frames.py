"""The frames between the computer and the helm box. Both ends use this file.

A frame is a line of text: `#`, a letter for its kind, whole numbers after commas, `*`, and a CRC-32 in hexadecimal.
"""

from binascii import crc32

HELM, STATUS = "H", "S"  # to the box, and from it
NUMBERS = 65536  # frames are numbered round and round
FULL = 1000  # steering and thrust run from -FULL to FULL
LONGEST_BYTES = 48

# What the box is doing. It is neutral unless it is in AUTO or MANUAL.
IDLE, READY, AUTO, MANUAL, RC_LOST, KILLED = range(6)


def _check(body: bytes) -> bytes:
    return f"{crc32(body):08X}".encode()


def pack(kind: str, *values: int) -> bytes:
    body = ",".join([kind] + [str(value) for value in values]).encode()
    return b"#" + body + b"*" + _check(body) + b"\n"


class Unpacker:
    """Finds the whole frames of one kind in bytes that are cut anywhere."""

    def __init__(self, kind: str, size: int) -> None:
        self._kind, self._size, self._unfinished = kind.encode(), size, b""

    def feed(self, data: bytes) -> list[list[int]]:
        lines = (self._unfinished + data).split(b"\n")
        self._unfinished = lines.pop()[-LONGEST_BYTES:]
        return [values for values in map(self._values, lines) if len(values) == self._size]

    def _values(self, line: bytes) -> list[int]:
        body = line[line.rfind(b"#") + 1 : -9]
        fields = body.split(b",")
        if line[-9:] != b"*" + _check(body) or fields[0] != self._kind:
            return []
        try:
            return [int(field) for field in fields[1:]]
        except ValueError:
            return []
