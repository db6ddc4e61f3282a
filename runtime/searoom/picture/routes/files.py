"""Which reader a file's name calls for."""

from pathlib import Path

from searoom.errors import InputError, read_limited
from searoom.picture.routes.draft import Draft, Unusable
from searoom.picture.routes.ground_stations import read_plan, read_waypoints
from searoom.picture.routes.xml import read_gpx, read_rtz

LIMIT_MB = 20
MAX_WAYPOINTS = 20_000

FENCE_READERS = {".plan": read_plan, ".waypoints": read_waypoints, ".txt": read_waypoints}
_READERS = {".gpx": read_gpx, ".rtz": read_rtz, **FENCE_READERS}


def read_draft(path: Path) -> Draft:
    data = read_limited(path, LIMIT_MB)
    if (reader := _READERS.get(path.suffix.lower())) is None:
        raise InputError(f"{path}: not a kind of route that Searoom reads. Export it as one of: {', '.join(_READERS)}.")
    try:
        return reader(data)
    except Unusable as error:
        raise InputError(f"{path}: {error}") from None


def read_route(path: Path) -> Draft:
    draft = read_draft(path)
    if not draft.legs:
        raise InputError(f"{path}: holds no waypoints. Export a route.")
    if len(draft.legs) > MAX_WAYPOINTS:
        raise InputError(f"{path}: holds more than the limit of {MAX_WAYPOINTS:,} waypoints. Simplify it.")
    return draft
