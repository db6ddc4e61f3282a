"""NMEA 0183 framing, in the subset of Python that MicroPython runs."""


def checksum(body: bytes) -> int:
    """The XOR of everything between a sentence's start character and its asterisk."""
    total = 0
    for byte in body:
        total ^= byte
    return total


def seal(body: str) -> bytes:
    """A whole sentence, ready for the wire."""
    return f"${body}*{checksum(body.encode()):02X}\r\n".encode()
