from contextlib import closing

import numpy as np
import pytest

gymnasium = pytest.importorskip("gymnasium", reason='needs Gymnasium: pip install ".[gym]"')

from gymnasium.utils.env_checker import check_env  # noqa: E402

from searoom.helm.features import OPTIONS_AT, RAYS_AT, TARGETS_AT  # noqa: E402
from searoom.inference.contract import OPTION_FEATURES  # noqa: E402
from searoom_hil.learning.curriculum import passage  # noqa: E402
from searoom_hil.learning.environment import HelmEnv, HelmVectorEnv  # noqa: E402
from searoom_hil.learning.rewards import RUNNING, TERMS  # noqa: E402


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_checker():
    check_env(gymnasium.make("searoom/Helm-v0").unwrapped)


def steps_of(env, count):
    with closing(env):
        features, info = env.reset(seed=3)
        for _ in range(count):
            features, rewards, ended, _, info = env.step(info["planner_costs"].argmin(axis=1))
            yield features, rewards, ended, info


def test_workers_change_no_result():
    here, spread = (steps_of(gymnasium.make_vec("searoom/Helm-v0", 5, workers=workers), 60) for workers in (0, 2))
    ends = 0
    for one, other in zip(here, spread, strict=True):
        assert all(map(np.array_equal, one[:3], other[:3]))
        ends += one[2].sum()
    assert ends > 3


def test_what_it_shows_is_in_its_space_and_the_reward_is_the_sum_of_its_terms():
    env, seen_land, verdicts, counts = HelmVectorEnv(24, "pilotage"), False, 0, np.zeros(24, int)
    for features, rewards, ended, info in steps_of(env, 80):
        assert env.observation_space.contains(features)
        assert np.array_equal(features[:, OPTIONS_AT::OPTION_FEATURES] == 1, info["action_mask"])
        assert info["action_mask"].sum(axis=1).min() > 1
        assert rewards == pytest.approx(sum(info[term] for term in TERMS))
        seen_land, counts = seen_land or features[:, RAYS_AT:TARGETS_AT].any(), counts + 1
        for row in np.flatnonzero(ended):
            assert len(info["verdicts"][row]) == counts[row]
            assert info["verdicts"][row].sum(axis=0) == pytest.approx([info[term][row] for term in TERMS[RUNNING:]])
            verdicts, counts[row] = verdicts + 1, 0
    assert (seen_land, verdicts > 10) == (True, True)


def returns(choose):
    env, totals = HelmEnv("open water"), []
    for seed in range(12):
        (_, info), ended, total = env.reset(seed=seed), False, 0.0
        while not ended:
            _, reward, ended, _, info = env.step(choose(info))
            total += reward
        totals.append(total)
    return totals


def test_a_bad_helm_earns_less_and_a_forbidden_order_is_never_sailed():
    planned = returns(lambda info: info["planner_costs"].argmin())
    assert returns(lambda info: info["action_mask"].argmin()) == planned
    worst = returns(lambda info: np.where(info["action_mask"], info["planner_costs"], -1).argmax())
    assert np.mean(worst) < 2 * np.mean(planned) < 0


def test_the_curriculum_draws_a_new_hull_each_time_and_comes_to_land_last():
    early, late = ([passage(number, lesson)[0] for number in range(60)] for lesson in ("open water", "coasts"))
    assert len({scenario.vessel.length_m for scenario in late}) == 60
    assert (any(scenario.land for scenario in early), any(scenario.land for scenario in late)) == (False, True)
    assert max(len(scenario.traffic) for scenario in early) == 2 < max(len(scenario.traffic) for scenario in late)
