"""A radar's tracked targets."""

from collections.abc import Iterator
from typing import Any

import pynmea2

from searoom.units import HOUR_S, NAUTICAL_MILE_M
from searoom.wire.fields import angle_rad, number, position
from searoom.wire.reports import Echo, EchoLost, Polar, Velocity

_UNITS_M = {"N": NAUTICAL_MILE_M, "": NAUTICAL_MILE_M, "K": 1000.0, "S": 1609.344}
_FARTHEST, _FASTEST = 500.0, 400.0  # in any of those units


def _number_of(sentence: Any) -> int:
    if (target := number(sentence.target_number, 0, 99_999)) is None:
        raise ValueError("a radar target without a number")
    return int(target)


def _ttm(sentence: Any) -> Iterator[Echo | EchoLost]:
    if sentence.status == "L":
        yield EchoLost(_number_of(sentence))
        return
    distance, bearing_rad = number(sentence.distance, 0.0, _FARTHEST), angle_rad(sentence.bearing)
    if not distance or bearing_rad is None:  # zero is an empty slot
        return
    if sentence.brg_ref not in ("T", "R") or (unit_m := _UNITS_M.get(sentence.dist_unit)) is None:
        raise ValueError("a radar target in unknown terms")
    speed, velocity = number(sentence.speed, 0.0, _FASTEST), None
    if speed is not None and sentence.status != "Q" and sentence.cog_unit in ("T", "R"):  # Q is still being acquired
        velocity = Velocity(speed * unit_m / HOUR_S, angle_rad(sentence.cog))
    place = Polar(distance * unit_m, bearing_rad, from_the_bow=sentence.brg_ref == "R")
    yield Echo(_number_of(sentence), sentence.name.strip(), place, velocity, relative=sentence.cog_unit == "R")


def _tll(sentence: Any) -> Iterator[Echo | EchoLost]:
    if sentence.target_status == "L":
        yield EchoLost(_number_of(sentence))
    elif (fix := position(sentence)) is not None and any(fix):
        yield Echo(_number_of(sentence), sentence.target_name.strip(), fix, None, relative=False)


DECODERS = {b"TTM": (pynmea2.TTM, _ttm), b"TLL": (pynmea2.TLL, _tll)}
