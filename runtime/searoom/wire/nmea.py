"""Own ship's instruments. pynmea2 names the fields; it trusts their contents, so they are checked here."""

import math
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

import pynmea2

from searoom.units import KNOT_MPS
from searoom.wire.reports import Clock, Fix, Heading, OwnReport, RudderAngle, Variation, Velocity, YawRate

Reports = Iterator[OwnReport]

# Estimated, manual, simulated and invalid: nothing that a boat may steer by.
_UNMEASURED_MODES = frozenset("EMSNV")
_UNMEASURED_QUALITIES = frozenset((None, 0, 6, 7, 8))
_MAX_SPEED_KN = 200.0


class THS(pynmea2.TalkerSentence):  # type: ignore[misc]
    fields = (("True heading", "heading"), ("Mode", "mode"))


def decode(sentence: bytes) -> list[OwnReport]:
    """The reports in a checked sentence. Raises ValueError if a field is nonsense."""
    known = _DECODERS.get(sentence[3:7])
    if known is None or sentence.startswith(b"$P"):  # $PGRMC is a maker's own, not an RMC
        return []
    parser, decoder = known
    address, *fields = sentence[1:-3].decode().split(",")
    # The framer has done the work of pynmea2.parse.
    return list(decoder(parser(address[:2], address[2:], fields)))


def _number(field: Any, low: float, high: float) -> float | None:
    if field is None or field == "":
        return None
    if not low <= (value := float(field)) <= high:
        raise ValueError(f"{field} is outside {low} to {high}")
    return value


def _angle_rad(field: Any, low_deg: float = 0.0, high_deg: float = 360.0) -> float | None:
    degrees = _number(field, low_deg, high_deg)
    return None if degrees is None else math.radians(degrees)


def _signed(value: float, letter: str, positive: str, negative: str) -> float:
    if letter not in (positive, negative) and value != 0.0:
        raise ValueError(f"{letter!r} is neither {positive} nor {negative}")
    return -value if letter == negative else value


def _easterly_rad(field: Any, letter: str) -> float | None:
    angle_rad = _angle_rad(field, high_deg=180.0)
    return None if angle_rad is None or not letter else _signed(angle_rad, letter, "E", "W")


def _coordinate_rad(field: str, limit_deg: float) -> float:
    degrees, minutes = divmod(float(field), 100.0)
    if not (minutes <= 60.0 and 0.0 <= degrees + minutes / 60.0 <= limit_deg):
        raise ValueError(f"{field} is not degrees and minutes")
    return math.radians(degrees + minutes / 60.0)


def _fix(sentence: Any) -> Reports:
    if (lat := sentence.lat) and (lon := sentence.lon):
        yield Fix(
            _signed(_coordinate_rad(lat, 90.0), sentence.lat_dir, "N", "S"),
            _signed(_coordinate_rad(lon, 180.0), sentence.lon_dir, "E", "W"),
        )


def _clock(sentence: Any, day: object = None) -> Reports:
    time = sentence.timestamp  # text, if it is not a time: a leap second, say
    if time is not None and not isinstance(time, str):
        second = time.hour * 3600 + time.minute * 60 + time.second + time.microsecond / 1e6
        yield Clock(second, day if isinstance(day, date) else None)


def _velocity(speed_kn: float | None, course: Any) -> Reports:
    if speed_kn is not None:
        yield Velocity(speed_kn * KNOT_MPS, _angle_rad(course))


def _heading(field: Any, *, magnetic: bool, deviation_rad: float = 0.0) -> Reports:
    if (heading_rad := _angle_rad(field)) is not None:
        yield Heading(heading_rad + deviation_rad, magnetic)


def _variation(field: Any, letter: str) -> Reports:
    if (east_rad := _easterly_rad(field, letter)) is not None:
        yield Variation(east_rad)


def _rmc(sentence: Any) -> Reports:
    yield from _clock(sentence, sentence.datestamp)
    if sentence.status == "A" and sentence.mode_indicator not in _UNMEASURED_MODES:
        yield from _fix(sentence)
        yield from _velocity(_number(sentence.spd_over_grnd, 0.0, _MAX_SPEED_KN), sentence.true_course)
        yield from _variation(sentence.mag_variation, sentence.mag_var_dir)


def _gga(sentence: Any) -> Reports:
    yield from _clock(sentence)
    if _number(sentence.gps_qual, 0, 9) not in _UNMEASURED_QUALITIES:
        yield from _fix(sentence)


def _gll(sentence: Any) -> Reports:
    yield from _clock(sentence)
    if sentence.status != "V" and sentence.faa_mode not in _UNMEASURED_MODES:
        yield from _fix(sentence)


def _vtg(sentence: Any) -> Reports:
    if sentence.faa_mode not in _UNMEASURED_MODES:
        yield from _velocity(_number(sentence.spd_over_grnd_kts, 0.0, _MAX_SPEED_KN), sentence.true_track)


def _hdt(sentence: Any) -> Reports:
    return _heading(sentence.heading, magnetic=False)


def _ths(sentence: Any) -> Reports:
    if sentence.mode not in _UNMEASURED_MODES:
        yield from _heading(sentence.heading, magnetic=False)


def _hdg(sentence: Any) -> Reports:
    yield from _variation(sentence.variation, sentence.var_dir)
    deviation_rad = _easterly_rad(sentence.deviation, sentence.dev_dir) or 0.0
    yield from _heading(sentence.heading, magnetic=True, deviation_rad=deviation_rad)


def _hdm(sentence: Any) -> Reports:
    return _heading(sentence.heading, magnetic=True)


def _rot(sentence: Any) -> Reports:
    if sentence.status == "A" and (per_minute := _angle_rad(sentence.rate_of_turn, -1e4, 1e4)) is not None:
        yield YawRate(per_minute / 60.0)


def _rsa(sentence: Any) -> Reports:
    if sentence.rsa_starboard_status == "A":
        angle_rad = _angle_rad(sentence.rsa_starboard, -90.0, 90.0)
        if angle_rad is not None:
            yield RudderAngle(angle_rad)


_DECODERS: dict[bytes, tuple[Any, Callable[[Any], Reports]]] = {
    b"RMC,": (pynmea2.RMC, _rmc),
    b"GGA,": (pynmea2.GGA, _gga),
    b"GLL,": (pynmea2.GLL, _gll),
    b"VTG,": (pynmea2.VTG, _vtg),
    b"HDT,": (pynmea2.HDT, _hdt),
    b"THS,": (THS, _ths),
    b"HDG,": (pynmea2.HDG, _hdg),
    b"HDM,": (pynmea2.HDM, _hdm),
    b"ROT,": (pynmea2.ROT, _rot),
    b"RSA,": (pynmea2.RSA, _rsa),
}
