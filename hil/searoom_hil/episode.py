"""One scenario, sailed in simulated time through the same bytes that the wires would carry."""

from collections.abc import Iterator

from searoom.decision import Decision
from searoom.pilot import Pilot
from searoom_hil.scenario import AUTOPILOT_PORT
from searoom_hil.scoring.failsafes import Glimpse
from searoom_hil.world import World


def sail(world: World, pilot: Pilot, *, engaged: bool = True) -> Iterator[Decision]:
    """Yield each tick's decision until the boat arrives or the time is up. This stands where the service does."""
    dt_s, late_s, instruments, ais, replies = 1.0 / pilot.config.loop.rate_hz, 0.0, b"", b"", b""
    if engaged:
        pilot.engage()
    while not world.over:
        now_s, faults = world.now_s, world.faults.active
        instruments, ais = instruments + world.instruments(), ais + world.ais()
        world.run_autopilot(now_s)
        replies += world.replies()
        if "loop_stalled" in faults:  # and the bytes wait in the ports
            late_s += dt_s
        else:
            if world.scenario.faults:
                _suffer(world, pilot, late_s)
            for data, source in ((instruments, "instruments"), (ais, "ais"), (replies, AUTOPILOT_PORT)):
                if data:
                    pilot.feed(data, now_s, source)
            late_s, instruments, ais, replies = 0.0, b"", b"", b""
            decision = pilot.step(now_s)
            world.send(decision.to_autopilot)
            yield decision
        world.advance(dt_s)


def glimpse(world: World, decision: Decision) -> Glimpse:
    plant, codes = world.plant, frozenset(alarm.partition(":")[0] for alarm in decision.alarms)
    position = complex(plant.north_m, plant.east_m)
    return Glimpse(world.now_s, decision.mode, codes, world.autopilot.thrust, float(plant.heading_rad), position)


def _suffer(world: World, pilot: Pilot, late_s: float) -> None:
    """A link that gives no reply is lost as a USB adapter is: its port goes. Otherwise a wire breaks."""
    faults = world.faults.active
    pilot.note_port(AUTOPILOT_PORT, is_open="link_lost" not in faults or world.scenario.link not in ("htc", "apb"))
    if late_s:
        pilot.note_overrun(late_s, world.now_s)
    if "models_dead" in faults:
        pilot.watch.drop_answer()
