"""Shapefiles and GeoPackages, through pyogrio."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyogrio
import pyproj
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from searoom.errors import InputError


class Layer(NamedTuple):
    shapes: Any
    fields: dict[str, Any]  # a column of values for each
    crs: str | None


def layer_names(path: Path) -> list[str]:
    try:
        return [name for name, _ in pyogrio.list_layers(path.resolve())]
    except DataSourceError as error:
        raise InputError(f"{path}: cannot be read as a chart ({error}). Copy it again, with all its files.") from None


def read_layer(path: Path, name: str, columns: tuple[str, ...] = ()) -> Layer:
    try:
        meta, _, geometry, values = pyogrio.raw.read(path.resolve(), layer=name, columns=columns)
        return Layer(
            shapely.from_wkb(geometry, on_invalid="fix"), dict(zip(meta["fields"], values, strict=True)), meta["crs"]
        )
    except (DataSourceError, DataLayerError, shapely.errors.ShapelyError) as error:
        raise InputError(f"{path}: cannot be read as a chart ({error}). Copy it again, with all its files.") from None


def read_polygons(path: Path) -> list[shapely.Polygon]:
    """Of the one layer that has any, in whatever projection it declares."""
    layers = {name: read_layer(path, name) for name in layer_names(path)}
    found = {name: parts for name, layer in layers.items() if len(parts := _polygons_in(layer))}
    if not found:
        raise InputError(f"{path}: holds no polygon. Draw the area as polygons.")
    if len(found) > 1:
        raise InputError(f"{path}: holds polygons in the layers {', '.join(found)}. Export only the one that is meant.")
    [(name, polygons)] = found.items()
    if crs := layers[name].crs:
        try:
            to_degrees = pyproj.Transformer.from_crs(crs, "EPSG:4326", always_xy=True)
        except pyproj.exceptions.ProjError:
            raise InputError(f"{path}: its projection is not known. Export it in WGS 84 (EPSG:4326).") from None
        polygons = shapely.transform(polygons, to_degrees.transform, interleaved=False)
    if not (np.abs(shapely.get_coordinates(polygons)) <= (360.0, 90.0)).all():
        raise InputError(f"{path}: is not in degrees, and does not say what it is in. Copy its .prj file beside it.")
    return list(polygons)


def _polygons_in(layer: Layer) -> Any:
    parts = shapely.get_parts(shapely.get_parts(layer.shapes))  # a collection may hold multipolygons
    return parts[(shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(parts)]
