"""Recorded tracks of real vessels: Tracktable's `.traj`, or CSV with MarineCadastre's columns. Plain or gzipped."""

import csv
import gzip
import math
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from itertools import islice
from pathlib import Path

import numpy as np

from searoom.errors import InputError
from searoom.records import Record, Rows
from searoom.units import KNOT_MPS

MOST_FIXES = 10_000_000
_NO_SPEED_KN, _NO_COURSE_DEG = 102.3, 360.0
_COURSE_WRAP_DEG = 409.6  # some MarineCadastre files hold AIS's twelve bits as a signed number
_TRAJ_HEADER = 11
_FORMS = "Give a .traj file, or MMSI, BaseDateTime (2020-06-30T12:00:00), LON and LAT under a header, with commas."

Row = tuple[int, float, float, float, float, float]


class RecordedFix(Record):
    """NaN is unknown."""

    mmsi: int
    at_s: float  # UTC
    lat_rad: float
    lon_rad: float
    speed_mps: float
    course_rad: float


def _row(mmsi: str, time: str, lon: str, lat: str, speed: str = "", course: str = "") -> Row:
    if time.count(":") == 1:
        raise ValueError(f"{time!r} has lost its seconds")
    moment = datetime.fromisoformat(time.strip().removesuffix("Z"))
    lat_deg, lon_deg, speed_kn, course_deg = (float(text.strip() or math.nan) for text in (lat, lon, speed, course))
    course_deg += _COURSE_WRAP_DEG * (course_deg < 0.0)
    if not 0 <= int(mmsi) < 2**30:
        raise ValueError(f"{mmsi} is not an MMSI")
    return (
        int(mmsi),
        moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp(),
        math.radians(lat_deg),
        math.radians(lon_deg),
        speed_kn * KNOT_MPS if 0.0 <= speed_kn < _NO_SPEED_KN else math.nan,
        math.radians(course_deg) if course_deg < _NO_COURSE_DEG - 1e-6 else math.nan,
    )


def _rows(lines: Iterable[list[str]]) -> Iterator[Row]:
    columns: list[int] | None = None
    for fields in lines:
        if not "".join(fields).strip():
            continue
        if fields[0].strip() == "*T*":
            points = fields[_TRAJ_HEADER : _TRAJ_HEADER + 4 * int(fields[3])]
            if fields[7:_TRAJ_HEADER] != ["2", "1", "1", "0"] or len(points) != 4 * int(fields[3]):
                raise ValueError("not a whole track of MMSI, time, longitude and latitude")
            yield from (_row(*points[at : at + 4]) for at in range(0, len(points), 4))
        elif columns is None:
            columns = _columns([name.strip().lower().replace("_", "") for name in fields])
        else:
            yield _row(*(fields[column] for column in columns))


def _columns(names: list[str]) -> list[int]:
    names = [{"longitude": "lon", "latitude": "lat"}.get(name, name) for name in names]
    wanted = ["mmsi", "basedatetime", "lon", "lat"]
    if missing := [name for name in wanted if name not in names]:
        raise ValueError(f"no column is called {missing[0]}")
    return [names.index(name) for name in wanted + (["sog", "cog"] if {"sog", "cog"} <= set(names) else [])]


def load_tracks(path: Path) -> Rows[RecordedFix]:
    """By vessel, and then by time. A fix with no position, or a second one in the same second, is left out."""
    with (gzip.open if path.suffix.lower() == ".gz" else open)(
        path, "rt", encoding="utf-8-sig", errors="replace", newline=""
    ) as file:
        lines = csv.reader(file)
        try:
            fixes = np.fromiter(islice(_rows(lines), MOST_FIXES + 1), RecordedFix.dtype)
        except (ValueError, IndexError, OSError, EOFError, csv.Error, zlib.error) as error:
            cause = "too few fields" if isinstance(error, IndexError) else error
            raise InputError(f"{path}, line {lines.line_num}: {cause}. {_FORMS}") from None
    if len(fixes) > MOST_FIXES:
        raise InputError(f"{path}: holds over {MOST_FIXES:,} fixes. Cut it to the waters that you need.")
    fixes = fixes[(np.abs(fixes["lat_rad"]) <= math.pi / 2.0) & (np.abs(fixes["lon_rad"]) <= math.pi)]
    if len(fixes) == 0:
        raise InputError(f"{path}: holds no position. Check that it is the right file.")
    fixes = fixes[np.lexsort((fixes["at_s"], fixes["mmsi"]))]
    kept: Rows[RecordedFix] = fixes[np.append(True, (np.diff(fixes["mmsi"]) != 0) | (np.diff(fixes["at_s"]) >= 1.0))]
    return kept
