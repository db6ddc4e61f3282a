"""Random numbers for kernels. Each part of the world has its own stream, so none changes another's luck."""

import math

import numpy as np

from searoom.kernel import kernel
from searoom.records import Record

WIND, INSTRUMENTS, FIRST_SHIP = range(3)

_STEP, _FIRST, _SECOND = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


class Dice(Record):
    state: np.uint64


def dice_for(seed: int, stream: int) -> Dice:
    return Dice.new(state=hash((seed, stream)) % 2**64)


@kernel
def uniform(dice: Dice, low: float, high: float) -> float:
    """SplitMix64 (Steele, Lea and Flood, 2014)."""
    dice.state += _STEP
    bits = (dice.state ^ (dice.state >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return low + (high - low) * float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@kernel
def noise(dice: Dice, sigma: float) -> complex:
    """Two independent normal draws, by Marsaglia's polar method."""
    while True:
        north, east = uniform(dice, -1.0, 1.0), uniform(dice, -1.0, 1.0)
        square = north * north + east * east
        if 0.0 < square < 1.0:
            return complex(north, east) * (sigma * math.sqrt(-2.0 * math.log(square) / square))


@kernel
def wander(dice: Dice, was: complex, sigma: float, lifetimes: float) -> complex:
    """A Gauss-Markov process, so many of its time constants later."""
    kept = math.exp(-lifetimes)
    return kept * was + noise(dice, sigma * math.sqrt(1.0 - kept * kept))
