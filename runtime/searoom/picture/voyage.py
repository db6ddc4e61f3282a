"""The files that a mission names."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from searoom.config.boat import Config
from searoom.errors import InputError
from searoom.picture.chart import Chart, load_chart
from searoom.picture.route import Mark
from searoom.picture.routes.draft import Draft
from searoom.picture.routes.files import FENCE_READERS, read_draft, read_route
from searoom.units import KNOT_MPS


class Voyage(NamedTuple):
    marks: Sequence[Mark]
    chart: Chart


def load_voyage(config: Config) -> Voyage:
    mission, vessel = config.mission, config.vessel
    route = read_route(Path(mission.route)) if mission.route else Draft([])
    fence, keep_in, keep_out = mission.fence, [*route.keep_in], [*route.keep_out]
    if fence and Path(fence).suffix == ".000":
        raise InputError(f"{fence}: is a chart, not a fence. Name it as mission.chart.")
    if fence and Path(fence).suffix.lower() in FENCE_READERS:
        drawn = read_draft(Path(fence))
        if not drawn.keep_in and not drawn.keep_out:
            raise InputError(f"{fence}: holds no fence. Draw one.")
        fence, keep_in, keep_out = None, [*keep_in, *drawn.keep_in], [*keep_out, *drawn.keep_out]
    cruise_mps, top_mps = vessel.cruise_speed_kn * KNOT_MPS, vessel.max_speed_kn * KNOT_MPS
    marks = [
        Mark(leg.to, number, 1.0, min(leg.speed_mps or cruise_mps, leg.most_mps, top_mps))
        for number, leg in enumerate(route.legs, start=1)
    ]
    return Voyage(
        marks, load_chart(mission.chart, fence, [mark.fix for mark in marks], keep_in, keep_out, config.safe_depth_m)
    )
