"""A plain NMEA log through the pilot, at full speed."""

import math
from collections.abc import Iterable, Iterator

from searoom.decision import Decision
from searoom.logs import LogClock
from searoom.pilot import Pilot

LONGEST_GAP_S = 3600.0  # a longer silence is skipped, not replayed second by second


def replay(lines: Iterable[bytes], pilot: Pilot) -> Iterator[Decision]:
    """One decision for each second of log time, and one after the last input."""
    clock = LogClock()
    due_s = 0.0
    for line in lines:
        now_s = clock.read(line)
        while due_s < now_s:
            yield _settled(pilot, due_s)
            due_s = due_s + 1.0 if now_s - due_s <= LONGEST_GAP_S else float(math.ceil(now_s))
        pilot.feed(line, now_s)
    yield _settled(pilot, clock.now_s)


def _settled(pilot: Pilot, now_s: float) -> Decision:
    """On the boat the models' answer comes a fraction of a second later, so it belongs to the same second."""
    decision = pilot.step(now_s)
    return decision if pilot.request is None else pilot.step(now_s)
