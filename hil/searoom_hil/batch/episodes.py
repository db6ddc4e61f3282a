"""Scored episodes in the batch simulator."""

from collections.abc import Sequence

import numpy as np

from searoom.config.boat import Helm
from searoom.errors import InputError
from searoom.watch import best_permitted
from searoom_hil.batch.flotilla import Flotilla
from searoom_hil.helms.roster import open_models
from searoom_hil.result import Result, result_of
from searoom_hil.scenario import Scenario
from searoom_hil.scoring.figures import Measure


def run_batch(scenarios: Sequence[Scenario], helm: str, models: Helm, measure: Measure | None = None) -> list[Result]:
    """The policy is given one row at a time, as on the boat, so that no episode depends on another."""
    if any(scenario.link != "htc" or scenario.faults for scenario in scenarios):
        raise InputError("--batch has no links and no faults. Leave it out.")
    flotilla, policy, results = Flotilla(len(scenarios)), open_models(models).policy, dict[int, Result]()
    for row, scenario in enumerate(scenarios):
        flotilla.launch(row, scenario, helm)
    while len(results) < len(scenarios):
        for row in flotilla.sail():
            boat = flotilla.boats[row]
            shares = (float(part_s / boat.stage.plant.time_s) for part_s in (boat.shielded_s, boat.avoiding_s))
            results[row] = result_of(*flotilla.outcome(row), measure, *shares)
        rows, permitted = np.flatnonzero(flotilla.boats["asks"]), flotilla.permitted
        orders = [best_permitted(policy(flotilla.features[row : row + 1])[0], permitted[row]) for row in rows.tolist()]
        flotilla.give(rows, np.array(orders, np.intp))
    return [results[row] for row in range(len(scenarios))]
