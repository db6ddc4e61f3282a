"""One process's share of an environment's boats. Each is launched again as soon as it finishes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.records import Features, Floats
from searoom_hil.batch.flotilla import Flotilla
from searoom_hil.batch.state import UNSHIELDED
from searoom_hil.learning.curriculum import passage
from searoom_hil.learning.rewards import RUNNING, TERMS, running_totals, verdict
from searoom_hil.scoring.score import score


class Step(NamedTuple):
    """A row for each boat."""

    features: Features
    permitted: NDArray[np.bool_]
    costs: Floats  # by the classical planner, in holds above its choice; infinite for what it would never choose
    unshielded: NDArray[np.bool_]
    terms: Floats
    decisions: NDArray[np.int64]  # that passed the mask and the shield since the last step
    endings: NDArray[Any]  # None, or the `verdict` of an episode that has ended


class Shard:
    def __init__(self, size: int) -> None:
        self._flotilla, self._rows = Flotilla(size), np.arange(size)
        self._numbers, self._lesson = np.zeros(size, np.int64), ""
        self._asked_at_s: list[list[float]] = [[] for _ in range(size)]
        self._totals, self._decisions = np.zeros((size, RUNNING)), np.zeros(size, np.int64)

    def reset(self, numbers: NDArray[np.int64], lesson: str) -> Step:
        """Each boat sails the passages from its number on, whatever the other boats do."""
        self._numbers[:], self._lesson = numbers, lesson
        for row in self._rows.tolist():
            self._launch(row)
        return self._sail()

    def step(self, orders: NDArray[np.int64], lesson: str) -> Step:
        """An order that the rules forbid is replaced by the classical planner's, as on the boat."""
        flotilla, self._lesson = self._flotilla, lesson
        flotilla.give(self._rows, np.where(flotilla.permitted[self._rows, orders], orders, flotilla.boats["order"]))
        return self._sail()

    def _launch(self, row: int) -> None:
        self._flotilla.launch(row, *passage(int(self._numbers[row]), self._lesson))
        self._numbers[row] += 1
        self._asked_at_s[row], self._decisions[row] = [], 0

    def _sail(self) -> Step:
        flotilla, boats, size = self._flotilla, self._flotilla.boats, len(self._rows)
        terms, endings, decisions = np.zeros((size, len(TERMS))), np.full(size, None), np.zeros(size, np.int64)
        for row in flotilla.sail():
            if self._asked_at_s[row]:  # or the policy was never asked, and it was no episode
                endings[row] = verdict(score(*flotilla.outcome(row)), self._asked_at_s[row])
                terms[row] = *(running_totals(boats[row : row + 1])[0] - self._totals[row]), *endings[row].sum(axis=0)
            decisions[row] += boats[row].decisions - self._decisions[row]
            self._launch(row)
        totals, going_on = running_totals(boats), np.array(list(map(bool, self._asked_at_s)))
        terms[going_on, :RUNNING] = (totals - self._totals)[going_on]
        decisions += boats["decisions"] - self._decisions
        self._totals, self._decisions = totals, boats["decisions"].copy()
        for times_s, now_s in zip(self._asked_at_s, boats["looked_at_s"].tolist(), strict=True):
            times_s.append(now_s)
        costs = boats["bridge"]["menu"]["cost_s"] / boats["bridge"]["limits"]["hold_s"][:, None]
        costs -= costs.min(axis=1, keepdims=True)
        return Step(
            flotilla.features.copy(), flotilla.permitted, costs, boats["helm"] == UNSHIELDED, terms, decisions, endings
        )
