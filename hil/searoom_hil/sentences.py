"""The sensors' readings as NMEA and AIS."""

import math
from datetime import datetime, timedelta, timezone

from pyais import encode_dict

from searoom.units import KNOT_MPS, compass_deg
from searoom.wire.fields import position_fields
from searoom.wire.framer import seal
from searoom.wire.reports import Fix
from searoom_hil.instruments import Instruments
from searoom_hil.scenario import TRANSDUCER, Ship
from searoom_hil.transponders import Report, Transponder

EPOCH = datetime(2026, 6, 15, 12, tzinfo=timezone.utc)

_MOORED = 5
# A status, and the ship type that a class B set, which has no status, would send.
_CODES = {
    "engine": (0, 70),
    "not_under_command": (2, 70),
    "restricted": (3, 33),
    "deep_draught": (4, 80),
    "fishing": (7, 30),
    "sailing": (8, 36),
}


def rmc(gear: Instruments, now_s: float) -> bytes:
    north_mps, east_mps = float(gear.north_mps), float(gear.east_mps)
    motion = f"{math.hypot(north_mps, east_mps) / KNOT_MPS:.2f},{compass_deg(math.atan2(east_mps, north_mps))}"
    utc, where = EPOCH + timedelta(seconds=round(now_s, 2)), Fix(float(gear.lat_rad), float(gear.lon_rad))
    time = f"{utc:%H%M%S}.{utc.microsecond // 10_000:02d}"
    return seal(f"GPRMC,{time},A,{position_fields(where)},{motion},{utc:%d%m%y},,,A")


def rsa(rudder_rad: float) -> bytes:
    return seal(f"IIRSA,{math.degrees(rudder_rad):.1f},A,,V")


def xdr(volts: float) -> bytes:
    return seal(f"IIXDR,U,{volts:.1f},V,{TRANSDUCER}")


def hdt(gear: Instruments) -> bytes:
    return seal(f"HEHDT,{compass_deg(float(gear.heading_rad))},T")


def _vdm(message: dict[str, object], sequence: int = 0) -> bytes:
    lines = encode_dict(message, talker_id="AI", sentence_type="VDM", seq_id=sequence or None)  # type: ignore[arg-type]
    return "".join(f"{line}\r\n" for line in lines).encode()


def ais_position(ship: Ship, report: Report) -> bytes:
    return _vdm(
        {
            "type": 1 if ship.ais_class == "A" else 18,
            "mmsi": ship.mmsi,
            "status": _MOORED if report.moored else _CODES[ship.status][0],
            "lat": math.degrees(report.lat_rad),
            "lon": math.degrees(report.lon_rad),
            "speed": round(float(report.speed_kn), 1),
            "course": compass_deg(float(report.course_rad)),
            "heading": int(compass_deg(float(report.heading_rad), 0)) if ship.ais_class == "A" else 511,
            "cs": True,  # a class B set of the kind that reports no faster at speed
            "second": int(report.second),
        }
    )


def ais_static(ship: Ship, sender: Transponder, row: int) -> bytes:
    half_m, half_beam_m = int(sender.half_length_m), int(sender.half_beam_m)
    size = {"to_bow": half_m, "to_stern": half_m, "to_port": half_beam_m, "to_starboard": half_beam_m}
    size["ship_type"] = _CODES[ship.status][1]
    named = {"mmsi": ship.mmsi, "shipname": ship.name.upper()}
    if ship.ais_class == "A":
        return _vdm({"type": 5, **named, **size}, sequence=1 + row % 9)
    return _vdm({"type": 24, "partno": 0, **named}) + _vdm({"type": 24, "partno": 1, "mmsi": ship.mmsi, **size})
