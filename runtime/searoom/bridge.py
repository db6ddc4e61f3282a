"""One boat's numeric state, and the stages in the order that a tick runs them.

Nothing here knows of latitude or of bytes: a caller fills in `own`, `legs` and the contacts in any flat
frame, then calls `look_out`, `weigh` and `decide` when a decision is due, and `steer`.
"""

import math

from searoom.config.boat import Config
from searoom.helm.features import describe_options, describe_own, describe_targets
from searoom.helm.guidance import carry_on, guide
from searoom.helm.planner import plan
from searoom.kernel import entry, kernel
from searoom.motion.control import Order, ease, rudder_for, setpoint_for, thrust_for
from searoom.motion.hull import Hull, hull_from, state_of
from searoom.motion.path import Path, begin, run_on
from searoom.motion.sketch import sketch_order, sketch_route
from searoom.picture.estimator import Own
from searoom.picture.globe import norm
from searoom.picture.route import Legs
from searoom.records import Features, Record, Rows
from searoom.rules.contact import AMPLE_ROOM, NO_ENCOUNTER, Contact, set_margins
from searoom.rules.encounters import begin_encounter, end_encounter, forget_encounter, note_onset
from searoom.rules.limits import Limits, limits_from
from searoom.rules.menu import BY_SHIELD, Menu, Standing, lay_out, order_of
from searoom.rules.permit import NEW_ORDER_ROOM, judge_menu, mask, note_alteration
from searoom.rules.risk import describe_risk
from searoom.rules.stand_on import must_act
from searoom.shield.escapes import has_way_out, least_room
from searoom.shield.veto import approve


class Bridge(Record):
    hull: Hull
    limits: Limits
    own: Own
    legs: Legs
    standing: Standing
    menu: Menu
    home: Path  # along the route
    ahead: Path  # what the boat is doing now
    scratch: Path
    has_route: bool
    steering: bool  # False while someone else has the helm, and orders are only advice
    near_count: int
    weighed_at_s: float


def bridge_from(config: Config) -> Bridge:
    hull = hull_from(config.vessel)
    standing = Standing.new(on_route=True, lawful=True, safe=True)
    return Bridge.new(hull=hull, limits=limits_from(config, hull), standing=standing, weighed_at_s=-math.inf)


@kernel
def _follow_route(bridge: Bridge, dt_s: float) -> bool:
    legs, own, hull, standing = bridge.legs, bridge.own, bridge.hull, bridge.standing
    passed = False
    if bridge.has_route:
        legs.speed_mps = hull.cruise_mps
        passed = guide(legs, own, hull, bridge.limits, bridge.steering and standing.on_route, dt_s)
    else:
        carry_on(legs, own, hull, bridge.limits)
    if standing.on_route:
        standing.course_rad, standing.speed_mps = legs.course_rad, legs.speed_mps
    return passed


@kernel
def _lay_paths(bridge: Bridge) -> Order:
    """Sketch `home` and `ahead`. Returns the course and speed that the boat is sailing by."""
    own, hull, reach_s = bridge.own, bridge.hull, bridge.limits.reach_s
    sketch_route(bridge.home, hull, own, bridge.legs, reach_s)
    if not bridge.steering:
        begin(bridge.ahead, own.north_m, own.east_m)
        run_on(bridge.ahead, own.mean_north_mps, own.mean_east_mps, reach_s)
        return Order(math.atan2(own.mean_east_mps, own.mean_north_mps), norm(own.mean_north_mps, own.mean_east_mps))
    if bridge.standing.on_route:
        bridge.ahead = bridge.home
    else:
        sketch_order(bridge.ahead, hull, own, order_of(bridge.standing), reach_s)
    return order_of(bridge.standing)


@kernel
def _is_within_reach(contact: Contact, bridge: Bridge) -> bool:
    own, limits = bridge.own, bridge.limits
    own_mps = bridge.hull.top_mps + norm(own.mean_north_mps, own.mean_east_mps) / 2.0
    reach_m = (own_mps + norm(contact.north_mps, contact.east_mps)) * (limits.horizon_s + limits.escape_s / 2.0)
    range_m = norm(contact.north_m - own.north_m, contact.east_m - own.east_m)
    return range_m < reach_m + contact.extent_m + AMPLE_ROOM * contact.margin_m


@kernel
def _watch(contact: Contact, bridge: Bridge, sailing: Order, now_s: float, dt_s: float) -> bool:
    """Keep one contact's role. True if own ship's duty has just changed."""
    own, hull, limits, ahead = bridge.own, bridge.hull, bridge.limits, bridge.ahead
    if contact.encounter == NO_ENCOUNTER:
        if not begin_encounter(contact, own, hull, limits, sailing, ahead):
            return False
        changed = True
    else:
        avoiding = bridge.steering and not bridge.standing.on_route
        end_encounter(contact, limits, ahead, bridge.home if avoiding else ahead, avoiding, dt_s)
        note_alteration(contact, limits, bridge.standing, now_s)
        changed = contact.encounter == NO_ENCOUNTER
    if contact.holding and must_act(contact, own, hull, limits, sailing, ahead, bridge.scratch):
        contact.holding = False
        note_onset(contact, own, hull, sailing)
        changed = True
    return changed


