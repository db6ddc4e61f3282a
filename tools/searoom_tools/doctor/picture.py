"""What the pilot makes of all the ports together."""

import heapq
from collections.abc import Mapping

from searoom.pilot import Pilot
from searoom_tools.doctor.finding import Finding
from searoom_tools.doctor.listening import Heard


def check_picture(pilot: Pilot, ports: Mapping[str, Heard]) -> list[Finding]:
    """Plays what was heard as if each port had been listened to at the same time."""
    streams = [[(at_s - heard.data[0][0], path, data) for at_s, data in heard.data] for path, heard in ports.items()]
    now_s = 0.0
    for now_s, path, data in heapq.merge(*streams):
        pilot.feed(data, now_s, path)
    own = pilot.step(now_s).own
    position = f"{own['lat']}, {own['lon']}, from {own['position_from']}"
    heading = f"{own['heading_deg']}° true, from {own['heading_from']}"
    findings = [
        Finding(own["lat"] is not None, "position", "none. No input has a fix." if own["lat"] is None else position),
        Finding(
            own["heading_deg"] is not None,
            "heading",
            "none. It can watch without one, but not steer." if own["heading_deg"] is None else heading,
        ),
    ]
    if (autopilot := pilot.config.autopilot) and autopilot.kind == "mavlink":
        return [one if one.good else Finding(True, one.subject, "left to the autopilot") for one in findings]
    return findings
