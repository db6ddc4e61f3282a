"""Polygons from a GeoJSON file, in longitude and latitude."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely

from searoom.errors import InputError, read_limited

LIMIT_MB = 200


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A coast is a great many small lists and no cycle. Looking for cycles takes longer than reading it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def read_polygons(path: Path) -> list[shapely.Polygon]:
    """Points are passed over. A line that closes on itself is a polygon; one that does not is refused."""
    try:
        document = msgspec.json.decode(read_limited(path, LIMIT_MB).decode("utf-8-sig"))
        polygons = [rings for rings in _rings(document) if rings]
        shapes = _shapes(polygons) if polygons else []
    except InputError:
        raise
    except _Unusable as error:
        raise InputError(f"{path}: {error}") from None
    except (
        ValueError,
        TypeError,
        KeyError,
        IndexError,
        AttributeError,
        RecursionError,
        shapely.errors.ShapelyError,
    ) as error:
        raise InputError(f"{path}: not GeoJSON ({error}). Export it again as GeoJSON, in UTF-8.") from None
    if not polygons:
        raise InputError(f"{path}: holds no polygon. Draw the area as polygons.")
    return list(shapes)


class _Unusable(Exception):  # noqa: N818
    pass


def _rings(item: Any) -> Iterator[list[Any]]:
    """The rings of each polygon in a GeoJSON object."""
    kind = item["type"]
    if kind in ("FeatureCollection", "GeometryCollection"):
        for member in item["features" if kind == "FeatureCollection" else "geometries"]:
            yield from _rings(member)
    elif kind == "Feature":
        yield from _rings(item["geometry"]) if item["geometry"] else ()
    elif kind in ("Polygon", "MultiPolygon"):
        yield from [item["coordinates"]] if kind == "Polygon" else item["coordinates"]
    elif kind in ("LineString", "MultiLineString"):
        for line in [item["coordinates"]] if kind == "LineString" else item["coordinates"]:
            if line[0] != line[-1]:
                raise _Unusable("holds an open line, which does not say which side is water. Draw it as a polygon.")
            yield [line]
    elif kind not in ("Point", "MultiPoint"):
        raise ValueError(f"unknown type {kind!r}")


def _shapes(polygons: list[list[Any]]) -> Any:
    rings = [ring for polygon in polygons for ring in polygon]
    points = np.array([position[:2] for ring in rings for position in ring], np.float64)
    if not (np.abs(points) <= (360.0, 90.0)).all():
        raise _Unusable("its coordinates are not longitude, latitude in degrees. Export it in WGS 84 (EPSG:4326).")
    ring_of = np.repeat(np.arange(len(rings)), list(map(len, rings)))
    jumps = (np.abs(np.diff(points[:, 0])) > 180.0) & (np.diff(ring_of) == 0)
    for ring in np.unique(ring_of[1:][jumps]):  # across the date line, unless it spans every longitude on purpose
        if np.ptp(lons := points[ring_of == ring, 0]) < 360.0:
            points[ring_of == ring, 0] = np.unwrap(lons, period=360.0)
    polygon_of = np.repeat(np.arange(len(polygons)), list(map(len, polygons)))
    return shapely.polygons(shapely.linearrings(points, indices=ring_of), indices=polygon_of)
