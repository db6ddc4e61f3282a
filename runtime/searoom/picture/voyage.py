"""The files that a mission names."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from searoom.config.boat import Mission
from searoom.picture.chart import Chart, load_chart
from searoom.picture.gpx import read_route
from searoom.wire.reports import Fix


class Voyage(NamedTuple):
    waypoints: Sequence[Fix]
    chart: Chart


def load_voyage(mission: Mission) -> Voyage:
    waypoints = read_route(Path(mission.route)) if mission.route else []
    return Voyage(waypoints, load_chart(mission.chart, mission.fence, waypoints))
