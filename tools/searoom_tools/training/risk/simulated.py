"""Cases from the simulator, through bytes and the boat's own tracker."""

import cmath
import math
from random import Random

import numpy as np
from msgspec.structs import replace

from searoom.config.boat import Helm, Loop
from searoom.picture.tracks import Target
from searoom.pilot import Pilot
from searoom.records import Rows, freeze
from searoom.rules.contact import Contact
from searoom.rules.risk import outlook_of
from searoom.watch import Watch
from searoom_hil.episode import sail
from searoom_hil.geography import voyage_of
from searoom_hil.scenario import Manoeuvre, Scenario, Ship
from searoom_hil.suites.crowds import TIME_ALLOWED, crowd
from searoom_hil.truth import Truth
from searoom_hil.world import World
from searoom_tools.training.risk.cases import Case

SAMPLE_S = 12.0
SEEDS_FROM = 10**9


def _restless(ship: Ship, random: Random, passage_s: float) -> Ship:
    """It alters course or speed every few minutes, and may stop."""
    manoeuvres, at_s, course_deg, every_s = [], 0.0, ship.course_deg, random.uniform(60.0, 400.0)
    while (at_s := at_s + random.expovariate(1.0 / every_s)) < 2.0 * passage_s:
        course_deg = math.remainder(course_deg + random.gauss(0.0, 30.0), 360.0)
        speed = random.choice((1.0, 1.0, 1.0, random.uniform(0.3, 1.3), random.uniform(0.3, 1.3), 0.0))
        manoeuvres.append(Manoeuvre(at_s, course_deg, speed * ship.speed_kn))
    return replace(ship, manoeuvres=tuple(manoeuvres))


def _rougher(scenario: Scenario, random: Random) -> Scenario:
    """With later and noisier reports, more turning, some ships at rest, and another horizon."""
    noise, passage_s = random.lognormvariate(0.3, 0.7), scenario.time_limit_s / TIME_ALLOWED
    sensors = replace(
        scenario.sensors,
        ais_position_noise_m=2.0 * noise,
        ais_course_noise_deg=noise,
        ais_speed_noise_kn=0.1 * noise,
        class_a_loss=random.uniform(0.0, 0.5),
        class_b_loss=random.uniform(0.0, 0.6),
        ais_delay_s=random.choice((0.0, random.uniform(0.0, 10.0))),
    )
    traffic = [
        random.choice((ship, ship, _restless(ship, random, passage_s), _restless(ship, random, passage_s)))
        for ship in scenario.traffic
    ]
    north_m, east_m = (random.uniform(0.2, 0.9) * metres + random.gauss(0.0, 200.0) for metres in scenario.route[-1])
    moored = Ship(999_000_200, north_m, east_m, 0.0, 0.0, length_m=random.uniform(8.0, 60.0))
    safety = replace(scenario.safety, horizon_s=min(max(300.0 * random.lognormvariate(0.0, 0.7), 30.0), 1800.0))
    return replace(scenario, sensors=sensors, traffic=(*traffic, moored), safety=safety)


class _Witness(Watch):
    """Keeps the contacts of the last tick."""

    def keep(self, contacts: Rows[Contact], now_s: float, dt_s: float) -> tuple[bool, bool]:
        self.contacts = contacts
        return super().keep(contacts, now_s, dt_s)


def _sighted(watch: _Witness, now_s: float) -> Rows[Case]:
    bridge, cases = watch.bridge, Case.rows(len(watch.contacts))
    own = outlook_of(bridge.own, bridge.hull, bridge.limits)
    for name in Target.dtype.names or ():
        cases["target"][name] = watch.contacts[name]
    for name in ("north_mps", "east_mps", "horizon_s"):
        cases[name][:] = getattr(own, name)
    cases["radius_m"][:], cases["passing_m"][:], cases["at_s"][:] = bridge.hull.radius_m, bridge.limits.passing_m, now_s
    return cases


def _with_outcomes(cases: Rows[Case], scenario: Scenario, truth: Truth, change: complex = 1.0) -> bytes:
    """Own velocity is multiplied by `change`. Every ship reports at the start, in order, so serials count the ships."""
    now, then = np.searchsorted(truth.time_s, (cases[0].at_s - 1e-6, cases[0].at_s + cases[0].horizon_s + 1e-6))
    held = truth.own[now] + change * truth.own_velocity[now] * (truth.time_s[now:then] - truth.time_s[now])
    hulls_m = np.array([(ship.length_m + scenario.vessel.length_m) / 2.0 for ship in scenario.traffic])
    gaps_m = np.abs(truth.ships[now:then] - held[:, None]).min(axis=0) - hulls_m
    cases = cases[cases["target"]["present"] & (cases["target"]["serial"] <= len(gaps_m))]
    cases["gap_m"][:] = gaps_m[cases["target"]["serial"] - 1]
    velocity = change * (cases["north_mps"] + 1j * cases["east_mps"])
    cases["north_mps"][:], cases["east_mps"][:], cases["imagined"][:] = velocity.real, velocity.imag, change != 1.0
    return freeze(cases)


def simulate(number: int) -> bytes:
    """One passage, on a seed that no bench run uses. In half of them the classical planner steers; in half, nobody."""
    scenario, random = replace(crowd(SEEDS_FROM + number), loop=Loop(rate_hz=2.0)), Random(f"risk {number}")
    scenario, steered = _rougher(scenario, random) if number % 2 else scenario, number // 2 % 2 == 1
    if not steered:
        scenario = replace(scenario, time_limit_s=scenario.time_limit_s / TIME_ALLOWED, loop=Loop(rate_hz=1.0))
    world = World(scenario)
    pilot = Pilot(scenario.config(Helm(proposer="classical")), voyage=voyage_of(scenario), watch=_Witness)
    assert isinstance(pilot.watch, _Witness)
    sightings, due_s = [], random.uniform(1.0, SAMPLE_S)
    for _ in sail(world, pilot, engaged=steered):
        if world.now_s >= due_s:
            due_s += random.uniform(0.5, 1.5) * SAMPLE_S
            sightings.append(_sighted(pilot.watch, world.now_s))
    for _ in range(math.ceil(pilot.limits.horizon_s)):  # what the traffic did next
        world.advance(1.0)
    truth = world.truth()
    # The same turn of a ship, met on other courses, teaches more than it does once.
    return b"".join(
        _with_outcomes(cases, scenario, truth, change)
        for cases in sightings
        for change in (1.0, cmath.exp(complex(random.gauss(0.0, 0.3), random.gauss(0.0, 0.3))))
    )
