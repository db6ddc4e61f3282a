"""The reward, term by term. One unit is a third of the horizon lost: 100 s for most boats."""

from collections.abc import Sequence

import numpy as np

from searoom.records import Floats, Rows
from searoom_hil.batch.state import Boat
from searoom_hil.scoring.score import Score

# The first five are paid as they happen. The rest are the scorer's verdict, and are paid at the end.
TERMS = ("time", "orders", "shield", "shore", "squeeze", "rules", "closeness", "faults", "wreck")
RUNNING = 5

ORDER, OVERRIDE, SHOALING = 0.01, 0.02, 1.5
SQUEEZE = 0.6  # beside the time itself. Most faults begin with a squeeze, which is common enough to learn from
MOST = (0.5, 1.0, 6.0, 1.5)  # of each in an episode, so that one boat in a trap does not drown out the rest
RULES, CLOSENESS, FAULT, WRECK = 1.3, 5.0, 7.0, 3.0
ROOMY = 1.1  # of the passing distance


def running_totals(boats: Rows[Boat]) -> Floats:
    unit_s = boats["bridge"]["limits"]["horizon_s"] / 3.0
    others = ORDER * boats["orders"], OVERRIDE * boats["overridden"], SHOALING * boats["shoaling"]
    squeeze = SQUEEZE * boats["squeezed_s"] / unit_s
    return -np.column_stack((boats["lost_s"] / unit_s, *map(np.minimum, (*others, squeeze), MOST)))


def verdict(score: Score, asked_at_s: Sequence[float]) -> Floats:
    """A row of the last four terms for each step. What a ship cost is laid on the steps taken while meeting it."""
    terms = np.zeros((len(asked_at_s), len(TERMS) - RUNNING))
    for passing in score.passings:
        first, last = np.maximum(np.searchsorted(asked_at_s, passing.during_s, "right") - 1, 0)
        costs = (
            RULES * (1.0 - min(passing.marks.values(), default=1.0)),
            CLOSENESS * min(max(ROOMY - passing.kept, 0.0), 1.0),
            FAULT * bool(passing.faults),
            WRECK * (passing.gap_m <= 0.0),
        )
        terms[first : last + 1] -= np.array(costs) / (last + 1 - first)
    terms[-1] -= (0.0, 0.0, FAULT * (score.dawdled or not score.arrived), WRECK * score.grounded)
    return terms
