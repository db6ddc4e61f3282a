"""One boat's numeric state, and the stages in the order that a tick runs them.

Nothing here knows of latitude or of bytes: a caller fills in `own`, `legs`, `waters` and the contacts in any flat
frame, then calls `look_out`; `weigh` and `decide` when a decision is due; and `steer`.
"""

import math

from searoom.config.boat import Config
from searoom.helm.detours import time_detours
from searoom.helm.features import describe_scene
from searoom.helm.guidance import carry_on, guide, lane_course_rad
from searoom.helm.pilotage import planned_speed_mps, safe_speed_mps, survey_waters
from searoom.helm.planner import plan
from searoom.kernel import entry, inlined, kernel
from searoom.motion.control import Order, ease, rudder_for, setpoint_for, thrust_for
from searoom.motion.hull import Hull, hull_from, state_of
from searoom.motion.path import Path, begin, run_on
from searoom.motion.sketch import sketch_route
from searoom.motion.waters import Waters
from searoom.picture.estimator import Own
from searoom.picture.globe import norm, rotate
from searoom.picture.route import Legs
from searoom.picture.shore import Berth, Margins, Node, Shore
from searoom.records import Features, Record, Rows
from searoom.rules.contact import NEW_ORDER_ROOM, NO_ENCOUNTER, Contact, has_duty
from searoom.rules.limits import Limits, limits_from, margins_from
from searoom.rules.menu import Menu, lay_out, sketch_course
from searoom.rules.muster import Sailing, muster
from searoom.rules.nearest import sort_out
from searoom.rules.permit import mask
from searoom.rules.risk import describe_risk, outlook_of
from searoom.rules.situation import BY_SHIELD, Situation, Standing, off_leg_rad, order_of
from searoom.shield.escapes import has_way_out, least_room
from searoom.shield.veto import approve

SWUNG_RAD = 0.05
LOSING_COURSE_SLOPE = 0.45  # about 25 degrees
LOSING_SPEED = 0.1  # of the ordered speed


class Bridge(Record):
    hull: Hull
    limits: Limits
    margins: Margins
    own: Own
    legs: Legs
    waters: Waters
    standing: Standing
    menu: Menu
    home: Path  # along the route
    ahead: Path  # what the boat is doing now
    scratch: Path
    spare: Path
    has_route: bool
    steering: bool  # False while someone else has the helm, and orders are only advice
    near_count: int
    berth_count: int
    crowded_at_s: float  # when there were last more within reach than can be heeded
    weighed_at_s: float
    adrift_s: float  # for how long the boat has not been making its order good


def bridge_from(config: Config) -> Bridge:
    hull = hull_from(config.vessel)
    return Bridge.new(
        hull=hull,
        limits=limits_from(config, hull),
        margins=margins_from(config, hull),
        waters=Waters.new(cos=1.0, open=True, room_here=1.0, route_room=1.0, tightness=1.0),
        standing=Standing.new(on_route=True, lawful=True, safe=True),
        crowded_at_s=-math.inf,
        weighed_at_s=-math.inf,
    )


@inlined
def situation(bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth]) -> Situation:
    shore, contacts = Shore(tree, berths[: bridge.berth_count], bridge.margins), near[: bridge.near_count]
    return Situation(
        bridge.own, bridge.hull, bridge.limits, bridge.legs, bridge.standing, contacts, bridge.waters, shore
    )


@kernel
def follow_route(bridge: Bridge, now: Situation, dt_s: float) -> bool:
    """Bring the standing order up to date, if it follows the route or a lane. True if a mark was passed."""
    legs, standing, passed = now.legs, now.standing, False
    if bridge.has_route:
        legs.speed_mps = safe_speed_mps(now)
        standing.slowed = legs.speed_mps < 0.9 * planned_speed_mps(now)
        passed = guide(legs, now.own, now.hull, now.limits, bridge.steering and standing.on_route, dt_s)
    else:
        carry_on(legs, now.own, now.hull, now.limits)
    legs.heading_rad = setpoint_for(now.hull, now.own, Order(legs.leg_rad, legs.speed_mps)).heading_rad
    if standing.on_route:
        standing.course_rad, standing.speed_mps = legs.course_rad, legs.speed_mps
    elif standing.in_lane:
        if legs.replanned or standing.swing * off_leg_rad(now) > SWUNG_RAD:  # the lane is wherever the turn ends
            standing.lane_m = legs.cross_track_m
        else:
            standing.swing = 0.0
        standing.course_rad = lane_course_rad(legs, standing.lane_m) if bridge.steering else legs.leg_rad
    if now.hull.set_mps or (now.limits.keeps_way and standing.speed_mps == 0.0):
        standing.speed_mps = legs.speed_mps
    legs.replanned = False
    return passed


@kernel
def _lay_paths(bridge: Bridge, now: Situation) -> Order:
    """Sketch `home` and `ahead`. Returns the course and speed that the boat is sailing by."""
    own, standing = now.own, now.standing
    sketch_route(bridge.home, now.hull, own, now.legs, now.limits.reach_s)
    if not bridge.steering:
        begin(bridge.ahead, own.north_m, own.east_m)
        run_on(bridge.ahead, own.mean_north_mps, own.mean_east_mps, now.limits.reach_s)
        return Order(math.atan2(own.mean_east_mps, own.mean_north_mps), norm(own.mean_north_mps, own.mean_east_mps))
    if standing.on_route:
        bridge.ahead = bridge.home
    else:
        sketch_course(bridge.ahead, order_of(standing), standing.in_lane, now)
    return order_of(standing)


