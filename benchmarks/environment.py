"""The Gymnasium environment on every core, with the classical planner's choices for actions."""

import os
import time
from contextlib import closing

from searoom_hil.learning.environment import HelmVectorEnv

BOATS, SETTLING_STEPS, STEPS = 2048, 10, 60


def main() -> None:
    workers = len(os.sched_getaffinity(0))
    print(f"| Lesson, {BOATS:,} boats on {workers} cores | Shielded decisions a second | Steps | Episodes |")
    for lesson in ("open water", "crowds", "coasts"):
        with closing(HelmVectorEnv(BOATS, lesson, workers)) as env:
            _, info = env.reset(seed=1)
            for step in range(-SETTLING_STEPS, STEPS):
                if step <= 0:
                    began_s, decisions, episodes = time.perf_counter(), 0, 0
                _, _, ended, _, info = env.step(info["planner_costs"].argmin(axis=1))
                decisions, episodes = decisions + info["decisions"].sum(), episodes + ended.sum()
            took_s = time.perf_counter() - began_s
        print(f"| {lesson} | {decisions / took_s:,.0f} | {BOATS * STEPS / took_s:,.0f} | {episodes / took_s:.0f} |")


if __name__ == "__main__":
    main()
