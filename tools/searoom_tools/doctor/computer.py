"""Whether the models answer, and whether this computer can keep the loop's time."""

import time

import numpy as np
from msgspec.structs import replace

from searoom.config.boat import Config
from searoom.inference.models import Models
from searoom.pilot import Pilot
from searoom_hil.geography import voyage_of
from searoom_hil.scenario import load_scenario
from searoom_hil.world import World
from searoom_tools.doctor.finding import Finding

TICKS, WAKINGS, NAP_S = 300, 100, 0.005
BUSIEST = 0.5  # of a tick's period


def check_models_and_timing(config: Config) -> list[Finding]:
    """By sailing the start of the demo, in simulated time."""
    scenario = replace(load_scenario("demo"), loop=config.loop)
    pilot = Pilot(scenario.config(config.helm), Models(config.helm).answer, voyage=voyage_of(scenario))
    world, period_s, ticks_s = World(scenario), 1.0 / config.loop.rate_hz, []
    pilot.engage()
    for _ in range(TICKS):
        data, began_s = world.instruments() + world.ais(), time.perf_counter()
        pilot.feed(data, world.now_s)
        decision = pilot.step(world.now_s)
        ticks_s.append(time.perf_counter() - began_s)
        world.autopilot.obey(decision.to_autopilot)
        world.advance(period_s)
    answered = not pilot.watch.models_silent and any(target["cri"] is not None for target in decision.targets)
    tick_s, late_s = np.percentile(ticks_s, 99), np.percentile([_lateness_s() for _ in range(WAKINGS)], 99)
    in_time = bool(tick_s + late_s < BUSIEST * period_s)
    timing = (
        f"at p99 a tick takes {tick_s * 1e3:.2f} ms and begins {late_s * 1e3:.2f} ms late, of {period_s * 1e3:.0f} ms"
    )
    return [
        Finding(answered, "models", "they answer" if answered else "no usable answer. Check helm.models."),
        Finding(in_time, "timing", timing + ("" if in_time else ". Lower loop.rate_hz, or stop other programs.")),
    ]


def _lateness_s() -> float:
    began_s = time.monotonic()
    time.sleep(NAP_S)
    return time.monotonic() - began_s - NAP_S