@entry
def look_out(
    bridge: Bridge, contacts: Rows[Contact], near: Rows[Contact], now_s: float, dt_s: float
) -> tuple[bool, bool, bool]:
    """Every tick. Copies the contacts within reach into `near`.

    Returns whether a waypoint was passed, whether a decision is due, and whether it cannot wait for a model.
    """
    passed = _follow_route(bridge, dt_s)
    sailing = _lay_paths(bridge)
    due = now_s - bridge.weighed_at_s >= bridge.limits.decision_s - 1e-6
    count = 0
    for contact in contacts:
        if contact.known_mmsi != contact.mmsi or not contact.present:
            forget_encounter(contact)
            contact.known_mmsi, contact.risk = contact.mmsi if contact.present else -1, math.nan
        if contact.present:
            set_margins(contact, bridge.hull, bridge.limits)
            if contact.encounter != NO_ENCOUNTER or _is_within_reach(contact, bridge):
                due = _watch(contact, bridge, sailing, now_s, dt_s) or due
                near[count] = contact
                count += 1
    bridge.near_count = count
    standing = bridge.standing
    cornered = standing.by != BY_SHIELD and not has_way_out(
        order_of(standing), bridge.own, bridge.hull, bridge.limits, near[:count], bridge.scratch
    )
    return passed, due, cornered


@entry
def weigh(bridge: Bridge, near: Rows[Contact], now_s: float) -> None:
    """Lay out the menu, and mark what the rules permit."""
    menu, own, hull, limits, standing = bridge.menu, bridge.own, bridge.hull, bridge.limits, bridge.standing
    contacts = near[: bridge.near_count]
    lay_out(menu, own, hull, bridge.legs, standing)
    judge_menu(menu, own, hull, limits, standing, contacts, bridge.home, bridge.scratch)
    mask(menu, limits, standing, contacts, now_s)
    bridge.weighed_at_s = now_s


@entry
def describe(bridge: Bridge, contacts: Rows[Contact], near: Rows[Contact], policy: Features, risk: Features) -> None:
    """The models' inputs, after `weigh`: one row for the policy, and one for each contact's risk."""
    menu, own, hull, limits = bridge.menu, bridge.own, bridge.hull, bridge.limits
    describe_own(menu, own, hull, limits, bridge.legs, bridge.standing, policy[0])
    describe_targets(menu, own, hull, limits, near[: bridge.near_count], policy[0])
    describe_options(menu, bridge.standing, policy[0])
    for row in range(len(contacts)):
        if contacts[row].present:
            describe_risk(contacts[row], own, hull.radius_m, limits, risk[row])


@entry
def classical_choice(bridge: Bridge, near: Rows[Contact]) -> int:
    contacts = near[: bridge.near_count]
    return plan(
        bridge.menu,
        bridge.own,
        bridge.hull,
        bridge.limits,
        bridge.legs,
        bridge.standing,
        contacts,
        bridge.scratch,
    )


@kernel
def _chief_concern(bridge: Bridge, contacts: Rows[Contact]) -> int:
    """The MMSI that an order is for: a duty before a privilege, then the soonest; or whoever bars the route."""
    mmsi, soonest_s = 0, math.inf
    for contact in contacts:
        waiting = contact.holding or contact.closest_s == 0.0
        rank_s = contact.closest_s + (bridge.limits.reach_s if waiting else 0.0)
        if contact.encounter != NO_ENCOUNTER and rank_s < soonest_s:
            mmsi, soonest_s = contact.mmsi, rank_s
    if mmsi == 0 and not bridge.standing.on_route:
        room, blocker = least_room(bridge.home, contacts, -math.inf)
        return blocker if room < NEW_ORDER_ROOM else 0
    return mmsi


@entry
def decide(bridge: Bridge, near: Rows[Contact], proposal: int, by: int, now_s: float) -> None:
    """Pass an option of the menu last weighed through the shield."""
    standing, contacts = bridge.standing, near[: bridge.near_count]
    approve(
        proposal,
        by,
        bridge.menu,
        bridge.own,
        bridge.hull,
        bridge.limits,
        standing,
        contacts,
        bridge.scratch,
        now_s,
    )
    if standing.by != BY_SHIELD:
        standing.cause_mmsi = _chief_concern(bridge, contacts)


@entry
def steer(bridge: Bridge, dt_s: float) -> tuple[float, float]:
    """The rudder angle and thrust that follow the standing order."""
    own, hull = bridge.own, bridge.hull
    state, setpoint = state_of(own), setpoint_for(hull, own, order_of(bridge.standing))
    wanted_rad = 0.0 if bridge.legs.arrived and bridge.standing.on_route else rudder_for(hull, own, state, setpoint)
    own.rudder_rad = ease(hull, own.rudder_rad, wanted_rad, dt_s)
    return own.rudder_rad, thrust_for(hull, own, state, setpoint)
