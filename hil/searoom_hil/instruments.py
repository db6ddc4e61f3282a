"""What own ship's GNSS receiver and compass read."""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, rotate
from searoom.records import Record
from searoom.units import KNOT_MPS
from searoom_hil.dice import INSTRUMENTS, Dice, dice_for, noise, wander
from searoom_hil.geography import Origin, on_globe, origin_of
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario

WANDER_S = 60.0  # half of a position's error variance wanders with this time constant; the rest is white
EARLY_S = 1e-6


class Instruments(Record):
    origin: Origin
    dice: Dice
    fix_every_s: float
    heading_every_s: float
    position_sigma_m: float  # of each half
    velocity_sigma_mps: float
    compass_sigma_rad: float
    fix_due_s: float
    heading_due_s: float
    wander_m: complex
    twist_rad: float
    # The last readings.
    lat_rad: float
    lon_rad: float
    north_mps: float
    east_mps: float
    heading_rad: float


def instruments_for(scenario: Scenario) -> Instruments:
    sensors = scenario.sensors
    return Instruments.new(
        origin=origin_of(scenario.place),
        dice=dice_for(scenario.seed, INSTRUMENTS),
        fix_every_s=1.0 / sensors.fix_hz,
        heading_every_s=1.0 / sensors.heading_hz,
        position_sigma_m=sensors.position_noise_m / math.sqrt(2.0),
        velocity_sigma_mps=sensors.velocity_noise_kn * KNOT_MPS,
        compass_sigma_rad=math.radians(sensors.compass_noise_deg),
    )


@kernel
def _fix(gear: Instruments, plant: Plant) -> None:
    lifetimes = gear.fix_every_s / WANDER_S if gear.wander_m != 0.0 else math.inf
    gear.wander_m = wander(gear.dice, gear.wander_m, gear.position_sigma_m, lifetimes)
    position = complex(plant.north_m, plant.east_m) + gear.wander_m + noise(gear.dice, gear.position_sigma_m)
    gear.lat_rad, gear.lon_rad, gear.twist_rad = on_globe(gear.origin, position)
    velocity = complex(plant.north_mps, plant.east_mps) + noise(gear.dice, gear.velocity_sigma_mps)
    gear.north_mps, gear.east_mps = rotate(velocity.real, velocity.imag, -gear.twist_rad)


@entry
def sense(gear: Instruments, plant: Plant, now_s: float) -> tuple[bool, bool]:
    """Whether there is a new fix, and whether a new heading."""
    fixes, heads = now_s >= gear.fix_due_s - EARLY_S, now_s >= gear.heading_due_s - EARLY_S
    if fixes:
        gear.fix_due_s = clamp(gear.fix_due_s + gear.fix_every_s, now_s, math.inf)
        _fix(gear, plant)
    if heads:
        gear.heading_due_s = clamp(gear.heading_due_s + gear.heading_every_s, now_s, math.inf)
        error_rad = noise(gear.dice, gear.compass_sigma_rad).real
        gear.heading_rad = plant.heading_rad + plant.wave_yaw_rad - gear.twist_rad + error_rad
    return fixes, heads
