"""The compiled loop. A tick is as `Pilot`'s, but the lookout is kept once a decision, and an answer comes at once."""

from searoom.bridge import classical_choice, decide, describe, look_out, steer, weigh
from searoom.kernel import entry, kernel
from searoom.lookout import draw_picture, expect_helm
from searoom.picture.estimator import publish
from searoom.picture.globe import clamp
from searoom.picture.route import left_to_sail_m
from searoom.picture.shore import Berth, Node
from searoom.records import Features, Rows
from searoom.rules.contact import Contact
from searoom.rules.menu import standing_option
from searoom.rules.nearest import MAX_BERTHS, MAX_SHIPS
from searoom.rules.permit import is_squeezed
from searoom.rules.situation import BY_CLASSICAL, BY_POLICY, BY_SHIELD
from searoom.shield.escapes import SHORE_SHARE
from searoom_hil.batch.senses import hear, read_instruments
from searoom_hil.batch.state import POLICY, UNSHIELDED, Boat, Hold
from searoom_hil.helms.unshielded import is_due, obey, price_the_shore, widen
from searoom_hil.stage import advance, is_over
from searoom_hil.transponders import transmit


@kernel
def _keep_watch(
    boat: Boat, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth], contacts: Rows[Contact], now_s: float
) -> bool:
    """True if there is an order to give. It is the classical planner's, unless the boat `asks`."""
    bridge = boat.bridge
    passed, obstructed, _, cornered = look_out(bridge, near, tree, berths, contacts, now_s, now_s - boat.looked_at_s)
    lack = clamp(1.0 - bridge.waters.room_here / (SHORE_SHARE * bridge.waters.tightness), 0.0, 2.0)
    boat.shoaling += lack * (now_s - boat.looked_at_s) / bridge.limits.turn_s
    boat.passed_mark, boat.obstructed, boat.looked_at_s = passed, obstructed, now_s
    boat.has_chore = passed or ((obstructed or bridge.legs.waiting) and now_s >= boat.tend_at_s)
    boat.lost_s = now_s + left_to_sail_m(bridge.legs, 0.0, 0.0) / bridge.hull.cruise_mps
    if boat.helm == UNSHIELDED and not is_due(bridge, now_s):
        return False
    has_choice = weigh(bridge, near, tree, berths, now_s)
    boat.order = classical_choice(bridge, near, tree, berths)
    boat.asks = boat.helm == UNSHIELDED or (has_choice and boat.helm == POLICY and len(contacts) > 0 and not cornered)
    if boat.helm == UNSHIELDED:
        widen(bridge, near, tree, berths)
    return True


@kernel
def _give_order(boat: Boat, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth], now_s: float) -> None:
    boat.decisions += boat.helm != UNSHIELDED
    boat.orders += boat.order != standing_option(boat.bridge.standing)
    if boat.helm == UNSHIELDED:
        obey(boat.bridge, near, tree, berths, boat.order)
    else:
        decide(boat.bridge, near, tree, berths, boat.order, BY_POLICY if boat.asks else BY_CLASSICAL, now_s)
    boat.overridden += boat.bridge.standing.by == BY_SHIELD
    boat.asks = False


@kernel
def _sail(boat: Boat, hold: Hold, row: int, features: Features) -> None:
    stage, bridge, own, ships, tick_s = boat.stage, boat.bridge, boat.estimator, boat.ships, boat.tick_s
    movers, senders, air = hold.movers[row][:ships], hold.transponders[row][:ships], hold.air[row][: boat.in_the_air]
    tracks, contacts, waypoints = (
        hold.tracks[row][:ships],
        hold.contacts[row][:ships],
        hold.waypoints[row][: boat.waypoints],
    )
    near, tree, berths = hold.near[row][:MAX_SHIPS], hold.tree[row][: boat.nodes], hold.berths[row][:MAX_BERTHS]
    while boat.sailing:
        now_s, deciding = stage.plant.time_s, boat.asks
        if not deciding:
            read_instruments(boat, now_s)
            if transmit(stage.channel, senders, movers, air, now_s):
                hear(boat, air, senders, tracks, hold.pasts[row], now_s)
            if now_s == 0.0 or now_s - boat.looked_at_s >= bridge.limits.decision_s - 1e-6:
                origin = boat.chart_origin
                draw_picture(own, tracks, waypoints, bridge, contacts, origin.lat_rad, origin.lon_rad, tick_s)
                deciding = _keep_watch(boat, near, tree, berths, contacts, now_s)
            else:
                publish(own, bridge.own, tick_s)
            if boat.asks:
                describe(bridge, near, tree, berths, features)
                if boat.helm == UNSHIELDED:
                    price_the_shore(bridge)
                break
        if deciding:
            _give_order(boat, near, tree, berths, now_s)
        boat.shielded_s += tick_s * (bridge.standing.by == BY_SHIELD)
        boat.avoiding_s += tick_s * (not bridge.standing.on_route)
        boat.squeezed_s += tick_s * (not bridge.standing.on_route and is_squeezed(bridge.menu))
        rudder_rad, thrust, _ = steer(bridge, tick_s)
        expect_helm(own, bridge, rudder_rad, thrust)
        full = advance(stage, movers, hold.cues[row], hold.moments[row], hold.poses[row], rudder_rad, thrust, tick_s)
        boat.has_chore = boat.has_chore or full or is_over(stage)
        boat.sailing = not boat.has_chore
    boat.sailing = False


@entry
def sail_on(boats: Rows[Boat], hold: Hold, features: Features) -> None:
    """Each boat that is sailing, until it asks for an order or has a chore. Its row of `features` is what it sees."""
    for row in range(len(boats)):
        if boats[row].sailing:
            _sail(boats[row], hold, row, features[row : row + 1])
