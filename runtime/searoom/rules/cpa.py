"""The closest point of approach, as a plotter gives it."""

from searoom.kernel import entry
from searoom.picture.globe import norm

SAME_VELOCITY_MPS = 1e-3


@entry
def cpa(north_m: float, east_m: float, north_mps: float, east_mps: float) -> tuple[float, float]:
    """Distance and time, from a target's relative position and velocity. A negative time means opening."""
    speed_mps = norm(north_mps, east_mps)
    if speed_mps < SAME_VELOCITY_MPS:
        return norm(north_m, east_m), 0.0
    time_s = -(north_m * north_mps + east_m * east_mps) / (speed_mps * speed_mps)
    return norm(north_m + north_mps * time_s, east_m + east_mps * time_s), time_s
