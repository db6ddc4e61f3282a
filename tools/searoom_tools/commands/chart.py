"""`searoom chart`: any charts as one GeoJSON file, so that the boat needs no more than its lean install."""

import sys
from argparse import Namespace

import shapely

from searoom.config.boat import load_config
from searoom.errors import InputError
from searoom.picture.charts.files import read_areas


def run(options: Namespace) -> int:
    if options.output.exists():
        raise InputError(f"{options.output}: is there already. Remove it, or name another file.")
    safe_depth_m = load_config(options.config).safe_depth_m if options.config else None
    areas = read_areas(options.charts, safe_depth_m)
    options.output.write_text(shapely.to_geojson(shapely.MultiPolygon(areas)), "utf-8")
    print(f"Wrote {len(areas):,} areas to {options.output}.", file=sys.stderr)
    return 0
