"""What the policy sees: own ship and its goal, the land, the most dangerous targets, and each permitted order.

Directions are taken from the next waypoint, and sizes from the boat's own hull and limits. What is absent is zero.
"""

import math
from typing import NamedTuple

from searoom.inference.contract import (
    LAND_RAYS,
    OPTION_FEATURES,
    OWN_FEATURES,
    POLICY_FEATURES,
    POLICY_TARGETS,
    TARGET_FEATURES,
)
from searoom.kernel import kernel
from searoom.motion.control import Order
from searoom.motion.hull import SURE_RUDDER, state_of
from searoom.motion.path import Path, begin, course_on
from searoom.motion.rollout import roll_out
from searoom.motion.waters import charted, owed_room, room_on_path
from searoom.picture.globe import clamp, norm, rotate, wrap
from searoom.picture.route import left_to_sail_m, on_last_leg
from searoom.picture.shore import open_share
from searoom.records import Features
from searoom.rules.conduct import LAWFUL
from searoom.rules.contact import NO_ENCOUNTER, Contact, offset_of
from searoom.rules.cpa import cpa
from searoom.rules.menu import KEEP, OPTIONS, ROUTE, TURN_SHARE, Menu, is_lane, order_at
from searoom.rules.situation import Situation

RAYS_AT = OWN_FEATURES
TARGETS_AT = RAYS_AT + LAND_RAYS
OPTIONS_AT = TARGETS_AT + POLICY_TARGETS * TARGET_FEATURES
PRESENT_FEATURE = 0  # of a target, and of an option
THIN_RAY = 0.01  # of room
RAY_LOOKS = 2.0  # a ray's length, in look-ahead distances


class _Quickest(NamedTuple):
    detour_s: float
    shortcut_s: float


@kernel
def squash(ratio: float) -> float:
    """Keeps detail near zero, and any value within the range that int8 resolves well."""
    return clamp(math.copysign(math.log1p(abs(ratio)), ratio) / 2.0, -2.0, 2.0)


@kernel
def _describe_own(menu: Menu, now: Situation, best: _Quickest, now_s: float, out: Features) -> None:
    own, hull, limits, legs, standing = now.own, now.hull, now.limits, now.legs, now.standing
    speed_mps, aside_s = menu.full_speed_mps, limits.passing_m / menu.full_speed_mps
    left_s = left_to_sail_m(legs, own.north_m, own.east_m) / speed_mps
    fair_mps, cross_mps = rotate(own.current_north_mps, own.current_east_mps, -menu.waypoint_rad)
    features = (
        clamp(left_s / limits.horizon_s / 2.0, 0.0, 2.0),
        squash(legs.to_go_m / limits.look_m),
        1.0 * on_last_leg(legs),
        squash(legs.cross_track_m / limits.passing_m),
        wrap(legs.leg_rad - menu.waypoint_rad) / 2.0,
        squash((best.detour_s - left_s) / limits.hold_s),
        clamp((best.shortcut_s - left_s) / limits.horizon_s * 2.0, -2.0, 2.0),
        clamp(own.water_speed_mps / speed_mps, 0.0, 2.0),
        wrap(own.heading_rad - menu.waypoint_rad) / 2.0,
        clamp(own.yaw_rate_radps / hull.full_yaw_radps, -2.0, 2.0),
        2.0 * squash(fair_mps / speed_mps),
        2.0 * squash(cross_mps / speed_mps),
        1.0 * standing.on_route,
        1.0 * standing.in_lane,
        clamp(standing.speed_mps / speed_mps, 0.0, 2.0),
        wrap(standing.course_rad - menu.waypoint_rad) / 2.0,
        0.0 if standing.on_route else squash((now_s - standing.since_s) / limits.hold_s),
        squash(limits.horizon_s / aside_s) - 1.0,
        squash(limits.hold_s / aside_s),
        squash(limits.turn_s / aside_s),
        squash(hull.surge_t_s / aside_s),
        squash(now.shore.margins.land_m / limits.look_m * 10.0),
        1.0 * limits.restricted,
        1.0 * limits.stand_on,
        menu.choices / 20.0,
        1.0 - clamp(now.waters.room_here, 0.0, 2.0) / 2.0,
        1.0 - clamp(now.waters.route_room, 0.0, 1.0),
        1.0 - now.waters.tightness,
    )
    for index in range(OWN_FEATURES):
        out[index] = features[index]


