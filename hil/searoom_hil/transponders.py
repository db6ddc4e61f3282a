"""The other ships' AIS reports, at the intervals of ITU-R M.1371.

A receiver is switched on before the boat sails, so every ship's position is known from the start. Its name and size
come when its six-minute cycle next reaches them; but at once if its type is what makes it privileged, since otherwise
nobody could know.
"""

import math

from searoom.kernel import entry, kernel
from searoom.picture.globe import clamp, norm
from searoom.records import Record, Rows
from searoom.units import KNOT_MPS
from searoom_hil.dice import FIRST_SHIP, Dice, dice_for, noise, uniform
from searoom_hil.geography import Origin, on_globe, origin_of
from searoom_hil.scenario import Scenario
from searoom_hil.traffic import Mover

STATIC_INTERVAL_S = 360.0
QUICKEST_INTERVAL_S = 2.0
TURNING_RADPS = math.radians(5.0) / 30.0


class Transponder(Record):
    dice: Dice
    class_a: bool
    privileged: bool
    half_length_m: int
    half_beam_m: int
    loss: float
    on_air: bool  # since the receiver was switched on
    position_due_s: float
    static_due_s: float


class Report(Record):
    ship: int
    arrives_s: float
    static: bool  # then it holds nothing more
    moored: bool
    second: int
    lat_rad: float
    lon_rad: float
    speed_kn: float
    course_rad: float
    heading_rad: float


class Channel(Record):
    origin: Origin
    position_sigma_m: float
    course_sigma_rad: float
    speed_sigma_kn: float
    first_static_within_s: float
    delay_s: float
    interval_s: float  # 0 for the real ones
    sent: int  # reports; each takes the next row of a ring
    heard: int


def channel_for(scenario: Scenario) -> Channel:
    sensors = scenario.sensors
    return Channel.new(
        origin=origin_of(scenario.place),
        position_sigma_m=sensors.ais_position_noise_m,
        course_sigma_rad=math.radians(sensors.ais_course_noise_deg),
        speed_sigma_kn=sensors.ais_speed_noise_kn,
        first_static_within_s=sensors.first_static_within_s,
        delay_s=sensors.ais_delay_s,
        interval_s=sensors.ais_interval_s or 0.0,
    )


def transponders_for(scenario: Scenario) -> Rows[Transponder]:
    sensors, transponders = scenario.sensors, Transponder.rows(len(scenario.traffic))
    for row, (transponder, ship) in enumerate(zip(transponders, scenario.traffic, strict=True)):
        transponder.dice = dice_for(scenario.seed, FIRST_SHIP + row)
        transponder.class_a, transponder.privileged = ship.ais_class == "A", ship.status != "engine"
        transponder.half_length_m, transponder.half_beam_m = (math.ceil(ship.length_m / part) for part in (2, 12))
        transponder.loss = sensors.class_a_loss if ship.ais_class == "A" else sensors.class_b_loss
    return transponders


@kernel
def _interval_s(class_a: bool, mover: Mover) -> float:
    speed_kn, turning = mover.speed_mps / KNOT_MPS, abs(mover.yaw_rate_radps) > TURNING_RADPS
    if not class_a:
        return 30.0 if speed_kn > 2.0 else 180.0
    if speed_kn == 0.0:
        return 180.0
    if speed_kn > 14.0:
        return QUICKEST_INTERVAL_S if turning or speed_kn > 23.0 else 6.0
    return 10.0 / 3.0 if turning else 10.0


@kernel
def _describe(report: Report, channel: Channel, dice: Dice, mover: Mover, now_s: float) -> None:
    position = complex(mover.north_m, mover.east_m) + noise(dice, channel.position_sigma_m)
    report.lat_rad, report.lon_rad, twist_rad = on_globe(channel.origin, position)
    errors = noise(dice, 1.0)
    report.speed_kn = abs(norm(mover.north_mps, mover.east_mps) / KNOT_MPS + channel.speed_sigma_kn * errors.real)
    report.course_rad = math.atan2(mover.east_mps, mover.north_mps) - twist_rad + channel.course_sigma_rad * errors.imag
    report.heading_rad = mover.course_rad - twist_rad
    report.moored, report.second = mover.speed_mps == 0.0, int(now_s) % 60


@kernel
def _send(channel: Channel, report: Report, sender: Transponder, ship: int, static: bool, now_s: float) -> None:
    report.ship, report.static, report.arrives_s = ship, static, now_s + channel.delay_s * sender.on_air
    channel.sent += uniform(sender.dice, 0.0, 1.0) >= sender.loss or not sender.on_air


@entry
def transmit(
    channel: Channel, transponders: Rows[Transponder], movers: Rows[Mover], air: Rows[Report], now_s: float
) -> int:
    """Put each report that is due, and not lost, in the ring `air`. Returns how many are yet to be heard."""
    for ship in range(len(transponders)):
        sender = transponders[ship]
        if not sender.on_air:
            first_s = uniform(sender.dice, 0.0, channel.first_static_within_s)
            sender.position_due_s, sender.static_due_s = now_s, now_s + (0.0 if sender.privileged else first_s)
        if sender.position_due_s <= now_s:
            report = air[channel.sent % len(air)]
            _describe(report, channel, sender.dice, movers[ship], now_s)
            _send(channel, report, sender, ship, False, now_s)
            interval_s = channel.interval_s or _interval_s(sender.class_a, movers[ship])
            interval_s *= uniform(sender.dice, 0.9 if sender.on_air else 0.0, 1.1)  # its slot in the frame
            sender.position_due_s = clamp(sender.position_due_s + interval_s, now_s, math.inf)
        if sender.static_due_s <= now_s:
            _send(channel, air[channel.sent % len(air)], sender, ship, True, now_s)
            sender.static_due_s += STATIC_INTERVAL_S
        sender.on_air = True
    return channel.sent - channel.heard
