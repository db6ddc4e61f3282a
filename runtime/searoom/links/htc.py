"""Rudder and thrust as HTC and PRC sentences, on every tick."""

from searoom.config.boat import Config
from searoom.links.contract import NEUTRAL, Command, RudderLink
from searoom.links.nmea import NmeaLink
from searoom.wire.framer import seal

PARTING_WORDS = 3  # in case the line garbles one


def _htc(rudder_deg: float) -> bytes:
    """No override, the angle and its side, rudder mode, and the status of a command."""
    return seal(f"INHTC,V,{abs(rudder_deg):.1f},{'L' if rudder_deg < 0.0 else 'R'},R,,,,,,,,,T,C")


def _prc(thrust: float) -> bytes:
    """The lever in percent, no demand for revolutions or pitch, from the bridge, on the centre shaft."""
    return seal(f"INPRC,{thrust * 100.0:.1f},A,,V,,V,B,0")


def encode(command: Command) -> bytes:
    return _htc(command.rudder_deg) + _prc(command.thrust)


class Htc(NmeaLink, RudderLink):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._parting_words = 0

    @staticmethod
    def bytes_per_s(rate_hz: float) -> float:
        return rate_hz * len(encode(Command(-90.0, -1.0)))

    def drive(self, command: Command, now_s: float) -> bytes:
        self._parting_words = PARTING_WORDS
        return encode(command)

    def halt(self, now_s: float) -> bytes:
        return self.drive(NEUTRAL, now_s)

    def stand_by(self, now_s: float, *, engaging: bool) -> bytes:
        """Whoever takes the wheel may let go of it again, so Searoom's thrust does not outlast its steering."""
        if not self._parting_words:
            return b""
        self._parting_words -= 1
        return _prc(0.0)
