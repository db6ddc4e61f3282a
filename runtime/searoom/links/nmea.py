"""What the two NMEA links share: they expect no reply, but an HTD sentence can say that a person has the helm."""

from collections.abc import Iterator

from searoom.config.boat import Config
from searoom.links.contract import Link
from searoom.wire.framer import Framer

_OWN_MODES = {"M": "manual", "S": "stand-alone"}


class NmeaLink(Link):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._framer = Framer()
        self._is_overridden = self._has_obeyed = False

    def hear(self, data: bytes, now_s: float) -> tuple[()]:
        for sentence in self._framer.feed(data):
            address, *fields = sentence[:-3].decode().split(",")
            if address[3:] == "HTD" and len(fields) >= 4:
                self._take_htd(fields[0] == "A", _OWN_MODES.get(fields[3]))
        return ()

    def prepare(self) -> None:
        self.takeover, self._has_obeyed = None, False

    def refusals(self, now_s: float) -> Iterator[str]:
        yield from super().refusals(now_s)
        if self._is_overridden:
            yield "the autopilot is overridden"

    def _take_htd(self, is_overridden: bool, own_mode: str | None) -> None:
        """It may be in a mode of its own until the first command reaches it."""
        self._is_overridden = is_overridden
        if is_overridden:
            self.takeover = "the autopilot was overridden"
        elif own_mode and self._has_obeyed:
            self.takeover = f"the autopilot was put in {own_mode} mode"
        self._has_obeyed = self._has_obeyed or own_mode is None
