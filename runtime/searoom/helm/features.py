"""What the policy sees. Directions are taken from the next waypoint and sizes from the boat's own limits."""

import math

from searoom.inference.contract import OPTION_FEATURES, OWN_FEATURES, POLICY_TARGETS, TARGET_FEATURES
from searoom.kernel import kernel
from searoom.motion.hull import Hull
from searoom.picture.estimator import Own
from searoom.picture.globe import clamp, norm, rotate, wrap
from searoom.picture.route import on_last_leg
from searoom.records import Features
from searoom.rules.contact import NO_ENCOUNTER, Contact, offset_of, range_of
from searoom.rules.cpa import cpa
from searoom.rules.limits import Limits
from searoom.rules.menu import KEEP, OPTIONS, Menu, is_lane
from searoom.rules.situation import Situation, Standing

TARGETS_AT = OWN_FEATURES
OPTIONS_AT = TARGETS_AT + POLICY_TARGETS * TARGET_FEATURES
PERMITTED_FEATURE = 0  # of an option


@kernel
def squash(ratio: float) -> float:
    """Keeps detail near zero, and any value within the range that int8 resolves well."""
    return clamp(math.copysign(math.log1p(abs(ratio)), ratio) / 2.0, -2.0, 2.0)


@kernel
def describe_own(menu: Menu, now: Situation, out: Features) -> None:
    own, hull, limits, legs = now.own, now.hull, now.limits, now.legs
    run_m = menu.full_speed_mps * limits.horizon_s
    to_go_m = norm(legs.north_m[1] - own.north_m, legs.east_m[1] - own.east_m)
    features = (
        own.water_speed_mps / menu.full_speed_mps / 2.0,
        wrap(own.heading_rad - menu.waypoint_rad) / 2.0,
        squash(legs.cross_track_m / limits.passing_m),
        clamp(to_go_m / run_m, 0.0, 2.0) if on_last_leg(legs) else 2.0,
        squash(run_m / limits.passing_m),
        squash(menu.full_speed_mps * limits.hold_s / limits.passing_m),
        squash(hull.turn_radius_m / limits.passing_m),
        1.0 if now.standing.on_route else 0.0,
    )
    for index in range(OWN_FEATURES):
        out[index] = features[index]


@kernel
def _urgency_s(contact: Contact, own: Own, hull: Hull, limits: Limits) -> float:
    """Ships with a role come first, soonest first; then the rest, nearest first."""
    if contact.encounter != NO_ENCOUNTER:
        return contact.closest_s
    return limits.reach_s + range_of(contact, own) / hull.cruise_mps


@kernel
def _describe_target(contact: Contact, menu: Menu, own: Own, out: Features) -> None:
    speed_mps, scale_m = menu.full_speed_mps, contact.margin_m + contact.extent_m
    north_m, east_m = offset_of(contact, own)
    ahead_m, abeam_m = rotate(north_m, east_m, -menu.waypoint_rad)
    ahead_mps, abeam_mps = rotate(contact.north_mps, contact.east_mps, -menu.waypoint_rad)
    cpa_m, tcpa_s = cpa(ahead_m, abeam_m, ahead_mps - speed_mps, abeam_mps)
    side = math.copysign(1.0, ahead_m * abeam_mps - abeam_m * (ahead_mps - speed_mps))
    features = (
        1.0,
        squash(ahead_m / scale_m),
        squash(abeam_m / scale_m),
        2.0 * squash(ahead_mps / speed_mps),
        2.0 * squash(abeam_mps / speed_mps),
        2.0 * squash(side * cpa_m / scale_m),
        squash(tcpa_s * speed_mps / scale_m),
        squash(scale_m / contact.margin_m),
        squash(contact.age_s / contact.interval_s),
        1.0 if contact.encounter != NO_ENCOUNTER else 0.0,
        1.0 if contact.stands_on else 0.0,
        1.0 if contact.leave_to_port else 0.0,
    )
    for index in range(TARGET_FEATURES):
        out[index] = features[index]


@kernel
def describe_targets(menu: Menu, now: Situation, out: Features) -> None:
    """The most urgent few, in order. Empty places are zero."""
    own, hull, limits, contacts = now.own, now.hull, now.limits, now.contacts
    for index in range(TARGETS_AT, OPTIONS_AT):
        out[index] = 0.0
    last = (-1.0, -1)
    for place in range(POLICY_TARGETS):
        best = (math.inf, -1)
        for index in range(len(contacts)):
            rank = (_urgency_s(contacts[index], own, hull, limits), index)
            best = rank if last < rank and rank < best else best
        if best[1] < 0:
            return
        _describe_target(contacts[best[1]], menu, own, out[TARGETS_AT + place * TARGET_FEATURES :])
        last = best


@kernel
def describe_options(menu: Menu, standing: Standing, quickest: int, hold_s: float, out: Features) -> None:
    for option in range(OPTIONS):
        turn_rad = wrap(menu.course_rad[option] - menu.waypoint_rad)
        speed = menu.speed_mps[option] / menu.full_speed_mps
        features = (
            1.0 if menu.permitted[option] else 0.0,
            speed * math.cos(turn_rad),
            speed * math.sin(turn_rad),
            speed,
            wrap(menu.course_rad[option] - standing.course_rad) / 2.0,
            clamp(menu.room[option], 0.0, 2.0) - 1.0,
            squash(30.0 * (menu.cost_s[option] - menu.cost_s[quickest]) / hold_s) if menu.permitted[option] else 2.0,
            1.0 if option == KEEP else 0.0,
            1.0 if is_lane(option, standing) else 0.0,
        )
        for index in range(OPTION_FEATURES):
            out[OPTIONS_AT + option * OPTION_FEATURES + index] = features[index]