@kernel
def _ray(now: Situation, north_m: float, east_m: float, bearing_rad: float, room: float) -> float:
    """From 0, with nothing fixed along it, to 2 alongside. It meets the fence and vessels lying still too."""
    if now.waters.open:
        return 0.0
    on_north_m, on_east_m = rotate(RAY_LOOKS * now.limits.look_m, 0.0, bearing_rad)
    start, end = charted(now.waters, north_m, east_m), charted(now.waters, north_m + on_north_m, east_m + on_east_m)
    return 2.0 - 2.0 * math.sqrt(open_share(now.shore, start, end, room))


@kernel
def _swing(order: Order, now: Situation, path: Path) -> tuple[float, float]:
    """How far the turn onto an order goes inside the land's margin, up to 1 at the edge; and the ray from its end."""
    if now.waters.open:
        return 0.0, 0.0
    begin(path, now.own.north_m, now.own.east_m)
    roll_out(path, now.hull, now.own, state_of(now.own), order, now.limits.escape_s, SURE_RUDDER)
    turned = path.count - 2
    room = room_on_path(now.waters, now.shore, path, 0, turned, math.inf, 1.0)
    kept = clamp(owed_room(now.waters, TURN_SHARE), -math.inf, room - THIN_RAY)
    land_ahead = _ray(
        now, path.north_m[turned], path.east_m[turned], course_on(path, turned), clamp(kept, THIN_RAY, 1.0)
    )
    return 1.0 - clamp(room, 0.0, 1.0), land_ahead


@kernel
def _relative(contact: Contact, menu: Menu, now: Situation) -> tuple[float, float, float, float]:
    """Its position and velocity, ahead and abeam, from a boat that makes for the waypoint."""
    north_m, east_m = offset_of(contact, now.own)
    ahead_m, abeam_m = rotate(north_m, east_m, -menu.waypoint_rad)
    ahead_mps, abeam_mps = rotate(contact.north_mps, contact.east_mps, -menu.waypoint_rad)
    return ahead_m, abeam_m, ahead_mps - menu.full_speed_mps, abeam_mps


@kernel
def _urgency_s(contact: Contact, menu: Menu, now: Situation) -> float:
    """Ships with a role come first, soonest first; then the rest, by how near they are and will come."""
    if contact.encounter != NO_ENCOUNTER:
        return contact.closest_s
    ahead_m, abeam_m, ahead_mps, abeam_mps = _relative(contact, menu, now)
    (cpa_m, tcpa_s), range_m = cpa(ahead_m, abeam_m, ahead_mps, abeam_mps), norm(ahead_m, abeam_m)
    return now.limits.reach_s + (range_m + (cpa_m if tcpa_s > 0.0 else range_m)) / menu.full_speed_mps


@kernel
def _describe_target(contact: Contact, menu: Menu, now: Situation, out: Features) -> None:
    speed_mps, scale_m = menu.full_speed_mps, contact.margin_m + contact.extent_m + contact.berth_m
    ahead_m, abeam_m, ahead_mps, abeam_mps = _relative(contact, menu, now)
    cpa_m, tcpa_s = cpa(ahead_m, abeam_m, ahead_mps, abeam_mps)
    features = (
        1.0,
        squash(ahead_m / scale_m),
        squash(abeam_m / scale_m),
        2.0 * squash(ahead_mps / speed_mps + 1.0),
        2.0 * squash(abeam_mps / speed_mps),
        2.0 * squash(norm(ahead_mps, abeam_mps) / speed_mps),
        squash(2.0 * math.copysign(cpa_m, ahead_m * abeam_mps - abeam_m * ahead_mps) / scale_m),
        squash(2.0 * cpa_m / scale_m),
        squash(5.0 * tcpa_s / now.limits.horizon_s),
        squash(contact.extent_m / contact.margin_m),
        squash(3.0 * contact.berth_m / contact.margin_m),
        squash(contact.age_s / contact.interval_s),
        1.0 * (contact.encounter != NO_ENCOUNTER),
        1.0 * contact.holding,
        1.0 * contact.leave_to_port,
        1.0 * contact.owes_alteration,
        1.0 * contact.incidental,
        contact.barred_side if contact.encounter != NO_ENCOUNTER else 0.0,
    )
    for index in range(TARGET_FEATURES):
        out[index] = features[index]


