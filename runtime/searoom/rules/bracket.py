"""The search for the soonest time at which something is clear: step out, then halve the last step."""

import math
from typing import NamedTuple

from searoom.kernel import kernel

GROWTH = 1.5
HALVINGS = 2


class Bracket(NamedTuple):
    try_s: float  # infinite once the search is over
    blocked_s: float
    clear_s: float  # infinite if nothing was
    halvings: int


@kernel
def open_bracket(first_s: float) -> Bracket:
    return Bracket(first_s, 0.0, math.inf, 0)


@kernel
def narrow(bracket: Bracket, clear: bool, last_s: float) -> Bracket:
    blocked_s, clear_s = (bracket.blocked_s, bracket.try_s) if clear else (bracket.try_s, bracket.clear_s)
    if clear_s == math.inf:
        return Bracket(blocked_s * GROWTH if blocked_s < last_s else math.inf, blocked_s, clear_s, 0)
    done = blocked_s == 0.0 or bracket.halvings == HALVINGS
    return Bracket(math.inf if done else (blocked_s + clear_s) / 2.0, blocked_s, clear_s, bracket.halvings + 1)
