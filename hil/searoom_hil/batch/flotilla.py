"""A batch of boats, and the chores that the compiled loop leaves to Python: launching, logging and route planning."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, cast, get_args

import numpy as np
from numpy.typing import NDArray

from searoom.bridge import bridge_from
from searoom.config.boat import Helm
from searoom.helm.navigator import Navigator
from searoom.inference.contract import POLICY_FEATURES
from searoom.kernel import compile_entries
from searoom.lookout import estimator_for
from searoom.records import Rows, raw_bytes
from searoom.wire.reports import Fix
from searoom_hil.batch.loop import sail_on
from searoom_hil.batch.state import HELMS, Boat, Hold
from searoom_hil.geography import fix_at, voyage_of
from searoom_hil.scenario import Scenario
from searoom_hil.stage import PAGE, advance, is_over, stage_for, truth_of, turn_page
from searoom_hil.traffic import fleet_for
from searoom_hil.transponders import QUICKEST_INTERVAL_S, transponders_for
from searoom_hil.truth import Truth, TruthLog


class _Passage(NamedTuple):
    scenario: Scenario
    navigator: Navigator
    log: TruthLog


def _most_in_the_air(scenario: Scenario) -> int:
    sensors = scenario.sensors
    interval_s = 0.9 * (sensors.ais_interval_s or QUICKEST_INTERVAL_S)
    return 1 + len(scenario.traffic) * (
        3 + math.ceil(1.1 * min(sensors.ais_delay_s, scenario.time_limit_s) / interval_s)
    )


class Flotilla:
    """`launch` a scenario in each row, and `sail`. Then each boat either `asks` for an order or has finished."""

    def __init__(self, size: int) -> None:
        compile_entries()
        self.boats, self.features = Boat.rows(size), np.zeros((size, POLICY_FEATURES), np.float32)
        self._hold: dict[str, Any] = {
            name: np.zeros((size, 1), get_args(hint)[0].dtype) for name, hint in Hold.__annotations__.items()
        }
        self._passages: dict[int, _Passage] = {}

    @property
    def permitted(self) -> NDArray[np.bool_]:
        return cast(NDArray[np.bool_], self.boats["bridge"]["menu"]["permitted"] != 0)

    def launch(self, row: int, scenario: Scenario, helm: str) -> None:
        config, (marks, chart), ships = scenario.config(Helm()), voyage_of(scenario), len(scenario.traffic)
        raw_bytes(self.boats)[row] = 0
        boat = self.boats[row]
        boat.stage, boat.bridge = stage_for(scenario), bridge_from(config)
        bridge, boat.estimator = boat.bridge, estimator_for(boat.bridge)
        boat.chart_origin.lat_rad, boat.chart_origin.lon_rad = chart.origin
        boat.helm, boat.tick_s, boat.ships, boat.nodes = (
            HELMS.index(helm),
            1.0 / config.loop.rate_hz,
            ships,
            len(chart.tree),
        )
        boat.in_the_air = _most_in_the_air(scenario)
        boat.sailing = bridge.has_route = bridge.steering = True

        movers, cues = fleet_for(scenario, boat.stage.plant)
        self._stow(row, movers=movers, cues=cues, transponders=transponders_for(scenario), tree=chart.tree)
        self._make_room(air=int(boat.in_the_air), moments=PAGE, poses=PAGE * ships, pasts=ships)
        self._make_room(tracks=ships, contacts=ships, near=ships, berths=ships)
        hold = self._hold
        raw_bytes(hold["tracks"][row])[:] = raw_bytes(hold["contacts"][row])[:] = 0
        hold["tracks"][row]["escort"][:ships] = [ship.mmsi in config.safety.escorts for ship in scenario.traffic]
        advance(boat.stage, hold["movers"][row][:ships], hold["cues"][row], *self._page(row), math.nan, math.nan, 0.0)

        navigator = Navigator(marks, chart, bridge.hull, bridge.limits, bridge.margins, bridge.legs)
        self._passages[row] = _Passage(scenario, navigator, TruthLog(ships))
        start = fix_at(scenario.place, scenario.start.north_m, scenario.start.east_m)
        navigator.join(start)
        self._navigate(row, start)

    def give(self, rows: NDArray[np.intp], orders: NDArray[np.intp]) -> None:
        self.boats["order"][rows], self.boats["sailing"][rows] = orders, True

    def sail(self) -> Iterator[int]:
        """Yields each row as its boat finishes. One that is launched again meanwhile sails on."""
        boats = self.boats
        while boats["sailing"].any():
            sail_on(boats, Hold(**self._hold), self.features)
            for row in np.flatnonzero(boats["has_chore"] & ~boats["asks"]).tolist():
                boat = boats[row]
                boat.has_chore = False
                if is_over(boat.stage):
                    yield row
                    continue
                turn_page(boat.stage, *self._page(row), self._passages[row].log)
                self._tend_route(row)
                boat.sailing = True

    def outcome(self, row: int) -> tuple[Scenario, Truth]:
        """Once for each launch."""
        passage = self._passages.pop(row)
        return passage.scenario, truth_of(self.boats[row].stage, *self._page(row), passage.log)

    def _page(self, row: int) -> tuple[Any, Any]:
        return self._hold["moments"][row], self._hold["poses"][row]

    def _tend_route(self, row: int) -> None:
        boat, navigator = self.boats[row], self._passages[row].navigator
        if boat.passed_mark:
            navigator.pass_mark()
        if boat.passed_mark or boat.obstructed or boat.bridge.legs.waiting:
            boat.obstructed, boat.passed_mark = boat.obstructed and not boat.passed_mark, False
            self._navigate(row, Fix(float(boat.estimator.lat_rad), float(boat.estimator.lon_rad)))

    def _navigate(self, row: int, position: Fix) -> None:
        """A search that the boat would spread over ticks is finished at once."""
        boat, navigator = self.boats[row], self._passages[row].navigator
        berths, now_s = self._hold["berths"][row][: boat.bridge.berth_count], boat.stage.plant.time_s
        navigator.tend(position, berths, now_s, obstructed=bool(boat.obstructed))
        while navigator.searching:
            navigator.tend(position, berths, now_s, obstructed=True)
        boat.tend_at_s, boat.waypoints, boat.obstructed = navigator.rest_until_s, len(navigator.route.ahead), False
        self._stow(row, waypoints=navigator.route.ahead)

    def _stow(self, row: int, **cargo: Rows[Any]) -> None:
        for name, rows in cargo.items():
            if len(rows):
                self._make_room(**{name: len(rows)})
                raw_bytes(self._hold[name][row])[: len(rows)] = raw_bytes(rows)

    def _make_room(self, **lengths: int) -> None:
        for name, length in lengths.items():
            size, had = (old := self._hold[name]).shape
            if length > had:
                self._hold[name] = np.zeros((size, max(length, had + had // 2)), old.dtype)
                self._hold[name][:, :had] = old
