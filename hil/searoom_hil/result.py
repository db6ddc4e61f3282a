"""One episode, scored."""

from typing import NamedTuple

from searoom_hil.scenario import Scenario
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
