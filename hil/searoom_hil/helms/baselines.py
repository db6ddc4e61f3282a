"""Three published methods, to compare with. They get Searoom's picture, route and control, but no mask or shield.

Each has one number, `berth`: the room that it aims for, in passing distances. `benchmarks/baselines.py` tries
five, and the one here is the quickest of those within two passes of the best.
"""

import math
from typing import ClassVar

from searoom.bridge import Bridge, look_out, situation
from searoom.kernel import entry, kernel
from searoom.motion.control import Order
from searoom.motion.waters import charted
from searoom.picture.globe import clamp, norm, rotate, wrap
from searoom.picture.shore import Berth, Node, shore_room
from searoom.records import Rows
from searoom.rules.contact import Contact, offset_of, range_of, room_at
from searoom.rules.cpa import cpa
from searoom.rules.situation import BY_CLASSICAL, BY_ROUTE, Situation
from searoom.watch import Watch

VELOCITY_OBSTACLES, SCENARIO_MPC, POTENTIAL_FIELDS = range(3)
SHORE_TURNS = 3.0  # the shore is looked for this many turning times ahead


@kernel
def _meeting(contact: Contact, now: Situation, order: Order) -> tuple[float, float, bool]:
    """The least room inside the horizon, when, and whether it passes on the side that the rules forbid."""
    own_north_mps, own_east_mps = rotate(order.speed_mps, 0.0, order.course_rad)
    north_mps, east_mps = contact.north_mps - own_north_mps, contact.east_mps - own_east_mps
    north_m, east_m = offset_of(contact, now.own)
    when_s = clamp(cpa(north_m, east_m, north_mps, east_mps)[1], 0.0, now.limits.horizon_s)
    wrong_side = contact.leave_to_port and when_s > 0.0 and north_m * east_mps > east_m * north_mps
    return room_at(contact, norm(north_m + north_mps * when_s, east_m + east_mps * when_s)), when_s, wrong_side


@kernel
def _shore_ahead(now: Situation, order: Order) -> float:
    north_m, east_m = rotate(order.speed_mps * SHORE_TURNS * now.limits.turn_s, 0.0, order.course_rad)
    start, end = charted(now.waters, now.own.north_m, now.own.east_m), charted(now.waters, north_m, east_m)
    return shore_room(now.shore, start, end, now.waters.tightness / 2.0, -math.inf) / (now.waters.tightness / 2.0)


@kernel
def _obstacle_cost(now: Situation, order: Order, berth: float) -> float:
    """Kuwata et al. 2014: the free velocity nearest the one wanted, or else the one that collides last."""
    wanted, last = Order(now.legs.course_rad, now.legs.speed_mps), now.standing
    north_mps, east_mps = rotate(order.speed_mps, 0.0, order.course_rad - wanted.course_rad)
    cost = norm(north_mps - wanted.speed_mps, east_mps) / now.hull.cruise_mps
    cost += 0.2 * (wrap(order.course_rad - wanted.course_rad) < -0.01)  # starboard, other things being equal
    cost += 0.0 if last.on_route else 0.2 * abs(wrap(order.course_rad - last.course_rad))
    for contact in now.contacts:
        room, when_s, wrong_side = _meeting(contact, now, order)
        if room < berth and when_s > 0.0:
            cost += 10.0 + 10.0 * (berth - room) * now.limits.horizon_s / (when_s + now.limits.turn_s)
        cost += 5.0 * wrong_side
    return cost + 1000.0 * (1.0 - _shore_ahead(now, order))


