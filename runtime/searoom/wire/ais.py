"""AIS messages. pyais decodes them; it trusts lengths and passes not-available codes on, so those are ours."""

import math
from typing import Any

from pyais.exceptions import AISBaseException
from pyais.messages import AISSentence

from searoom.units import KNOT_MPS
from searoom.wire.reports import AisPosition, AisStatic, Dimensions, Fix, Report, Velocity

FRAGMENT_LIFE_S = 3.0
_MAX_UNFINISHED = 64

# The least bits that a message of each type can have (ITU-R M.1371). Type 5 is often sent 4 bits short.
_MIN_BITS = {1: 168, 2: 168, 3: 168, 5: 420, 18: 168, 19: 312, 24: 160}
_CLASS_A_TYPES = (1, 2, 3)
_POSITION_TYPES = (*_CLASS_A_TYPES, 18, 19)
_STATIC_TYPES = (5, 19, 24)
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
            fragments = self._join(AISSentence(sentence), now_s)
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


def _reports(fragments: list[AISSentence]) -> list[Report]:
    bits = 6 * sum(len(fragment.payload) for fragment in fragments) - fragments[-1].fill_bits
    whole = AISSentence.assemble_from_iterable(fragments)
    if bits < _MIN_BITS.get(whole.ais_id, 6):
        raise ValueError("a short AIS message")
    if whole.ais_id not in _MIN_BITS:
        return []
    message = whole.decode()
    reports: list[Report] = []
    if whole.ais_id in _POSITION_TYPES:
        reports.append(_position(message, own=whole.type == "VDO"))
    if whole.ais_id in _STATIC_TYPES:
        reports.append(_static(message))
    return reports


def _position(message: Any, *, own: bool) -> AisPosition:
    class_a = message.msg_type in _CLASS_A_TYPES
    placed = abs(message.lat) <= 90.0 and abs(message.lon) <= 180.0
    velocity = Velocity(message.speed * KNOT_MPS, _direction_rad(message.course))
    return AisPosition(
        mmsi=message.mmsi,
        own=own,
        class_a=class_a,
        berthed=class_a and message.status in _BERTHED_STATUSES,
        privileged=class_a and message.status in _PRIVILEGED_STATUSES,
        fix=Fix(math.radians(message.lat), math.radians(message.lon)) if placed else None,
        velocity=velocity if message.speed < _SPEED_UNKNOWN_KN else None,
        heading_rad=_direction_rad(message.heading),
    )


def _direction_rad(degrees: float) -> float | None:
    return math.radians(degrees) if degrees < 360.0 else None


def _static(message: Any) -> AisStatic:
    # Type 24 brings the name and the size in separate parts, and a ship's boat sends no size.
    sides = [getattr(message, side, None) or 0 for side in ("to_bow", "to_stern", "to_port", "to_starboard")]
    dimensions = Dimensions(*map(float, sides))
    sized = dimensions.bow_m + dimensions.stern_m > 0.0
    name, ship_type = getattr(message, "shipname", None), getattr(message, "ship_type", None)
    privileged = None if ship_type is None else ship_type in _PRIVILEGED_SHIP_TYPES
    return AisStatic(message.mmsi, name or None, dimensions if sized else None, privileged)
