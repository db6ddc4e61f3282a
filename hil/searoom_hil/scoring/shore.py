"""The edges of a scenario's land and fence."""

import numpy as np
import shapely

from searoom_hil.scenario import Scenario
from searoom_hil.scoring.geometry import Numbers, Points


class Shore:
    def __init__(self, scenario: Scenario) -> None:
        rings = [np.array((*ring, ring[0])) for ring in (*scenario.land, scenario.fence) if ring]
        edges = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
        self._edges = shapely.STRtree(shapely.linestrings(edges))
        start = shapely.Point(scenario.start.north_m, scenario.start.east_m)
        outside = scenario.fence is not None and not start.within(shapely.Polygon(scenario.fence))
        self._starts_ashore = outside or any(start.within(shapely.Polygon(ring)) for ring in scenario.land)

    def distances_m(self, track: Points) -> Numbers:
        """On each step. A boat that starts on the wrong side of an edge is aground throughout."""
        if self._starts_ashore:
            return np.zeros(len(track) - 1)
        steps = shapely.linestrings(np.stack([_xy(track[:-1]), _xy(track[1:])], axis=1))
        return np.asarray(self._edges.query_nearest(steps, return_distance=True, all_matches=False)[1])

    def enters(self, outline: Points) -> bool:
        return len(self._edges.query(shapely.Polygon(_xy(outline)), "intersects")) > 0


def _xy(points: Points) -> Numbers:
    return np.column_stack([points.real, points.imag])
