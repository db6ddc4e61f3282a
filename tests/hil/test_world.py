import math

import numpy as np
import pytest
from msgspec.structs import replace

from helpers import sentence
from searoom.config.boat import Vessel
from searoom.wire.reader import Reader
from searoom.wire.reports import AisPosition
from searoom_hil.scenario import Scenario, Sea, Ship, Start
from searoom_hil.world import World

KN = 1852 / 3600
STILL = Scenario(vessel=Vessel(preset="launch"), route=((9000, 0),))


def run(world, seconds):
    for _ in range(seconds * 10):
        world.advance(0.1)
    return world.plant


def test_it_obeys_only_good_autopilot_sentences():
    world = World(STILL)
    world.autopilot.obey(b"$INPRC,50.0,A,,V,,V,B,0*00\r\n" + sentence("INPRC,50.0,V") + sentence("INPRC,x,A"))
    assert run(world, 20).surge_mps == 0
    world.autopilot.obey(sentence("INPRC,50.0,A,,V,,V,B,0") + sentence("INHTC,V,0.6,L,R,,,,,,,,,T,C"))
    assert run(world, 60).surge_mps == pytest.approx(7 * KN, rel=0.01)


def test_a_turn_costs_speed_and_slides_outwards():
    world = World(replace(STILL, start=Start(speed_kn=8)))
    world.autopilot.obey(sentence("INHTC,V,30.0,R,R,,,,,,,,,T,C"))
    plant = run(world, 60)
    assert 0.6 * 9 < math.degrees(plant.yaw_rate_radps) < 9
    assert plant.sway_mps < -0.1
    assert plant.surge_mps < 0.92 * 8 * KN


def test_a_stopped_boat_drifts():
    plant = run(World(replace(STILL, sea=Sea(set_deg=90, drift_kn=1))), 100)
    assert (plant.north_m, plant.east_m) == pytest.approx((0, 100 * KN), abs=0.1)


@pytest.mark.parametrize(
    ("ais_class", "speed_kn", "interval_s"),
    [("A", 0, 180), ("A", 10, 10), ("A", 20, 6), ("A", 30, 2), ("B", 1, 180), ("B", 6, 30)],
)
def test_ais_comes_at_real_intervals(ais_class, speed_kn, interval_s):
    ship = Ship(mmsi=2, north_m=500, east_m=0, course_deg=0, speed_kn=speed_kn, ais_class=ais_class)
    world, reader, heard_s = World(replace(STILL, traffic=(ship,))), Reader(), []
    while len(heard_s) < 12:
        heard_s += [world.now_s for report in reader.feed(world.ais(), world.now_s) if isinstance(report, AisPosition)]
        world.advance(0.1)
    assert np.diff(heard_s[1:]).mean() == pytest.approx(interval_s, rel=0.08)
    assert reader.bad == 0
