"""From `[autopilot] kind` to the link."""

from searoom.config.boat import Config
from searoom.links.apb import Apb
from searoom.links.contract import CourseLink, RudderLink
from searoom.links.helmbox import HelmBox
from searoom.links.htc import Htc


def link_for(config: Config) -> RudderLink | CourseLink:
    """With no autopilot named, rudder and thrust are commanded."""
    kind = config.autopilot.kind if config.autopilot else "htc"
    if kind == "mavlink":
        from searoom.links.mavlink.link import Mavlink  # pymavlink, which other boats need not wait for

        return Mavlink(config)
    return Apb(config) if kind == "apb" else HelmBox(config) if kind == "helmbox" else Htc(config)
