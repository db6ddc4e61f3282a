"""Tunes each baseline's berth on `random` seeds that no reported figure uses. At 2 Hz, to save time."""

from functools import partial

from msgspec.structs import replace

from searoom.config.boat import Loop
from searoom_hil.campaign import run_episode, totals
from searoom_hil.cluster import on_every_core
from searoom_hil.helms import baselines
from searoom_hil.helms.roster import BASELINES
from searoom_hil.result import Result
from searoom_hil.suites.crowds import crowd

BERTHS = (1.5, 2.0, 2.5, 3.0, 4.0)
SEEDS = range(150)


def episode(helm: str, berth: float, seed: int) -> Result:
    getattr(baselines, BASELINES[helm]).berth = berth
    scenario = crowd(seed)
    sensors = replace(scenario.sensors, fix_hz=1.0, heading_hz=2.0)
    return run_episode(replace(scenario, loop=Loop(rate_hz=2.0), sensors=sensors), helm)


def main() -> None:
    columns = ("passed", "collisions", "arrived", "least_kept", "mean_delay_s")
    print("helm", "berth", *columns, sep="\t")
    for helm in BASELINES:
        for berth in BERTHS:
            figures = totals(list(on_every_core(partial(episode, helm, berth), SEEDS)))
            print(helm, berth, *(figures[column] for column in columns), sep="\t", flush=True)


if __name__ == "__main__":
    main()