@kernel
def _hazard(now: Situation, order: Order, berth: float) -> float:
    """Johansen, Perez and Cristofaro 2016, with Hagen's weights: the worst hazard, and the effort."""
    offset_rad, change_rad = (
        wrap(order.course_rad - now.legs.course_rad),
        wrap(order.course_rad - now.standing.course_rad),
    )
    speed = order.speed_mps / now.hull.cruise_mps
    effort = 2.5 * (1.0 - speed) + 1.5 * offset_rad**2 + (1.4 if change_rad < 0.0 else 1.0) * change_rad**2
    effort += 2.0 * abs(speed - now.standing.speed_mps / now.hull.cruise_mps)
    worst = 0.0
    for contact in now.contacts:
        room, when_s, wrong_side = _meeting(contact, now, order)
        risk = (berth / clamp(room, 0.05, berth)) ** 4 * now.limits.horizon_s / (when_s + now.limits.turn_s)
        worst = clamp((risk if room < berth and when_s > 0.0 else 0.0) + 10.0 * wrong_side, worst, math.inf)
    return worst + effort + 1e6 * (1.0 - _shore_ahead(now, order))


@kernel
def _field(now: Situation, berth: float) -> Order:
    """After Khatib 1986: drawn to the route, and pushed from each ship, with a swirl to starboard for the rules."""
    north, east = rotate(1.0, 0.0, now.legs.course_rad)
    wanted = Order(now.legs.course_rad, now.legs.speed_mps)
    for contact in now.contacts:
        room, when_s, _ = _meeting(contact, now, wanted)
        range_m = range_of(contact, now.own)
        nearness = clamp(berth / clamp(room_at(contact, range_m), 0.05, math.inf) - 0.5, 0.0, math.inf)
        threat = clamp(berth - room, 0.0, 1.0) * (1.0 - when_s / now.limits.horizon_s) * (when_s > 0.0)
        away_north, away_east = (
            (now.own.north_m - contact.north_m) / range_m,
            (now.own.east_m - contact.east_m) / range_m,
        )
        north += 2.0 * (nearness * away_north + threat * away_east)
        east += 2.0 * (nearness * away_east - threat * away_north)
    for point in range(8):
        probe = Order(point * math.pi / 4.0, now.hull.cruise_mps / 2.0)
        push_north, push_east = rotate(clamp(_shore_ahead(now, probe), 0.0, 1.0) - 1.0, 0.0, probe.course_rad)
        north, east = north + push_north, east + push_east
    return Order(math.atan2(east, north), now.legs.speed_mps)


@entry
def _order(
    bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth], method: int, berth: float, now_s: float
) -> None:
    now = situation(bridge, near, tree, berths)
    best, least = _field(now, berth), math.inf
    step_deg, steps = (15.0, 6) if method == SCENARIO_MPC else (7.5, 24)
    for speed in (1.0, 0.5, 0.0):
        for step in range(-steps, steps + 1 if method != POTENTIAL_FIELDS else -steps):
            order = Order(now.legs.course_rad + math.radians(step * step_deg), speed * now.legs.speed_mps)
            cost = _hazard(now, order, berth) if method == SCENARIO_MPC else _obstacle_cost(now, order, berth)
            best, least = (order, cost) if cost < least else (best, least)
    standing, bridge.weighed_at_s = now.standing, now_s
    standing.on_route = abs(wrap(best.course_rad - now.legs.course_rad)) < 1e-6 and best.speed_mps == now.legs.speed_mps
    standing.course_rad, standing.speed_mps = best
    standing.by = BY_ROUTE if standing.on_route else BY_CLASSICAL


class BaselineWatch(Watch):
    method: ClassVar[int]
    berth: ClassVar[float]

    def keep(self, contacts: Rows[Contact], now_s: float, dt_s: float) -> tuple[bool, bool]:
        passed, obstructed, due, _ = look_out(*self.scene, contacts, now_s, dt_s)
        if due:
            _order(*self.scene, self.method, self.berth, now_s)
        return passed, obstructed


class VelocityObstacles(BaselineWatch):
    method, berth = VELOCITY_OBSTACLES, 2.0


class ScenarioMpc(BaselineWatch):
    method, berth = SCENARIO_MPC, 2.0


class PotentialFields(BaselineWatch):
    method, berth = POTENTIAL_FIELDS, 2.5
