"""One scenario, sailed in simulated time through the same bytes that the wires would carry."""

from collections.abc import Iterator

from searoom.decision import Decision
from searoom.pilot import Pilot
from searoom.wire import htc
from searoom_hil.world import World


def sail(world: World, pilot: Pilot, *, engaged: bool = True) -> Iterator[Decision]:
    """Yield each tick's decision until the boat arrives or the time is up."""
    dt_s = 1.0 / pilot.config.loop.rate_hz
    if engaged:
        pilot.engage()
    while not world.over:
        pilot.feed(world.instruments(), world.now_s, "instruments")
        if ais := world.ais():
            pilot.feed(ais, world.now_s, "ais")
        decision = pilot.step(world.now_s)
        if decision.command is not None:
            world.autopilot.obey(htc.encode(decision.command))
        yield decision
        world.advance(dt_s)
