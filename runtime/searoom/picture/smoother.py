"""Smooths one quantity of a track, learning how noisy that vessel's reports are as they come."""

from searoom.kernel import kernel
from searoom.picture.globe import clamp
from searoom.records import Record

NOISE_MEMORY = 12.0  # reports
MANOEUVRE_DRIFT = 1.7  # of the noise's variance: noise alone averages a third


class Smoother(Record):
    reports: int
    variance: float  # of a report, over both axes
    gain: float
    # The last change from one report to the next, and the recent mean of the surprises.
    step_north: float
    step_east: float
    drift_north: float
    drift_east: float


@kernel
def gain_for(
    smoother: Smoother, step: tuple[float, float], surprise: tuple[float, float], least_sigma: float, least_gain: float
) -> float:
    """How much of a surprise to believe: little of noise, and all of a manoeuvre.

    Noise makes one step undo the last, and a manoeuvre does not, so their product measures the noise alone.
    """
    smoother.reports += 1
    if smoother.reports > 1:
        undone = -(step[0] * smoother.step_north + step[1] * smoother.step_east)
        seen = clamp(undone, -smoother.variance, 1e9)
        smoother.variance += (seen - smoother.variance) / clamp(smoother.reports - 1.0, 1.0, NOISE_MEMORY)
    smoother.variance = clamp(smoother.variance, 0.0, 1e9)
    smoother.step_north, smoother.step_east = step
    smoother.drift_north = (smoother.drift_north + surprise[0]) / 2.0
    smoother.drift_east = (smoother.drift_east + surprise[1]) / 2.0
    drift = (smoother.drift_north**2 + smoother.drift_east**2) / (smoother.variance + least_sigma**2)
    steady = clamp(1.0 / (smoother.reports + 1.0), least_gain, 1.0)
    smoother.gain = clamp(steady + (drift / MANOEUVRE_DRIFT) ** 3, 0.0, 1.0)
    smoother.drift_north *= 1.0 - smoother.gain * smoother.gain
    smoother.drift_east *= 1.0 - smoother.gain * smoother.gain
    return smoother.gain
