"""One port's bytes to reports."""

import math
from collections.abc import Iterable

from searoom.wire import instruments, radar
from searoom.wire.ais import AisDecoder
from searoom.wire.framer import Framer
from searoom.wire.reports import Report

_DECODERS = {**instruments.DECODERS, **radar.DECODERS}


class Reader:
    """A bad sentence is counted and skipped whole."""

    def __init__(self) -> None:
        self.sentences = 0
        self.heard_s = -math.inf
        self._nonsense = 0
        self._framer = Framer()
        self._ais = AisDecoder()

    @property
    def bad(self) -> int:
        return self._framer.bad + self._nonsense

    def interrupt(self) -> None:
        """End any half of a sentence."""
        self._framer.feed(b"\n")

    def feed(self, data: bytes, now_s: float) -> list[tuple[bytes, Report]]:
        """Each report, after the address of its sentence, such as b"GPRMC"."""
        heard: list[tuple[bytes, Report]] = []
        for sentence in self._framer.feed(data):
            address = sentence[1:6]
            try:
                heard += [(address, report) for report in self._decode(sentence, now_s)]
            except ValueError:
                self._nonsense += 1
            else:
                self.sentences, self.heard_s = self.sentences + 1, now_s
        return heard

    def _decode(self, sentence: bytes, now_s: float) -> Iterable[Report]:
        kind = sentence[3:6]
        if sentence[6:7] != b"," or sentence.startswith(b"$P"):  # $PGRMC is a maker's own, not an RMC
            return ()
        if kind in (b"VDM", b"VDO"):
            return self._ais.decode(sentence, now_s)
        if kind not in _DECODERS:
            return ()
        parser, decoder = _DECODERS[kind]
        address, *fields = sentence[1:-3].decode().split(",")
        return decoder(parser(address[:2], address[2:], fields))  # the framer has done the work of pynmea2.parse
