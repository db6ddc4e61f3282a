"""Still scenes for the shield, whose kernels then run as plain Python, where coverage and mutants can reach them.

Run this file to pin the verdicts again, after a change that is meant to move them.
"""

import cmath
import json
import math
from pathlib import Path
from random import Random

from helpers import HOME, ais, away, hdt, rmc
from searoom import Pilot
from searoom.bridge import situation
from searoom.config.boat import Helm, Vessel
from searoom.motion.control import Order
from searoom.rules.menu import KEEP, LANE, OPTIONS, ROUTE, STOP, order_at
from searoom.rules.situation import BY_CLASSICAL, BY_POLICY, BY_SHIELD
from searoom.shield import escapes, veto
from searoom_hil.geography import voyage_of
from searoom_hil.scenario import Scenario

PINNED = Path(__file__).with_name("shield_verdicts.json")
NORTH = ((0, 0), (3000, 0))


class Scene:
    """A launch at the origin. A ship is its bearing, range, course and knots; land is outlines, north and east."""

    def __init__(self, ships=(), land=(), route=NORTH, heading_deg=0, speed_kn=8, link="htc"):
        scenario = Scenario(Vessel(preset="launch", mmsi=999000001), route, land=land, link=link)
        pilot = Pilot(scenario.config(Helm(proposer="classical")), voyage=voyage_of(scenario))
        pilot.feed(hdt(heading_deg) + rmc(HOME, speed_kn, heading_deg), 0)
        pilot.engage()
        pilot.step(0)
        for number, (bearing_deg, range_m, course_deg, knots) in enumerate(ships):
            pilot.feed(ais(999000002 + number, away(bearing_deg, range_m), knots, course_deg), 0)
        pilot.step(0)
        self.watch, self.now = pilot.watch, situation.py_func(*pilot.watch.scene)
        self.menu, self.path, self.standing = self.watch.bridge.menu, self.watch.bridge.scratch, self.now.standing
        self.watch.start_afresh()
        self.stand(Order(self.now.legs.course_rad, self.now.legs.speed_mps), on_route=True)

    def stand(self, order, **fields):
        """Make an order the standing one."""
        course_rad, speed_mps = order
        fields = {"on_route": False, "fresh": False, "since_s": 0, **fields}
        for name, value in {"course_rad": course_rad, "speed_mps": speed_mps, **fields}.items():
            setattr(self.standing, name, value)
        self.watch.weigh(0.0)
        return self

    def approve(self, option):
        veto.approve(option, BY_POLICY, self.menu, self.now, self.path, 7.0)
        return self.standing


def wall(bearing_deg, range_m, half_length_m=2000):
    corners = [complex(range_m + deep, side * half_length_m) for deep, side in ((0, -1), (0, 1), (40, 1), (40, -1))]
    turned = [corner * cmath.rect(1, math.radians(bearing_deg)) for corner in corners]
    return tuple((corner.real, corner.imag) for corner in turned)


def with_rock(north_m, east_m, **scene):
    """A rock 2 m across, of which the route's planner knew nothing."""
    outline = tuple((north_m + north, east_m + 900 + east) for north, east in ((-1, -1), (-1, 1), (1, 1), (1, -1)))
    scene = Scene(land=(outline,), **scene)
    scene.now.waters.east_m += 900
    scene.now.waters.open = False
    return scene


def in_a_bend(width_m, to_go_m, **scene):
    """Of a canal that turns to starboard."""
    half_m, far_m = width_m / 2, 900
    inner = ((-far_m, half_m), (to_go_m - half_m, half_m), (to_go_m - half_m, far_m), (-far_m, far_m))
    land = (inner, wall(270, half_m), wall(0, to_go_m + half_m))
    return Scene(land=land, route=((0, 0), (to_go_m, 0), (to_go_m, 800)), **scene)


def _threat(random):
    bearing_deg, knots = random.uniform(0, 360), random.choice((4, 8, 15, 25))
    return bearing_deg, random.uniform(60, 500), (bearing_deg + random.uniform(150, 210)) % 360, knots


def drawn(seed):
    """A tight corner, and the option that is proposed in it."""
    random = Random(seed)
    ships = [_threat(random) for _ in range(random.choice((0, 0, 1, 1, 2, 3)))]
    bearings = random.sample((90, 180, 270, 0), random.choice((0, 1, 2, 3)) if ships else random.choice((1, 2, 3)))
    ahead_m = random.uniform(60, 200)
    land = [wall(bearing, random.uniform(10, 60)) if bearing else wall(0, ahead_m, 150) for bearing in bearings]
    route = ((0, 0), (ahead_m - random.uniform(12, 30), 0)) if 0 in bearings else NORTH
    heading_deg = random.choice((0, random.uniform(-40, 40), random.uniform(0, 360))) % 360
    link = random.choice(("htc", "htc", "htc", "apb"))
    scene = Scene(ships, land, route, heading_deg, random.choice((2, 8, 8, 12)), link)
    own, legs = scene.now.own, scene.now.legs
    own.current_north_mps, own.current_east_mps = (random.choice((0, random.uniform(-1, 1))) for _ in range(2))
    own.north_m, own.east_m = random.uniform(-3, 3), random.uniform(-3, 3)
    legs.cross_track_m = random.choice((0, 5, -20, -60))
    if random.random() < 0.15:
        legs.arrived, legs.speed_mps = True, 0
    if random.random() < 0.6:
        order = Order(math.radians(heading_deg + random.uniform(-60, 60)), random.choice((0, 2, 4.1, 7.2)))
        by, cause = random.choice(((BY_SHIELD, 0), (BY_SHIELD, 1), (BY_CLASSICAL, 0), (BY_CLASSICAL, 1)))
        scene.stand(order, by=by, cause=cause, in_lane=by != BY_SHIELD and random.random() < 0.5)
    scene.watch.weigh(0.0)
    return scene, random.choice((ROUTE, ROUTE, ROUTE, KEEP, LANE, STOP, random.randrange(OPTIONS)))


def verdict(seed):
    """What the shield makes of the proposal, and the order that then stands."""
    scene, option = drawn(seed)
    now, path, order = scene.now, scene.path, order_at(scene.menu, option)
    room, serial = veto._held_room(order, 1.0, now, path)
    merit = veto._merit(order, room, option == KEEP, scene.menu.full_speed_mps, now, path)
    ways = escapes.has_way_out(order, option == ROUTE, now, path), escapes.route_leads_out(now, 1.0, path)
    figures = (room, serial, merit, *ways, *scene.approve(option).item())
    return [round(float(figure), 3) for figure in figures]


if __name__ == "__main__":
    lines = (f'"{seed}": {verdict(int(seed))}' for seed in json.loads(PINNED.read_text()))
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
