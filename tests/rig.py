"""A pilot and the simulated far end of its link, in simulated time, with all that passed between them."""

from msgspec.structs import replace

from searoom import Pilot
from searoom.config.boat import Helm, Vessel
from searoom.inference.models import Models
from searoom_hil.episode import sail
from searoom_hil.geography import voyage_of
from searoom_hil.scenario import Scenario, Start
from searoom_hil.world import World

NORTH = Scenario(Vessel(preset="launch", mmsi=999000001), ((0, 0), (2500, 0)), start=Start(speed_kn=8))


class Rig:
    def __init__(self, link="htc", *, engaged=True, autopilot=None, mission=None, **scenario):
        scenario = replace(NORTH, link=link, **scenario)
        config = scenario.config(Helm(proposer="classical"))
        autopilot, mission = replace(config.autopilot, **autopilot or {}), replace(config.mission, **mission or {})
        config = replace(config, autopilot=autopilot, mission=mission)
        self.world, self.pilot = (
            EndlessWorld(scenario),
            Pilot(config, Models(Helm()).answer, voyage=voyage_of(scenario)),
        )
        self.far_end, self.plant, self.log = self.world.autopilot, self.world.plant, []
        self._ticks = sail(self.world, self.pilot, engaged=engaged)

    def run(self, seconds):
        """Returns the last decision."""
        self.log += [next(self._ticks) for _ in range(round(seconds * self.pilot.config.loop.rate_hz))]
        return self.log[-1]

    def until(self, condition, within_s):
        for _ in range(round(within_s * 10)):
            if condition(self.run(0.1)):
                return self.log[-1]
        raise AssertionError(f"not within {within_s} s: {self.log[-1].to_dict()}")

    def track(self, seconds):
        """The true position each second, as north and east in a complex number."""
        return [self.run(1) and self.position for _ in range(seconds)]

    @property
    def position(self):
        return complex(self.plant.north_m, self.plant.east_m)

    def sent(self, since_s=0.0):
        return b"".join(decision.to_autopilot for decision in self.log if decision.t_s >= since_s)


class EndlessWorld(World):
    over = False


def codes(decision):
    return {alarm.partition(":")[0] for alarm in decision.alarms}
