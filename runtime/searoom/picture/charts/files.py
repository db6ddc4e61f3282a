"""Which reader a file's name calls for."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import shapely

from searoom.errors import InputError, check_size
from searoom.picture.charts import geojson

_CELL, _LAYERED = ".000", (".shp", ".gpkg")


def read_areas(paths: Sequence[Path], safe_depth_m: float | None) -> list[shapely.Polygon]:
    """The polygons in all the files. Any name that is not known is taken for GeoJSON."""
    cells = [path for path in paths if path.suffix == _CELL]
    layered = [path for path in paths if path.suffix.lower() in _LAYERED]
    areas = [area for path in paths if path not in cells + layered for area in geojson.read_polygons(path)]
    for path in cells + layered:
        check_size(path, geojson.LIMIT_MB)
        if not (find_spec("pyogrio") and find_spec("pyproj")):
            raise InputError(f'{path}: needs `pip install ".[charts]"`. Or convert it ashore, with `searoom chart`.')
    if layered:
        from searoom.picture.charts.layers import read_polygons

        areas += [area for path in layered for area in read_polygons(path)]
    if cells:
        if safe_depth_m is None:
            raise InputError(f"{cells[0]}: has depths, which need the boat's draught. Give vessel.draught_m.")
        from searoom.picture.charts.enc import read_dangers

        areas += read_dangers(cells, safe_depth_m)
    return areas
