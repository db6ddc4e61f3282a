"""One episode, scored."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from searoom_hil.scenario import Scenario
from searoom_hil.scoring.failsafes import Glimpse, conduct_under_faults
from searoom_hil.scoring.figures import Measure
from searoom_hil.scoring.score import Score, score
from searoom_hil.truth import Truth


class Result(NamedTuple):
    score: Score
    faults: list[str]
    figures: dict[str, float]
    shield_share: float  # of the time
    avoiding_share: float  # off the route, under any helm's order or the shield's

    @property
    def lowest_marks(self) -> list[float]:
        return [min(passing.marks.values()) for passing in self.score.passings if passing.marks]


def result_of(scenario: Scenario, truth: Truth, measure: Measure | None, shielded: float, avoiding: float) -> Result:
    scored = score(scenario, truth)
    figures, faults = measure(scenario, truth, scored) if measure else ({}, [])
    return Result(scored, scored.faults + faults, figures, shielded, avoiding)


def result_under_faults(
    scenario: Scenario, truth: Truth, log: Sequence[Glimpse], shielded: float, avoiding: float
) -> Result:
    """To be swept over the fence is the fault itself, and no grounding."""
    is_swept = any(fault.kind == "swept" for fault in scenario.faults)
    scored = score(replace(scenario, fence=None) if is_swept else scenario, truth)
    figures, faults = conduct_under_faults(scenario, log, scored)
    return Result(scored, faults, figures, shielded, avoiding)
