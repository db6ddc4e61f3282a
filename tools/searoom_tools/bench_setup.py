"""The files that let `searoom run` sail a scenario."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from searoom.config.boat import Helm
from searoom.errors import InputError
from searoom_hil.geography import outlines_of, waypoints_of
from searoom_hil.scenario import Scenario

HEADER = "# Written by `searoom hil --setup`, which overwrites it.\n"


def _table(header: str, values: dict[str, Any]) -> str:
    # JSON's numbers, strings, booleans and arrays are also TOML's.
    lines = [f"{key} = {msgspec.json.encode(value).decode()}" for key, value in values.items() if value is not None]
    return "\n".join([header, *lines, ""])


def write_setup(folder: Path, scenario: Scenario, inputs: Sequence[str], autopilot: str, baud: int) -> Path:
    """Returns the path of the boat.toml. A user's own boat.toml is never overwritten."""
    config = folder / "boat.toml"
    if config.exists() and not config.read_bytes().startswith(HEADER.encode()):
        raise InputError(f"{config}: it exists already. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    points = "".join(
        f'  <rtept lat="{math.degrees(lat_rad):.8f}" lon="{math.degrees(lon_rad):.8f}"/>\n'
        for lat_rad, lon_rad in waypoints_of(scenario)
    )
    (folder / "hil-route.gpx").write_text(f'<gpx version="1.1" creator="searoom"><rte>\n{points}</rte></gpx>\n')
    mission: dict[str, Any] = {"route": "hil-route.gpx", "open_water": True, "visibility": scenario.visibility}
    for key, rings in zip(("chart", "fence"), outlines_of(scenario), strict=True):
        if rings:
            mission[key] = f"hil-{key}.geojson"
            area = {"type": "MultiPolygon", "coordinates": [[ring] for ring in rings]}
            (folder / mission[key]).write_bytes(msgspec.json.encode(area))
    aboard = scenario.link == "apb" or None
    tables = [
        *(_table(f"[{name}]", msgspec.to_builtins(getattr(scenario, name))) for name in ("vessel", "safety", "loop")),
        _table("[mission]", mission),
        *(_table("[[inputs]]", {"port": port, "baud": baud}) for port in inputs),
        _table("[autopilot]", {"kind": scenario.link, "port": autopilot, "baud": baud, "person_aboard": aboard}),
        _table("[battery]", msgspec.to_builtins(scenario.config(Helm()).battery)),
    ]
    config.write_text(HEADER + "\n".join(tables), encoding="utf-8")
    return config
