"""Why an order was given: the rule, the target, and words."""

from typing import NamedTuple

from searoom.rules.contact import NO_ENCOUNTER, Contact
from searoom.rules.situation import BY_SHIELD, Standing

_WORDS = {
    2: "keeping out of the way of {}, which may not have seen own ship",
    8: "keeping clear of {}, which is not moving",
    13: "overtaking {}, keeping clear",
    14: "meeting {} head-on, passing port to port",
    15: "giving way to {}, passing astern",
    18: "keeping out of the way of {}, which is sailing, fishing or hampered",
    19: "keeping clear of {} in restricted visibility",
}


class Reason(NamedTuple):
    rule: str | None
    words: str

    def __str__(self) -> str:
        return f"Rule {self.rule}: {self.words}" if self.rule else self.words


def reason(standing: Standing, cause: Contact | None, cause_id: str | None) -> Reason:
    name = cause_id or "the shore or a moored vessel"
    if not standing.safe:
        return Reason("17(b)", f"no order keeps clear of {name}, taking the most room")
    if not standing.lawful and cause is not None:
        return Reason("2(b)", f"departing from the rules to keep clear of {name}")
    if standing.by == BY_SHIELD:
        return Reason("8", f"the order proposed left no way out from {name}")
    if cause is None:
        if not standing.on_route:
            return Reason("8", "holding off until the way back to the route is clear")
        return (
            Reason("6", "following the route at a safe speed")
            if standing.slowed
            else Reason(None, "following the route")
        )
    if cause.encounter == NO_ENCOUNTER:
        return Reason("8", f"waiting for {name} to pass")
    if cause.holding:
        return Reason("17(a)(i)", f"standing on for {name}")
    if cause.stands_on:
        return Reason("17(a)(ii)", f"{name} is not keeping clear, acting now")
    return Reason(str(cause.rule), _WORDS[cause.rule].format(name))
