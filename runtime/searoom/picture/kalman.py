"""A small linear Kalman filter that works in place."""

from typing import Annotated

from searoom.kernel import kernel
from searoom.records import Floats, Record

MAX_STATES = 7


class Filter(Record):
    size: int
    state: Annotated[Floats, MAX_STATES]
    covariance: Annotated[Floats, (MAX_STATES, MAX_STATES)]
    change: Annotated[Floats, (MAX_STATES, MAX_STATES)]  # the transition matrix less the identity
    row: Annotated[Floats, MAX_STATES]  # how the next measurement depends on the state
    work: Annotated[Floats, (MAX_STATES, MAX_STATES)]


@kernel
def restart(kalman: Filter, index: int, value: float, sigma: float) -> None:
    """Forget all that is known of one state."""
    for other in range(kalman.size):
        kalman.covariance[index, other] = kalman.covariance[other, index] = 0.0
    kalman.state[index] = value
    kalman.covariance[index, index] = sigma * sigma


@kernel
def predict(kalman: Filter) -> None:
    """Apply `change`. The caller then adds its inputs and process noise."""
    size, covariance, change, work = kalman.size, kalman.covariance, kalman.change, kalman.work
    for i in range(size):
        work[0, i] = kalman.state[i]
    for i in range(size):
        for k in range(size):
            kalman.state[i] += change[i, k] * work[0, k]
    for i in range(size):
        for j in range(size):
            total = covariance[i, j]
            for k in range(size):
                total += change[i, k] * covariance[k, j]
            work[i, j] = total
    for i in range(size):
        for j in range(i + 1):
            total = work[i, j]
            for k in range(size):
                total += work[i, k] * change[j, k]
            covariance[i, j] = covariance[j, i] = total


@kernel
def correct(kalman: Filter, measured: float, variance: float) -> float:
    """Take in one measurement, clear `row`, and return how far the measurement was from the prediction."""
    size, covariance, row, work = kalman.size, kalman.covariance, kalman.row, kalman.work
    surprise, spread = measured, variance
    for i in range(size):
        work[0, i] = 0.0
        for k in range(size):
            work[0, i] += covariance[i, k] * row[k]
        spread += row[i] * work[0, i]
        surprise -= row[i] * kalman.state[i]
    for i in range(size):
        kalman.state[i] += work[0, i] * surprise / spread
        row[i] = 0.0
        for j in range(size):
            covariance[i, j] -= work[0, i] * work[0, j] / spread
    return surprise
