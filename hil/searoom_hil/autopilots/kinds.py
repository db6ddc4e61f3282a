"""From a scenario's `link` to its far end."""

from searoom.config.boat import LinkKind
from searoom_hil.autopilots.apb import ApbAutopilot
from searoom_hil.autopilots.base import Autopilot
from searoom_hil.autopilots.helmbox import HelmBoxAutopilot
from searoom_hil.autopilots.htc import HtcAutopilot


def far_end(kind: LinkKind) -> type[Autopilot]:
    if kind == "mavlink":
        from searoom_hil.autopilots.ardupilot import ArduPilot  # pymavlink, which other runs need not wait for

        return ArduPilot
    return {"htc": HtcAutopilot, "apb": ApbAutopilot, "helmbox": HelmBoxAutopilot}[kind]
