"""Helms by name."""

from functools import cache

from searoom.config.boat import Helm
from searoom.inference.models import Models
from searoom.pilot import Pilot
from searoom_hil.geography import voyage_of
from searoom_hil.helms.rammer import RammingWatch, ram
from searoom_hil.scenario import Scenario

BASELINES = {"vo": "VelocityObstacles", "sbmpc": "ScenarioMpc", "apf": "PotentialFields"}
HELMS = ("policy", "classical", *BASELINES, "rammer")

SHIPPED_MODELS = Helm()

open_models = cache(Models)


def pilot_for(scenario: Scenario, helm: str = "policy", models: Helm = SHIPPED_MODELS) -> Pilot:
    """`models` gives their folder and their engine."""
    config, voyage = scenario.config(Helm()), voyage_of(scenario)
    if helm == "policy":
        return Pilot(config, open_models(models).answer, voyage=voyage)
    if helm == "rammer":
        return Pilot(config, ram, voyage=voyage, watch=RammingWatch)
    if helm == "classical":
        return Pilot(scenario.config(Helm(proposer="classical")), open_models(models).answer, voyage=voyage)
    from searoom_hil.helms import baselines  # compiled only when one is asked for

    return Pilot(config, voyage=voyage, watch=getattr(baselines, BASELINES[helm]))