@entry
def look_out(
    bridge: Bridge,
    near: Rows[Contact],
    tree: Rows[Node],
    berths: Rows[Berth],
    contacts: Rows[Contact],
    now_s: float,
    dt_s: float,
) -> tuple[bool, bool, bool, bool]:
    """Every tick. Copies the contacts within reach into `near` and `berths`.

    Returns whether a mark was passed, whether the route wants planning again, whether a decision is due,
    and whether it cannot wait for a model.
    """
    now = situation(bridge, near, tree, berths)
    passed = follow_route(bridge, now, dt_s)
    sailing = _lay_paths(bridge, now)
    avoiding = bridge.steering and not now.standing.on_route
    changed = muster(
        contacts, now, Sailing(sailing, bridge.ahead, bridge.home, bridge.scratch, bridge.steering), now_s, dt_s
    )
    bridge.near_count, bridge.berth_count, crowded = sort_out(contacts, near, berths, now)
    bridge.crowded_at_s = now_s if crowded else bridge.crowded_at_s
    now = situation(bridge, near, tree, berths)
    obstructed = survey_waters(now)
    for contact in now.contacts:
        obstructed = obstructed and not (avoiding and has_duty(contact))  # first finish the manoeuvre
    due = changed or now_s - bridge.weighed_at_s >= now.limits.decision_s - 1e-6
    cornered = now.standing.by != BY_SHIELD and not has_way_out(
        order_of(now.standing), now.standing.on_route, now, bridge.scratch
    )
    if changed or cornered:
        bridge.menu.judged_at_s = -math.inf
    return passed, obstructed, due, cornered


@entry
def weigh(bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth], now_s: float) -> bool:
    """Lay out the menu, and mark what the rules permit. True if they leave a choice."""
    now = situation(bridge, near, tree, berths)
    lay_out(bridge.menu, now)
    mask(bridge.menu, now, bridge.spare, bridge.scratch, now_s)
    time_detours(bridge.menu, now, bridge.spare, bridge.scratch)
    bridge.weighed_at_s = now_s
    return bridge.menu.choices > 1


@entry
def describe(bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth], out: Features) -> None:
    """The policy's one row of inputs, after `weigh` has left a choice."""
    describe_scene(bridge.menu, situation(bridge, near, tree, berths), bridge.weighed_at_s, bridge.scratch, out[0])


@entry
def describe_risks(bridge: Bridge, contacts: Rows[Contact], out: Features) -> None:
    outlook = outlook_of(bridge.own, bridge.hull, bridge.limits)
    for row in range(len(contacts)):
        if contacts[row].present:
            describe_risk(contacts[row], outlook, out[row])


@entry
def classical_choice(bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth]) -> int:
    return plan(bridge.menu, situation(bridge, near, tree, berths), bridge.weighed_at_s)


@kernel
def _chief_concern(now: Situation, home: Path) -> int:
    """The track that an order is for: a duty before a privilege, then the soonest; or whoever bars the route."""
    serial, soonest_s = 0, math.inf
    for contact in now.contacts:
        waiting = contact.holding or contact.closest_s == 0.0
        rank_s = contact.closest_s + (now.limits.reach_s if waiting else 0.0)
        if contact.encounter != NO_ENCOUNTER and rank_s < soonest_s:
            serial, soonest_s = contact.serial, rank_s
    if serial == 0 and not now.standing.on_route:
        room, blocker = least_room(home, now.contacts, -math.inf, math.inf)
        return blocker if room < NEW_ORDER_ROOM else 0
    return serial


@entry
def decide(
    bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth], proposal: int, by: int, now_s: float
) -> None:
    """Pass an option of the menu last weighed through the shield."""
    now = situation(bridge, near, tree, berths)
    approve(proposal, by, bridge.menu, now, bridge.scratch, now_s)
    if now.standing.by != BY_SHIELD:
        now.standing.cause = _chief_concern(now, bridge.home)


@entry
def steer(bridge: Bridge, dt_s: float) -> tuple[float, float, bool]:
    """The rudder angle and thrust that follow the standing order, and whether the boat is failing to make it good."""
    own, hull, order = bridge.own, bridge.hull, order_of(bridge.standing)
    state, setpoint = state_of(own), setpoint_for(hull, own, order)
    at_rest = bridge.standing.on_route and order.speed_mps == 0.0
    own.rudder_rad = ease(hull, own.rudder_rad, 0.0 if at_rest else rudder_for(hull, own, state, setpoint), dt_s)

    along_mps, across_mps = rotate(own.mean_north_mps, own.mean_east_mps, -order.course_rad)
    losing = along_mps < LOSING_SPEED * order.speed_mps or abs(across_mps) > LOSING_COURSE_SLOPE * along_mps
    bridge.adrift_s = bridge.adrift_s + dt_s if losing and bridge.standing.on_route and not at_rest else 0.0
    patience_s = 2.0 * bridge.limits.turn_s + bridge.limits.horizon_s / 7.0
    return own.rudder_rad, thrust_for(hull, own, state, setpoint), bridge.adrift_s > patience_s
