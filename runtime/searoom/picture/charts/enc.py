"""S-57 cells, with the updates beside them: everywhere that a boat of some draught must not go.

The names are the object classes and attributes of IHO S-57, appendix A. A depth that is not given is too shallow.
"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from searoom.errors import InputError
from searoom.picture.charts.layers import layer_names, read_layer
from searoom.picture.globe import MEAN_RADIUS_M

_LAND = ("LNDARE", "UNSARE", "SLCONS", "CAUSWY", "DAMCON", "DYKCON", "GATCON", "DRYDOC")
_STRUCTURES = ("PONTON", "HULKES", "FLODOC", "PILPNT", "PYLONS", "MORFAC", "OFSPLF", "FSHFAC", "OILBAR", "LOGPON")
_MARK_PREFIXES = ("BCN", "BOY", "LITFLT", "LITVES")
_DEPTH_OF = {"DEPARE": "DRVAL1", "DRGARE": "DRVAL1"} | dict.fromkeys(("OBSTRN", "UWTROC", "WRECKS", "MARCUL"), "VALSOU")
_COVERED = 1  # CATCOV

POINT_RADIUS_M = 10.0  # of a danger that is charted as a point or a line
UNCHARTED_DEG = 5.0  # beyond the cells: farther than any route looks


def read_dangers(paths: Sequence[Path], safe_depth_m: float) -> list[shapely.Polygon]:
    """Water that no cell covers is among them."""
    covered = shapely.union_all([_coverage(path) for path in paths])
    shapes = shapely.get_parts(np.concatenate([found for path in paths for found in _dangers(path, safe_depth_m)]))
    is_area = shapely.get_dimensions(shapes) == 2
    west, south, east, north = covered.bounds
    stretch = np.array((math.cos(math.radians(south + north) / 2.0), 1.0))
    widened = shapely.buffer(
        shapely.transform(shapes[~is_area], stretch.__rmul__), math.degrees(POINT_RADIUS_M / MEAN_RADIUS_M), quad_segs=2
    )
    around = shapely.box(
        west - UNCHARTED_DEG, max(south - UNCHARTED_DEG, -90), east + UNCHARTED_DEG, min(north + UNCHARTED_DEG, 90)
    )
    areas = [*shapely.make_valid(shapes[is_area]), *shapely.transform(widened, stretch.__rtruediv__), around - covered]
    return [part for part in shapely.get_parts(shapely.union_all(areas)) if isinstance(part, shapely.Polygon)]


def _coverage(path: Path) -> Any:
    if "M_COVR" in layer_names(path):
        layer = read_layer(path, "M_COVR", ("CATCOV",))
        if not (covered := shapely.union_all(layer.shapes[layer.fields["CATCOV"] == _COVERED])).is_empty:
            return covered
    raise InputError(f"{path}: does not say what water it covers. Check that it is a whole, unencrypted S-57 cell.")


def _dangers(path: Path, safe_depth_m: float) -> Iterator[Any]:
    for name in layer_names(path):
        if name in _DEPTH_OF:
            layer = read_layer(path, name, (_DEPTH_OF[name],))
            shallow = ~(layer.fields[_DEPTH_OF[name]] >= safe_depth_m)
            # Older cells also have depth areas that are lines. The areas on each side say all that they do.
            yield layer.shapes[shallow & ((name != "DEPARE") | (shapely.get_dimensions(layer.shapes) == 2))]
        elif name == "SOUNDG":
            soundings = shapely.get_coordinates(read_layer(path, name).shapes, include_z=True)
            yield shapely.points(soundings[~(soundings[:, 2] >= safe_depth_m), :2])
        elif name in _LAND or name in _STRUCTURES or name.startswith(_MARK_PREFIXES):
            yield read_layer(path, name).shapes