@kernel
def _describe_targets(menu: Menu, now: Situation, out: Features) -> None:
    contacts, last = now.contacts, (-1.0, -1)
    for place in range(POLICY_TARGETS):
        best = (math.inf, -1)
        for index in range(len(contacts)):
            rank = (_urgency_s(contacts[index], menu, now), index)
            best = rank if last < rank and rank < best else best
        if best[1] < 0:
            return
        _describe_target(contacts[best[1]], menu, now, out[place * TARGET_FEATURES :])
        last = best


@kernel
def _describe_option(menu: Menu, option: int, now: Situation, best: _Quickest, path: Path, out: Features) -> None:
    menu.inside_margin[option], menu.land_ahead[option] = _swing(order_at(menu, option), now, path)
    turn_rad, speed = wrap(menu.course_rad[option] - menu.waypoint_rad), menu.speed_mps[option] / menu.full_speed_mps
    hold_s, change_rad = now.limits.hold_s, wrap(menu.course_rad[option] - now.standing.course_rad)
    ends, horizon_s = menu.hold_s[option] < math.inf, now.limits.horizon_s
    slower_s, shortcut_slower_s = menu.detour_s[option] - best.detour_s, menu.shortcut_s[option] - best.shortcut_s
    features = (
        1.0,
        speed * math.cos(turn_rad),
        speed * math.sin(turn_rad),
        speed,
        change_rad / 2.0,
        abs(change_rad) / 2.0,
        1.0 * (option == ROUTE),
        1.0 * (option == KEEP),
        1.0 * is_lane(option, now.standing),
        2.0 * menu.inside_margin[option],
        menu.land_ahead[option],
        clamp(menu.room[option], 0.0, 2.0) - 1.0,
        squash(menu.least_room_s[option] / hold_s),
        1.0 * (menu.conduct[option] == LAWFUL and menu.bold[option] != 0),
        1.0 * ends,
        squash(menu.hold_s[option] / hold_s) if ends else 0.0,
        1.0 - menu.ending_mps[option] / menu.full_speed_mps if ends else 0.0,
        squash(menu.homeward_s[option] / hold_s),
        math.sqrt(menu.blocked[option]),
        squash(4.0 * slower_s / hold_s),
        clamp(slower_s / hold_s / 4.0, 0.0, 2.0),
        squash(40.0 * shortcut_slower_s / horizon_s),
        clamp(4.0 * shortcut_slower_s / horizon_s, 0.0, 2.0),
        squash(20.0 * menu.aside_s[option] / horizon_s),
        squash(20.0 * (menu.detour_s[option] - menu.shortcut_s[option]) / horizon_s),
    )
    for index in range(OPTION_FEATURES):
        out[index] = features[index]


@kernel
def describe_scene(menu: Menu, now: Situation, now_s: float, path: Path, out: Features) -> None:
    detour_s = shortcut_s = math.inf
    for index in range(POLICY_FEATURES):
        out[index] = 0.0
    for option in range(OPTIONS):
        detour_s, shortcut_s = (
            clamp(menu.detour_s[option], 0.0, detour_s),
            clamp(menu.shortcut_s[option], 0.0, shortcut_s),
        )
    best = _Quickest(detour_s, shortcut_s)
    _describe_own(menu, now, best, now_s, out)
    for ray in range(LAND_RAYS):
        out[RAYS_AT + ray] = _ray(
            now, now.own.north_m, now.own.east_m, menu.waypoint_rad + math.tau * ray / LAND_RAYS, THIN_RAY
        )
    _describe_targets(menu, now, out[TARGETS_AT:])
    for option in range(OPTIONS):
        if menu.permitted[option]:
            _describe_option(menu, option, now, best, path, out[OPTIONS_AT + option * OPTION_FEATURES :])
