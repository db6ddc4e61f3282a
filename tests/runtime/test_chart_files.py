import math

import numpy as np
import pytest
import shapely

from helpers import HOME, away, boat_file, gpx, searoom
from searoom import InputError, Pilot
from searoom.picture.charts.files import read_areas

pyogrio = pytest.importorskip("pyogrio", reason='needs: pip install ".[charts]"')
pyproj = pytest.importorskip("pyproj", reason='needs: pip install ".[charts]"')

ISLAND = shapely.Polygon([away(bearing, 300, away(0, 2500))[::-1] for bearing in (0, 120, 240)])
CELL = "data/chart/US4MD81M/US4MD81M.000"


def save(path, crs="EPSG:4326", layer=None, shape=ISLAND):
    projected = shapely.transform(
        shape, pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform, interleaved=False
    )
    geometry = shapely.to_wkb(np.array([projected]))
    pyogrio.raw.write(path, geometry, [], [], layer=layer, crs=crs, geometry_type=shape.geom_type, append=path.exists())
    return path


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:32632", "EPSG:3857"])
@pytest.mark.parametrize("name", ["Ærø.shp", "land.gpkg"])
def test_land_in_any_projection_is_planned_round(tmp_path, name, crs):
    [island] = read_areas([save(tmp_path / name, crs)], None)
    assert shapely.hausdorff_distance(island, ISLAND) < 1e-7
    assert len(Pilot.from_config(boat_file(tmp_path, mission=f'chart = "{name}"')).navigator.route.plan) > 2


def test_an_ambiguous_or_damaged_file_is_refused_by_name(tmp_path):
    save(save(tmp_path / "two.gpkg", layer="land"), layer="lakes")
    save(tmp_path / "bare.shp", "EPSG:32632").with_suffix(".prj").unlink()
    save(tmp_path / "line.shp", shape=shapely.LineString(ISLAND.exterior.coords[:3]))
    (tmp_path / "torn.gpkg").write_text("rubbish")
    (tmp_path / "torn.000").write_text("rubbish")
    for name, words in {
        "two.gpkg": "layers land, lakes",
        "bare.shp": ".prj",
        "line.shp": "no polygon",
        "torn.gpkg": "cannot be read",
        "torn.000": "cannot be read",
        "absent.shp": "No such file",
    }.items():
        with pytest.raises(InputError, match=f"{name}: .*{words}"):
            read_areas([tmp_path / name], 2.0)


def test_every_shoal_sounding_and_wreck_of_a_real_cell_is_land_and_the_deep_channel_is_not(shared):
    def features(layer, columns=()):
        _, _, geometry, values = pyogrio.raw.read(shared / CELL, layer=layer, columns=columns)
        return shapely.from_wkb(geometry), *values

    soundings = shapely.get_coordinates(features("SOUNDG")[0], include_z=True)
    wrecks, depths_m = features("WRECKS", ["VALSOU"])
    blocked = {}
    for safe_m in (1.5, 5.0):
        land = shapely.MultiPolygon(read_areas([shared / CELL], safe_m))
        on_land = blocked[safe_m] = shapely.contains_xy(land, soundings[:, :2])
        assert on_land[soundings[:, 2] < safe_m].all()
        assert on_land[soundings[:, 2] > 12].mean() < 0.01
        assert shapely.covers(land, shapely.point_on_surface(wrecks[np.isnan(depths_m)])).all()
        assert shapely.contains_xy(land, -75.0, 37.0), "the open sea beyond the cell is not charted"
    assert blocked[5.0].sum() > 1.5 * blocked[1.5].sum() > 0


def test_a_cell_converted_ashore_gives_the_same_passage_in_water_deep_enough(shared, tmp_path):
    boat = boat_file(tmp_path, mission=f'chart = "{shared / CELL}"')
    (tmp_path / "route.gpx").write_text(gpx((38.80, -76.42), (38.65, -76.25)))
    with pytest.raises(InputError, match="draught_m"):
        Pilot.from_config(boat)
    boat.write_text(boat.read_text().replace("[mission]", "draught_m = 2\n[mission]"))
    direct = Pilot.from_config(boat).navigator.route.plan

    converted = searoom("chart", shared / CELL, "--config", boat, "-o", tmp_path / "land.geojson")
    assert (converted.returncode, converted.stdout) == (0, "")
    boat.write_text(boat.read_text().replace(str(shared / CELL), "land.geojson"))
    assert Pilot.from_config(boat).navigator.route.plan == direct

    _, _, geometry, (least_m,) = pyogrio.raw.read(shared / CELL, layer="DEPARE", columns=["DRVAL1"])
    track = shapely.LineString([tuple(map(math.degrees, mark.fix[::-1])) for mark in direct])
    assert len(direct) > 2
    assert least_m[shapely.intersects(shapely.from_wkb(geometry), track)].min() >= 2.5


def test_converting_overwrites_nothing(tmp_path):
    (output := tmp_path / "land.geojson").write_text(str(HOME))
    assert searoom("chart", save(tmp_path / "a.shp"), "-o", output).returncode == 2
    assert output.read_text() == str(HOME)
