"""What must be true for the boat to steer itself."""

from typing import NamedTuple

from searoom.picture.chart import ON_LAND
from searoom.picture.estimator import COAST_S
from searoom.picture.instruments import Instruments
from searoom.picture.sources import FRESH_S


class Health(NamedTuple):
    fix_age_s: float
    heading_age_s: float
    whereabouts: str | None = None  # on land, or outside the fence

    def failure(self) -> str | None:
        """Dead reckoning bridges a shorter gap."""
        if self.fix_age_s > COAST_S:
            return "position lost"
        if self.whereabouts == ON_LAND:
            return "own position is on land"
        return "heading lost" if self.heading_age_s > COAST_S else None


def refusals(
    has_route: bool, has_waters: bool, health: Health, instruments: Instruments, now_s: float
) -> tuple[str, ...]:
    """Every reason not to engage, all at once."""
    has_fix = health.fix_age_s <= FRESH_S
    knows_velocity = instruments.velocity.fresh(now_s) is not None or instruments.has_settled()
    no_heading = "magnetic heading but no variation" if instruments.lacks_variation else "no heading"
    checks = (
        (has_fix, "no position"),
        (knows_velocity or not has_fix, "no speed over the ground yet"),
        (health.heading_age_s <= FRESH_S, no_heading),
        (has_route, "no route: set [mission] route"),
        (has_waters, "no chart or fence: name one, or set [mission] open_water = true if the water is open"),
        (health.whereabouts is None, f"own position is {health.whereabouts}"),
    )
    return tuple(refusal for passed, refusal in checks if not passed)
