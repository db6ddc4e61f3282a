"""Which orders the rules permit. They are constraints on every proposer, never weights."""

import math

from searoom.kernel import kernel
from searoom.motion.path import Path
from searoom.picture.globe import wrap
from searoom.rules.conduct import HARMLESS_BREACH, LAWFUL, TURNING_BACK_RAD
from searoom.rules.contact import LEAST_ROOM, NEW_ORDER_ROOM, has_duty
from searoom.rules.judge import judge, judge_with_a_wait
from searoom.rules.menu import KEEP, LANE, OPTIONS, ROUTE, STOP, Menu, repeats_standing, standing_option
from searoom.rules.situation import BY_SHIELD, Situation

STANDING_BONUS, STOPPED_PRICE = 0.1, 0.15  # of room
SNUG_ROOM, SEEN_ROOM, DISTANT_ROOM = 0.95, 0.8, 0.5

# From the worst. A little margin yields first, then boldness, then margin down to the least room, and only then the
# rules (Rule 2(b)).
_AGROUND, _CRAMPED, _UNLAWFUL, _HARMLESS, _TIGHT, _TIMID, _SNUG, _BEST = range(8)
_ANY = -1


@kernel
def is_squeezed(menu: Menu) -> bool:
    """When the menu was last judged, no order kept both the rules and the whole margin."""
    return menu.best_rank <= _TIGHT


@kernel
def _gives_up_ground(menu: Menu, option: int) -> bool:
    """By turning back, or by lying stopped, without steerage, when the shore does not call for it."""
    if menu.speed_mps[option] == 0.0:
        return option != ROUTE and bool(menu.afloat[ROUTE])
    return option != ROUTE and abs(wrap(menu.course_rad[option] - menu.waypoint_rad)) > TURNING_BACK_RAD


@kernel
def _rank(menu: Menu, option: int, now: Situation) -> int:
    room, lawful = menu.room[option], menu.conduct[option] == LAWFUL
    roomy = room >= (1.0 if option == standing_option(now.standing) else NEW_ORDER_ROOM)
    if not menu.afloat[option] or repeats_standing(menu, option, now.standing):
        return _AGROUND
    if lawful and menu.bold[option] and room >= SNUG_ROOM:
        return _BEST if roomy and not _gives_up_ground(menu, option) else _SNUG
    if lawful and roomy:
        return _TIMID
    # No rule is broken over a shortfall so far off that there is time to look again.
    # In open water, only a crowd leaves so little room, and waiting would close the ways out.
    distant_room = 0.0 if now.waters.confined else DISTANT_ROOM
    distant = menu.least_room_s[option] > now.limits.escape_s / 2.0 and room > distant_room
    if lawful and (room >= LEAST_ROOM or distant):
        return _TIGHT
    return _CRAMPED if room < 1.0 else _HARMLESS if menu.conduct[option] == HARMLESS_BREACH else _UNLAWFUL


@kernel
def _rank_all(menu: Menu, now: Situation) -> int:
    """Returns the best rank."""
    best = _AGROUND
    for option in range(OPTIONS):
        rank = menu.rank[option] = _rank(menu, option, now)
        best = rank if rank > best else best
    return best


@kernel
def _judge_the_rest(menu: Menu, now: Situation, held: Path, scratch: Path, now_s: float) -> None:
    """In three rounds, until one finds an option of the best rank: those that go on, all, and all with a wait."""
    menu.judged_at_s = now_s
    for last_resort in range(3):
        for option in range(ROUTE + 1, OPTIONS):
            if last_resort == 2:
                judge_with_a_wait(menu, option, now, held, scratch, now_s)
            elif _gives_up_ground(menu, option) == last_resort:
                judge(menu, option, now, held, scratch, now_s)
        menu.best_rank = _rank_all(menu, now)
        if menu.best_rank == _BEST:
            return


@kernel
def _duties(now: Situation) -> tuple[bool, bool]:
    """Whether own ship must keep clear of any ship, and whether it must stand on for any."""
    duty = holding = False
    for contact in now.contacts:
        duty, holding = duty or has_duty(contact), holding or contact.holding
    return duty, holding


