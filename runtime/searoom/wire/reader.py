"""One port's bytes to reports."""

from searoom.wire import nmea
from searoom.wire.ais import AisDecoder
from searoom.wire.framer import Framer
from searoom.wire.reports import Report


class Reader:
    """A bad sentence is counted and skipped whole."""

    def __init__(self) -> None:
        self.sentences = 0
        self._nonsense = 0
        self._framer = Framer()
        self._ais = AisDecoder()

    @property
    def bad(self) -> int:
        return self._framer.bad + self._nonsense

    def feed(self, data: bytes, now_s: float) -> list[Report]:
        reports: list[Report] = []
        for sentence in self._framer.feed(data):
            try:
                is_ais = sentence[3:7] in (b"VDM,", b"VDO,")
                reports += self._ais.decode(sentence, now_s) if is_ais else nmea.decode(sentence)
                self.sentences += 1
            except ValueError:
                self._nonsense += 1
        return reports
