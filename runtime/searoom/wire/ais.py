"""AIS messages. pyais decodes them; it trusts lengths and passes not-available codes on, so those are ours."""

import math
from typing import Any

from pyais.exceptions import AISBaseException
from pyais.messages import AISSentence

from searoom.units import KNOT_MPS
from searoom.wire.reports import (
    BUOY,
    CLASS_A,
    CLASS_B,
    CLASS_B_SOTDMA,
    AisPosition,
    AisStatic,
    Dimensions,
    Fix,
    Report,
    Velocity,
)

FRAGMENT_LIFE_S = 3.0
_MAX_UNFINISHED = 64

# The bits in a message of each type (ITU-R M.1371), less the few that real equipment drops by miscounting its fill.
_MIN_BITS = {1: 163, 2: 163, 3: 163, 5: 420, 18: 163, 19: 312, 21: 270, 24: 160}
_CLASS_A_TYPES = (1, 2, 3)
_POSITION_TYPES = (*_CLASS_A_TYPES, 18, 19)
_STATIC_TYPES = (5, 19, 24)
_AID_TYPE = 21
_BERTHED_STATUSES = (1, 5, 6)  # at anchor, moored, aground
# Not under command, restricted in manoeuvre, constrained by draught, fishing, sailing, towing, pushing.
_PRIVILEGED_STATUSES = (2, 3, 4, 7, 8, 11, 12)
# Fishing, towing, dredging, diving, sailing. It may only be on passage under engine: in doubt, give way.
_PRIVILEGED_SHIP_TYPES = (30, 31, 32, 33, 34, 36)
_SPEED_UNKNOWN_KN = 102.3


class AisDecoder:
    """Joins one port's fragments. They expire, so that parts of two ships' messages are never spliced."""

    def __init__(self) -> None:
        self._unfinished: dict[tuple[object, ...], tuple[float, list[AISSentence]]] = {}

    def decode(self, sentence: bytes, now_s: float) -> list[Report]:
        """The reports that a checked VDM or VDO sentence completes. Raises ValueError if it is nonsense."""
        try:
            fragments = self._join(_fragment(sentence), now_s)
            return _reports(fragments) if fragments else []
        except AISBaseException as error:
            raise ValueError("not an AIS message") from error

    def _join(self, fragment: AISSentence, now_s: float) -> list[AISSentence]:
        if fragment.frag_cnt == 1:
            return [fragment]
        key = (fragment.talker_id, fragment.type, fragment.channel, fragment.seq_id, fragment.frag_cnt)
        began_s, earlier = self._unfinished.pop(key, (now_s, []))
        if fragment.frag_num == 1:
            began_s, earlier = now_s, []
        if fragment.frag_num != len(earlier) + 1 or now_s - began_s > FRAGMENT_LIFE_S:
            raise ValueError("a fragment without the ones before it")
        if fragment.frag_num == fragment.frag_cnt:
            return [*earlier, fragment]
        if len(self._unfinished) == _MAX_UNFINISHED:
            del self._unfinished[next(iter(self._unfinished))]
        self._unfinished[key] = (began_s, [*earlier, fragment])
        return []


def _fragment(sentence: bytes) -> AISSentence:
    """pyais takes the last field for the fill bits, and equipment adds fields after that one or leaves it out."""
    fields = sentence[:-3].split(b",")
    if len(fields) < 6:
        raise ValueError("an AIS sentence without a payload")
    fill_bits = fields[6] if len(fields) > 6 and fields[6] else b"0"
    return AISSentence(sentence, [*fields[:6], fill_bits + sentence[-3:]])


def _reports(fragments: list[AISSentence]) -> list[Report]:
    bits = 6 * sum(len(fragment.payload) for fragment in fragments) - fragments[-1].fill_bits
    whole = AISSentence.assemble_from_iterable(fragments)
    if bits < _MIN_BITS.get(whole.ais_id, 6):
        raise ValueError("a short AIS message")
    if whole.ais_id not in _MIN_BITS:
        return []
    message = whole.decode()
    if whole.ais_id == _AID_TYPE:
        return _aid(message)
    reports: list[Report] = []
    if whole.ais_id in _POSITION_TYPES:
        reports.append(_position(message, own=whole.type == "VDO"))
    if whole.ais_id in _STATIC_TYPES:
        reports.append(_static(message))
    return reports


def _position(message: Any, *, own: bool) -> AisPosition:
    class_a = message.msg_type in _CLASS_A_TYPES
    velocity = Velocity(message.speed * KNOT_MPS, _direction_rad(message.course))
    return AisPosition(
        mmsi=message.mmsi,
        own=own,
        station=CLASS_A if class_a else CLASS_B if getattr(message, "cs", False) else CLASS_B_SOTDMA,
        berthed=class_a and message.status in _BERTHED_STATUSES,
        privileged=class_a and message.status in _PRIVILEGED_STATUSES,
        fix=_fix(message),
        velocity=velocity if message.speed < _SPEED_UNKNOWN_KN else None,
        heading_rad=_direction_rad(message.heading),
        second=message.second if message.second < 60 else None,
        measured=message.second <= 60,
    )


def _aid(message: Any) -> list[Report]:
    """A virtual aid to navigation is only a symbol."""
    if message.virtual_aid:
        return []
    place = AisPosition(message.mmsi, False, BUOY, True, False, _fix(message), Velocity(0.0, None), None, None)
    return [place, AisStatic(message.mmsi, _name(message.full_name), _dimensions(message), None)]


def _fix(message: Any) -> Fix | None:
    placed = abs(message.lat) <= 90.0 and abs(message.lon) <= 180.0
    return Fix(math.radians(message.lat), math.radians(message.lon)) if placed else None


def _direction_rad(degrees: float) -> float | None:
    return math.radians(degrees) if degrees < 360.0 else None


def _name(text: str | None) -> str | None:
    """An @ ends it, and what follows is padding."""
    return (text or "").partition("@")[0].strip() or None


def _dimensions(message: Any) -> Dimensions | None:
    # Type 24 brings the name and the size in separate parts, and a ship's boat sends no size.
    sides = [getattr(message, side, None) or 0 for side in ("to_bow", "to_stern", "to_port", "to_starboard")]
    dimensions = Dimensions(*map(float, sides))
    return dimensions if dimensions.bow_m + dimensions.stern_m > 0.0 else None


def _static(message: Any) -> AisStatic:
    name, ship_type = getattr(message, "shipname", None), getattr(message, "ship_type", None)
    privileged = None if ship_type is None else ship_type in _PRIVILEGED_SHIP_TYPES
    return AisStatic(message.mmsi, _name(name), _dimensions(message), privileged)
