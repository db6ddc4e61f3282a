"""Whether the autopilot's port opens, and has the right thing on it. Nothing is sent."""

import time
from contextlib import closing

from searoom.config.boat import Autopilot
from searoom.errors import InputError
from searoom.links.contract import Link
from searoom.service.opening import open_link, readable
from searoom_tools.doctor.finding import Finding, refusal
from searoom_tools.doctor.listening import LISTEN_S, POLL_S

_UNASKED = {"mavlink": "ArduPilot's heartbeat", "helmbox": "the helm box"}  # which speak first


def check_autopilot(autopilot: Autopilot, link: Link) -> Finding:
    path, speaker, until_s = autopilot.port, _UNASKED.get(autopilot.kind), time.monotonic() + LISTEN_S
    try:
        with closing(open_link(path, autopilot.baud)) as port:
            while speaker and time.monotonic() < until_s:
                if readable([port], POLL_S):
                    link.hear(port.read(), 0.0)
                if link.heard_s == 0.0:
                    return Finding(True, path, f"{speaker} is heard. Nothing was sent.")
    except InputError as error:
        return refusal(path, error)
    if speaker:
        return Finding(False, path, f"{speaker} is not heard. Check its power, its wiring and the baud rate.")
    return Finding(True, path, "the autopilot's port opens. Nothing was sent.")
