"""Training data: sail the classical planner through the simulator, and note what the models would have seen."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.bridge import classical_choice
from searoom.config.boat import Helm
from searoom.inference import POLICY_FEATURES, RISK_FEATURES, Answer, Request
from searoom.pilot import Pilot
from searoom.records import Features
from searoom.rules.menu import KEEP, OPTIONS
from searoom_hil.episode import sail
from searoom_hil.geography import voyage_of
from searoom_hil.scenario import Scenario
from searoom_hil.truth import Truth
from searoom_hil.world import World
from searoom_tools.training.passages import passage

DETOUR_CHANCE = 0.25  # of a new order being a random permitted one, so that the policy learns to recover
KEEP_SAMPLING = 0.1  # most decisions keep the standing order, and teach little
RISK_SAMPLING = 0.1


class Lessons(NamedTuple):
    policy: Features
    choices: NDArray[np.int64]
    risk: Features
    came_close: Features


class Teacher:
    """Stands where the models do, and answers with the classical planner's choice."""

    def __init__(self, scenario: Scenario, world: World) -> None:
        self.pilot = Pilot(scenario.config(Helm()), self._answer, voyage=voyage_of(scenario))
        self.policy: list[Features] = []
        self.choices: list[int] = []
        self.sightings: list[tuple[float, Features]] = []
        self._world, self._random = world, Random(scenario.seed)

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
        if random.random() < RISK_SAMPLING:
            self.sightings.append((self._world.now_s, request.risk))
        scores = np.eye(OPTIONS, dtype=np.float32)[choice]
        return Answer(request.number, scores, np.zeros(len(request.risk), np.float32))


def came_close(scenario: Scenario, truth: Truth, at_s: float, passing_m: float, horizon_s: float) -> NDArray[np.bool_]:
    """For each ship, whether it really came within the passing distance of own ship held straight."""
    now, then = np.searchsorted(truth.time_s, (at_s - 1e-6, at_s + horizon_s))
    held = truth.own[now] + truth.own_velocity[now] * (truth.time_s[now:then] - truth.time_s[now])
    hulls_m = np.array([(ship.length_m + scenario.vessel.length_m) / 2.0 for ship in scenario.traffic])
    return np.asarray(np.abs(truth.ships[now:then] - held[:, None]).min(axis=0) - hulls_m < passing_m)


def learn_from(number: int) -> Lessons:
    scenario = passage(number)
    world = World(scenario)
    teacher = Teacher(scenario, world)
    for _ in sail(world, teacher.pilot):
        pass
    limits = teacher.pilot.limits
    for _ in range(math.ceil(limits.horizon_s)):  # what the traffic did next
        world.advance(1.0)
    truth = world.truth()
    # Every ship reports at the start, in order, so the rows of the track table are the scenario's ships.
    outcomes = [came_close(scenario, truth, at_s, limits.passing_m, limits.horizon_s) for at_s, _ in teacher.sightings]
    return Lessons(
        np.array(teacher.policy, np.float32).reshape(-1, POLICY_FEATURES),
        np.array(teacher.choices, np.int64),
        np.array([rows for _, rows in teacher.sightings], np.float32).reshape(-1, RISK_FEATURES),
        np.array(outcomes, np.float32).reshape(-1),
    )


def joined(lessons: list[Lessons]) -> Lessons:
    return Lessons(*(np.concatenate(column) for column in zip(*lessons, strict=True)))