@kernel
def _stands(menu: Menu, now: Situation, held: Path, scratch: Path, now_s: float) -> bool:
    """Whether the standing order goes on without a look at the whole menu.

    Between reviews it does while it is as good as the best then was, and no way back has opened.
    """
    route_rank, best = _rank(menu, ROUTE, now), menu.best_rank
    between_reviews = now_s - menu.judged_at_s < now.limits.review_s and not is_squeezed(menu)
    if now.standing.on_route:
        return route_rank == _BEST or (between_reviews and route_rank >= best)
    judge(menu, KEEP, now, held, scratch, now_s)
    if _must_be_seen(menu, now, now_s) and (route_rank < _rank(menu, KEEP, now) or _duties(now)[0]):
        return True
    if between_reviews and best != _BEST:
        judge_with_a_wait(menu, KEEP, now, held, scratch, now_s)
    if not (between_reviews and route_rank < best <= _rank(menu, KEEP, now)) or now.standing.by == BY_SHIELD:
        return False
    judge(menu, LANE, now, held, scratch, now_s)
    return bool(menu.rank[LANE] == best or _rank(menu, LANE, now) < best)


@kernel
def mask(menu: Menu, now: Situation, held: Path, scratch: Path, now_s: float) -> None:
    """Permit the options of the best rank, or the one that is called for. There is always at least one."""
    judge(menu, ROUTE, now, held, scratch, now_s)
    only, menu.choices = standing_option(now.standing), 0
    if not _stands(menu, now, held, scratch, now_s):
        _judge_the_rest(menu, now, held, scratch, now_s)
        only = _permit(menu.best_rank, menu, now, now_s)
    for option in range(OPTIONS):
        menu.permitted[option] = menu.permitted[option] if only == _ANY else option == only
        menu.choices += menu.permitted[option]


@kernel
def _permit(best: int, menu: Menu, now: Situation, now_s: float) -> int:
    """Permit the options of that rank. Returns the one among them that is called for, if there is one."""
    kept, roomiest, most_room = standing_option(now.standing), ROUTE, -math.inf
    for option in range(OPTIONS):
        menu.permitted[option] = menu.rank[option] == best
        room = menu.room[option] + STANDING_BONUS * (option == kept) - STOPPED_PRICE * (menu.speed_mps[option] == 0.0)
        if menu.permitted[option] and room > most_room:
            roomiest, most_room = option, room
    if best == _AGROUND:
        return ROUTE
    duty, holding = _duties(now)
    if _must_be_seen(menu, now, now_s) and (duty or not menu.permitted[ROUTE]):
        return kept
    return roomiest if best == _CRAMPED or best == _TIGHT else _called_for(menu, now, duty, holding)


@kernel
def _must_be_seen(menu: Menu, now: Situation, now_s: float) -> bool:
    """No succession of small alterations (Rule 8(b)): a new one stands for a while, if it safely can."""
    if now.standing.on_route or now_s - now.standing.since_s >= now.limits.hold_s or not menu.afloat[KEEP]:
        return False
    pressing = menu.room[KEEP] < SEEN_ROOM and menu.least_room_s[KEEP] < now.limits.escape_s
    return not pressing and len(now.contacts) > 0


@kernel
def _called_for(menu: Menu, now: Situation, duty: bool, holding: bool) -> int:
    kept = standing_option(now.standing)
    if menu.permitted[ROUTE]:  # with no threat the boat follows its route
        return ROUTE
    if menu.permitted[STOP] and not duty and now.standing.on_route and not menu.afloat[ROUTE]:  # for a new route
        return STOP
    if menu.permitted[kept] and not duty and now.standing.speed_mps == 0.0 and not menu.afloat[ROUTE]:
        return kept
    return kept if menu.permitted[kept] and holding and not duty and now.standing.in_lane else _ANY  # Rule 17(a)(i)
