"""Training data: sail the classical planner through the simulator, and note what the policy would have seen."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.bridge import classical_choice
from searoom.config.boat import Helm
from searoom.inference.contract import POLICY_FEATURES, Answer, Request
from searoom.pilot import Pilot
from searoom.records import Features
from searoom.rules.menu import KEEP, OPTIONS
from searoom_hil.episode import sail
from searoom_hil.geography import voyage_of
from searoom_hil.scenario import Scenario
from searoom_hil.world import World
from searoom_tools.training.passages import passage

DETOUR_CHANCE = 0.25  # of a new order being a random permitted one, so that the policy learns to recover
KEEP_SAMPLING = 0.1  # most decisions keep the standing order, and teach little


class Lessons(NamedTuple):
    policy: Features
    choices: NDArray[np.int64]


class Teacher:
    """Stands where the models do, and answers with the classical planner's choice."""

    def __init__(self, scenario: Scenario) -> None:
        self.pilot = Pilot(scenario.config(Helm()), self._answer, voyage=voyage_of(scenario))
        self.policy: list[Features] = []
        self.choices: list[int] = []
        self._random = Random(scenario.seed)

    def _answer(self, request: Request) -> Answer:
        watch, random = self.pilot.watch, self._random
        choice, permitted = (
            classical_choice(*watch.scene),
            np.flatnonzero(watch.bridge.menu.permitted),
        )
        if request.policy is not None and len(permitted) > 1 and (choice != KEEP or random.random() < KEEP_SAMPLING):
            self.policy.append(request.policy[0])
            self.choices.append(choice)
            if choice != KEEP and random.random() < DETOUR_CHANCE:
                choice = int(random.choice(permitted.tolist()))
        scores = np.eye(OPTIONS, dtype=np.float32)[choice]
        return Answer(request.number, scores, np.zeros(len(request.risk), np.float32))


def learn_from(number: int) -> Lessons:
    scenario = passage(number)
    teacher = Teacher(scenario)
    for _ in sail(World(scenario), teacher.pilot):
        pass
    return Lessons(
        np.array(teacher.policy, np.float32).reshape(-1, POLICY_FEATURES), np.array(teacher.choices, np.int64)
    )


def joined(lessons: list[Lessons]) -> Lessons:
    return Lessons(*(np.concatenate(column) for column in zip(*lessons, strict=True)))
