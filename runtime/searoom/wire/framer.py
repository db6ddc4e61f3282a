"""NMEA 0183 framing: from a byte stream to sentences with a good checksum, and back."""

import re

# The standard allows 82 characters, and real receivers exceed that.
MAX_SENTENCE_BYTES = 256

# A start, printable text, and then a checksum, or the end of the data so far, or neither.
_CANDIDATE = re.compile(
    rb"([$!][ \"#%%-)+-~]{0,%d})(?:\*([0-9A-Fa-f]{2})|((?:\*[0-9A-Fa-f]?)?\Z))?" % MAX_SENTENCE_BYTES
)


def checksum(body: bytes) -> int:
    """The XOR of everything between a sentence's start character and its asterisk."""
    total = 0
    for byte in body:
        total ^= byte
    return total


def seal(body: str) -> bytes:
    """A whole sentence, ready for the wire."""
    return f"${body}*{checksum(body.encode()):02X}\r\n".encode()


class Framer:
    """Holds at most one unfinished sentence, and gives the same result wherever the stream is cut."""

    def __init__(self) -> None:
        self.bad = 0
        self._unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        """Each sentence that `data` completes, from its start character to its checksum."""
        stream, self._unfinished = self._unfinished + data, b""
        sentences = []
        for match in _CANDIDATE.finditer(stream):
            text, claimed, unfinished = match.groups()
            if unfinished is not None:
                self._unfinished = match[0]
            elif claimed and checksum(text[1:]) == int(claimed, 16):
                sentences.append(match[0])
            else:
                self.bad += 1
        return sentences
