"""The magnetic variation: as the instruments give it, or else from the World Magnetic Model."""

import math
from datetime import date

from pygeomag import GeoMag, decimal_year_from_date

from searoom.picture.sources import Source
from searoom.wire.reports import Fix, Variation

HELD_S, REMEMBERED_S = 120.0, 600.0  # against a worse source, and against the model
_SAME_PLACE_RAD = math.radians(0.05)
_MOST_YEARS = 15.0  # from the model's epoch: a date farther off is more likely wrong than right

# From the best. Equipment that has never been told the variation sends zero.
_THE_COMPASS_OWN, _STATED, _IMPLIED, _ZERO = range(4)


class Magnetism:
    def __init__(self) -> None:
        self._east_rad, self._at_s = 0.0, -math.inf
        self._source: Source | None = None
        self._model = GeoMag()
        self._first_year, self._last_year = self._model.life_span  # reads its file, which must not happen in a tick
        self._modelled: tuple[Fix, date | None, float | None] | None = None

    def take(self, report: Variation, source: Source, now_s: float) -> None:
        grade = _IMPLIED if not report.stated else _THE_COMPASS_OWN if source.talker.endswith(b"HDG") else _STATED
        source = Source(grade if report.east_rad else _ZERO, *source[1:])
        if (
            self._source is None
            or source == self._source
            or now_s - self._at_s > HELD_S
            or source[:2] < self._source[:2]
        ):
            self._east_rad, self._source, self._at_s = report.east_rad, source, now_s

    def reported_rad(self, now_s: float) -> float | None:
        return self._east_rad if now_s - self._at_s <= REMEMBERED_S else None

    def modelled_rad(self, fix: Fix, day: date | None) -> float | None:
        """None near a magnetic pole, where no compass can be trusted."""
        last = self._modelled
        if last is None or last[1] != day or math.dist(last[0], fix) > _SAME_PLACE_RAD:
            year = decimal_year_from_date(day) if day else math.inf
            year = year if abs(year - self._first_year) < _MOST_YEARS else (self._first_year + self._last_year) / 2.0
            field = self._model.calculate(*map(math.degrees, fix), 0.0, year, allow_date_outside_lifespan=True)
            last = self._modelled = (fix, day, None if field.in_blackout_zone else math.radians(field.d))
        return last[2]
