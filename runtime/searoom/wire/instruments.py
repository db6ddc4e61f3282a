"""Own ship's sentences. pynmea2 names the fields; it trusts their contents, so they are checked here."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import pynmea2

from searoom.units import KNOT_MPS
from searoom.wire.fields import angle_rad, easterly_rad, number, position
from searoom.wire.reports import Charge, Clock, Heading, OwnReport, Report, RudderAngle, Variation, Velocity, YawRate

Reports = Iterator[OwnReport]

# Estimated, manual, simulated and invalid: nothing that a boat may steer by.
_UNMEASURED_MODES = frozenset("EMSNV")
_UNMEASURED_QUALITIES = frozenset((None, 0, 6, 7, 8))
_MAX_SPEED_KN = 200.0
_KM_PER_NM = 1.852

# GPS counts weeks in ten bits, so an old receiver's date is early by a whole round of them.
_WEEK_ROLLOVER = timedelta(weeks=1024)
_EARLIEST_DAY = date(2011, 1, 1)


class THS(pynmea2.TalkerSentence):  # type: ignore[misc]
    fields = (("True heading", "heading"), ("Mode", "mode"))


class HVM(pynmea2.TalkerSentence):  # type: ignore[misc]
    fields = (("Variation", "variation"), ("East or west", "var_dir"))


def _clock(sentence: Any, day: object = None, *, sure: bool) -> Reports:
    time = sentence.timestamp  # text, if it is not a time: a leap second, say
    if time is not None and not isinstance(time, str):
        second = time.hour * 3600 + time.minute * 60 + time.second + time.microsecond / 1e6
        yield Clock(second, _rolled_over(day) if isinstance(day, date) else None, sure)


def _rolled_over(day: date) -> date:
    return day + max(0, math.ceil((_EARLIEST_DAY - day) / _WEEK_ROLLOVER)) * _WEEK_ROLLOVER


def _timed_fix(sentence: Any, day: object = None, *, valid: bool) -> Reports:
    fix = position(sentence) if valid else None
    yield from _clock(sentence, day, sure=fix is not None)
    if fix is not None:
        yield fix


def _velocity(speed_kn: float | None, course: Any) -> Reports:
    if speed_kn is not None:
        yield Velocity(speed_kn * KNOT_MPS, angle_rad(course))


def _heading(field: Any, *, magnetic: bool, deviation_rad: float = 0.0) -> Reports:
    if (heading_rad := angle_rad(field)) is not None:
        yield Heading(heading_rad + deviation_rad, magnetic)


def _variation(field: Any, letter: str) -> Reports:
    if (east_rad := easterly_rad(field, letter)) is not None:
        yield Variation(east_rad, stated=True)


def _implied_variation(sentence: Any) -> Reports:
    """From a direction given both ways. Equipment that knows no variation gives the same one twice."""
    if sentence.data[1:4:2] == ["T", "M"]:
        true_rad, magnetic_rad = map(angle_rad, sentence.data[0:3:2])
        if true_rad is not None and magnetic_rad and magnetic_rad != true_rad:  # and some give zero for a blank
            yield Variation(math.remainder(true_rad - magnetic_rad, math.tau), stated=False)


def _rmc(sentence: Any) -> Reports:
    valid = sentence.status == "A" and sentence.mode_indicator not in _UNMEASURED_MODES
    yield from _timed_fix(sentence, sentence.datestamp, valid=valid)
    if valid:
        yield from _velocity(number(sentence.spd_over_grnd, 0.0, _MAX_SPEED_KN), sentence.true_course)
        yield from _variation(sentence.mag_variation, sentence.mag_var_dir)


def _gga(sentence: Any) -> Reports:
    return _timed_fix(sentence, valid=number(sentence.gps_qual, 0, 9) not in _UNMEASURED_QUALITIES)


def _gns(sentence: Any) -> Reports:
    """Its mode has a letter for each constellation."""
    return _timed_fix(sentence, valid=not _UNMEASURED_MODES.issuperset(sentence.mode_indicator))


def _gll(sentence: Any) -> Reports:
    return _timed_fix(sentence, valid=sentence.status != "V" and sentence.faa_mode not in _UNMEASURED_MODES)


def _zda(sentence: Any) -> Reports:
    day, year = None, sentence.year
    with suppress(TypeError, ValueError, OverflowError):
        day = date(year + 2000 if year < 100 else year, sentence.month, sentence.day)
    return _clock(sentence, day if day is None or day.year < 2100 else None, sure=False)


def _vtg(sentence: Any) -> Reports:
    if sentence.faa_mode not in _UNMEASURED_MODES:
        speed_kn = number(sentence.spd_over_grnd_kts, 0.0, _MAX_SPEED_KN)
        if speed_kn is None and (speed_kmh := number(sentence.spd_over_grnd_kmph, 0.0, _MAX_SPEED_KN)) is not None:
            speed_kn = speed_kmh / _KM_PER_NM
        yield from _velocity(speed_kn, sentence.true_track)
        yield from _implied_variation(sentence)


def _hdt(sentence: Any) -> Reports:
    return _heading(sentence.heading, magnetic=sentence.hdg_true == "M")


def _ths(sentence: Any) -> Reports:
    if sentence.mode not in _UNMEASURED_MODES:
        yield from _heading(sentence.heading, magnetic=False)


def _hvm(sentence: Any) -> Reports:
    return _variation(sentence.variation, sentence.var_dir)


def _hdg(sentence: Any) -> Reports:
    yield from _hvm(sentence)
    deviation_rad = easterly_rad(sentence.deviation, sentence.dev_dir) or 0.0
    yield from _heading(sentence.heading, magnetic=True, deviation_rad=deviation_rad)


def _hdm(sentence: Any) -> Reports:
    return _heading(sentence.heading, magnetic=True)


def _rot(sentence: Any) -> Reports:
    if sentence.status != "V" and (per_minute := angle_rad(sentence.rate_of_turn, -1e4, 1e4)) is not None:
        yield YawRate(per_minute / 60.0)


def _rsa(sentence: Any) -> Reports:
    if sentence.rsa_starboard_status != "V" and (to_rad := angle_rad(sentence.rsa_starboard, -90.0, 90.0)) is not None:
        yield RudderAngle(to_rad)


def _xdr(sentence: Any) -> Iterator[Charge]:
    """Any number of transducers, each as a type, a value, a unit and a name."""
    for kind, value, unit, name in zip(*[iter(sentence.data)] * 4, strict=False):
        if (kind, unit) == ("U", "V"):
            yield Charge(number(value, 0.0, 1000.0), transducer=name)


DECODERS: dict[bytes, tuple[Any, Callable[[Any], Iterable[Report]]]] = {
    b"RMC": (pynmea2.RMC, _rmc),
    b"GGA": (pynmea2.GGA, _gga),
    b"GNS": (pynmea2.GNS, _gns),
    b"GLL": (pynmea2.GLL, _gll),
    b"ZDA": (pynmea2.ZDA, _zda),
    b"VTG": (pynmea2.VTG, _vtg),
    b"HDT": (pynmea2.HDT, _hdt),
    b"THS": (THS, _ths),
    b"HDG": (pynmea2.HDG, _hdg),
    b"HDM": (pynmea2.HDM, _hdm),
    b"HVM": (HVM, _hvm),
    b"HVD": (HVM, _hvm),
    # VHW's heading is not steered by: a speed log with no compass sends zero, and a plotter its course.
    b"VHW": (pynmea2.VHW, _implied_variation),
    b"MWD": (pynmea2.MWD, _implied_variation),
    b"ROT": (pynmea2.ROT, _rot),
    b"RSA": (pynmea2.RSA, _rsa),
    b"XDR": (pynmea2.XDR, _xdr),
}
