"""Why an order was given, in words."""

from searoom.rules.contact import CROSSING, HEAD_ON, OVERTAKEN, OVERTAKING, STATIONARY, Contact
from searoom.rules.menu import BY_SHIELD, Standing

_GIVING_WAY = {
    HEAD_ON: "Rule 14: meeting {} head-on, passing port to port",
    CROSSING: "Rule 15: giving way to {}, passing astern",
    OVERTAKING: "Rule 13: overtaking {}, keeping clear",
    STATIONARY: "Rule 8: keeping clear of {}, which is not moving",
}


def reason(standing: Standing, cause: Contact | None) -> str:
    if cause is None:
        return "following the route" if standing.on_route else "holding the alteration until the route is clear"
    name = f"{cause.mmsi:09d}"
    if not standing.safe:
        return f"Rule 17(b): no order keeps clear of {name}, taking the most room"
    if not standing.lawful:
        return f"Rule 2(b): departing from the rules to keep clear of {name}"
    if standing.by == BY_SHIELD:
        return f"Rule 8: the order proposed left no way out from {name}"
    if cause.holding:
        return f"Rule 17(a)(i): standing on for {name}"
    if cause.stands_on:
        return f"Rule 17(a)(ii): {name} is not keeping clear, acting now"
    if cause.encounter == OVERTAKEN or (cause.encounter == CROSSING and not cause.leave_to_port):
        return f"Rule 2: keeping out of the way of {name}, which may not have seen own ship"
    return _GIVING_WAY.get(cause.encounter, "Rule 8: waiting for {} to pass").format(name)
