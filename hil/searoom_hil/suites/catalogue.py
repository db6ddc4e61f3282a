"""Suites by name or path."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from searoom.config.boat import LinkKind
from searoom.errors import InputError
from searoom_hil.scenario import Scenario, load_scenario
from searoom_hil.scoring import figures
from searoom_hil.suites import coast, crowds, dnv, faults, harbour, imazu, inshore, single, vesselnav


class Suite(NamedTuple):
    scenario: Callable[[int], Scenario]  # from a seed
    episodes: int
    measure: figures.Measure | None = None  # what else this suite measures


SUITES = {
    "single": Suite(single.single, 300),
    "otter": Suite(single.otter, 100),
    "faults": Suite(faults.faulty, 256),
    "imazu": Suite(imazu.imazu, 2 * imazu.CASES),
    "vesselnav": Suite(vesselnav.vesselnav, vesselnav.EPISODES, figures.vesselnav),
    "random": Suite(crowds.crowd, 200),
    "stand-on": Suite(crowds.stand_on, 200, figures.standing_on),
    "coast": Suite(coast.coast, 100),
    "inshore": Suite(inshore.inshore, 120),
    "harbour": Suite(harbour.harbour, 40, figures.flight_from_escort),
    "survey": Suite(harbour.survey, 4, figures.line_keeping),
}


def _in_turn(scenarios: list[Scenario], seed: int) -> Scenario:
    """Each file in turn, and then again with fresh noise."""
    repeat, index = divmod(seed, len(scenarios))
    scenario = scenarios[index]
    return replace(scenario, seed=scenario.seed + repeat, name=scenario.name + (f" {repeat}" if repeat else ""))


def _read(path: Path) -> Scenario:
    scenario = dnv.read_situation(path) if path.suffix.lower() == ".json" else load_scenario(str(path))
    return replace(scenario, name=scenario.name or path.stem)


def _over(link: LinkKind, scenario: Callable[[int], Scenario], seed: int) -> Scenario:
    return replace(scenario(seed), link=link)


def find_suite(name: str, link: LinkKind | None = None) -> Suite:
    if link is not None:
        suite = find_suite(name)
        scenario = partial(faults.faulty, link=link) if name == "faults" else partial(_over, link, suite.scenario)
        return suite._replace(scenario=scenario)
    if name in SUITES:
        return SUITES[name]
    path = Path(name)
    paths = (
        sorted(file for file in path.iterdir() if file.suffix.lower() in (".toml", ".json"))
        if path.is_dir()
        else [path]
    )
    if not paths or not (path.exists() or name == "demo"):
        raise InputError(f"{name}: no scenario there. Give a file, a folder of them, or one of: {', '.join(SUITES)}.")
    return Suite(partial(_in_turn, list(map(_read, paths))), len(paths))
