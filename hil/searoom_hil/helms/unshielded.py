"""The policy by itself, to show what it has learned. It gives every order, with no shield and no mask."""

import math

from searoom.bridge import Bridge, situation
from searoom.helm.detours import time_detours
from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, wrap
from searoom.picture.shore import Berth, Node
from searoom.records import Rows
from searoom.rules.conduct import LAWFUL
from searoom.rules.contact import AMPLE_ROOM, NEW_ORDER_ROOM, Contact
from searoom.rules.judge import judge
from searoom.rules.menu import KEEP, OPTIONS, ROUTE, TURN_SHARE, order_at, repeats_standing
from searoom.rules.situation import BY_POLICY
from searoom.shield.veto import make_it_so

CLOSE_REVIEW = 1.0 / 6.0  # of a turning time: how often it is asked when near the shore
# A teacher's prices, in holds.
UNASKED, UNLAWFUL, CRAMPED, BARRED, LAND_AHEAD, TOUCHING = 3.0, 12.0, 30.0, 20.0, 400.0, 3000.0


@kernel
def is_due(bridge: Bridge, now_s: float) -> bool:
    limits, close = bridge.limits, bridge.waters.room_here < AMPLE_ROOM
    return now_s - bridge.weighed_at_s >= (CLOSE_REVIEW * limits.turn_s if close else limits.review_s / 2.0)


@entry
def widen(bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth]) -> None:
    """After `weigh`: permit every order, wherever it leads."""
    now, menu = situation(bridge, near, tree, berths), bridge.menu
    menu.choices = 0
    for option in range(OPTIONS):
        if not menu.permitted[option] and not repeats_standing(menu, option, now.standing):
            judge(menu, option, now, bridge.spare, bridge.scratch, bridge.weighed_at_s)
            menu.permitted[option] = True
        menu.choices += menu.permitted[option]
    time_detours(menu, now, bridge.spare, bridge.scratch)


@kernel
def price_the_shore(bridge: Bridge) -> None:
    """After `describe`. The classical planner leaves the last moment to the shield, so alone it is no teacher."""
    menu, least_s = bridge.menu, math.inf
    for option in range(OPTIONS):
        least_s = clamp(menu.cost_s[option], 0.0, least_s)
    for option in range(OPTIONS):
        if menu.permitted[option]:
            price = TOUCHING * clamp(TURN_SHARE * bridge.waters.tightness - 1.0 + menu.inside_margin[option], 0.0, 1.0)
            if option != ROUTE or not menu.afloat[option]:
                price += LAND_AHEAD * clamp(menu.land_ahead[option] - 0.95, 0.0, 1.0) + BARRED * (
                    not menu.afloat[option]
                )
            if menu.cost_s[option] == math.inf:
                price += UNASKED + (option > KEEP) + abs(wrap(menu.course_rad[option] - bridge.legs.course_rad))
                price += UNLAWFUL * (menu.conduct[option] != LAWFUL)
                price += CRAMPED * clamp(NEW_ORDER_ROOM - menu.room[option], 0.0, math.inf)
                price += UNASKED * (1.0 - menu.speed_mps[option] / menu.full_speed_mps)
                menu.cost_s[option] = least_s
            menu.cost_s[option] += price * bridge.limits.hold_s


@entry
def obey(bridge: Bridge, near: Rows[Contact], tree: Rows[Node], berths: Rows[Berth], option: int) -> None:
    now = situation(bridge, near, tree, berths)
    make_it_so(option, order_at(bridge.menu, option), BY_POLICY, now, bridge.weighed_at_s)
