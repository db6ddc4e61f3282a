"""From the sensors' readings straight to the boat's own filters. This stands where the wires and the readers do."""

import math

from searoom.kernel import kernel
from searoom.picture import estimator
from searoom.picture.globe import rotate
from searoom.picture.matching import Past
from searoom.picture.sightings import Sighting
from searoom.picture.tracks import Track
from searoom.picture.updates import update
from searoom.records import Rows
from searoom.units import KNOT_MPS
from searoom.wire.reports import CLASS_A, CLASS_B
from searoom_hil.batch.state import Boat
from searoom_hil.instruments import sense
from searoom_hil.transponders import Report, Transponder


@kernel
def read_instruments(boat: Boat, now_s: float) -> None:
    own, gear = boat.estimator, boat.stage.instruments
    estimator.advance(own, now_s)
    fixes, heads = sense(gear, boat.stage.plant, now_s)
    if fixes:
        estimator.take_fix(own, gear.lat_rad, gear.lon_rad, now_s == 0.0)
        estimator.take_velocity(own, gear.north_mps, gear.east_mps)
    if heads:
        estimator.take_heading(own, gear.heading_rad, now_s == 0.0)


@kernel
def _sight(seen: Sighting, report: Report, sender: Transponder, now_s: float) -> None:
    seen.station, seen.lat_rad, seen.lon_rad = CLASS_A if sender.class_a else CLASS_B, report.lat_rad, report.lon_rad
    seen.speed_mps, seen.course_rad = report.speed_kn * KNOT_MPS, report.course_rad
    seen.north_mps, seen.east_mps = rotate(seen.speed_mps, 0.0, seen.course_rad)
    seen.heading_rad = report.heading_rad if sender.class_a else math.nan
    seen.heard_s, seen.own_second, seen.second = now_s, now_s, report.second
    seen.berthed = report.moored and sender.class_a


@kernel
def hear(
    boat: Boat, air: Rows[Report], senders: Rows[Transponder], tracks: Rows[Track], pasts: Rows[Past], now_s: float
) -> None:
    channel = boat.stage.channel
    while channel.heard < channel.sent and air[channel.heard % len(air)].arrives_s <= now_s:
        report = air[channel.heard % len(air)]
        sender, track = senders[report.ship], tracks[report.ship]
        channel.heard += 1
        if report.static:
            track.bow_m = track.stern_m = sender.half_length_m
            track.port_m = track.starboard_m = sender.half_beam_m
            track.privileged_type = sender.privileged
        else:
            _sight(boat.seen, report, sender, now_s)
            update(track, pasts[report.ship], boat.seen)
            track.serial = report.ship + 1
