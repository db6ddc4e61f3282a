"""Gathers the cases, fits the risk model, and scores it beside its rivals on cases that none of them saw."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime, timezone
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from searoom.errors import InputError
from searoom.inference.contract import RISK
from searoom.records import Features, Rows, freeze
from searoom.units import DAY_S
from searoom_tools.tracks import RecordedFix
from searoom_tools.training.export import export
from searoom_tools.training.risk.card import Trial, write_card
from searoom_tools.training.risk.cases import Case, at_other_distances, came_close, features_of, joined
from searoom_tools.training.risk.network import Risk, fit_outcomes
from searoom_tools.training.risk.recorded import HORIZON_S, recorded_cases
from searoom_tools.training.risk.rivals import rivals_on

Recordings = Mapping[str, Rows[RecordedFix]]

HELD_OUT = 0.25  # of the passages, and of a recording's time
STRAY = 0.001  # of the fixes may have a wrong date
LONGEST_HORIZON_S = 1800.0
LEAST_CASES = 1000
SCALE_SAMPLES = 20_000  # from which int8's scales are set


class Split(NamedTuple):
    lessons: Rows[Case]  # at many horizons and distances, for the model
    examples: Rows[Case]  # the same events, asked about as the test will ask, for its rivals
    unseen: dict[str, Rows[Case]]


def _real(cases: Rows[Case]) -> Rows[Case]:
    return cases[~cases["imagined"]]


def split_passages(passages: Sequence[bytes], random: np.random.Generator) -> Split:
    """They alternate between the bench's kind and a rougher one."""
    count = 2 * round(len(passages) * (1.0 - HELD_OUT) / 2.0)
    seen = joined(passages[:count])
    unseen = {
        "Simulated: the bench's crowds": _real(joined(passages[count::2])),
        "Simulated: later, noisier and more turning": _real(joined(passages[count + 1 :: 2])),
    }
    return Split(joined(map(freeze, (_real(seen), at_other_distances(seen, random)))), _real(seen), unseen)


def _enough(name: str, cases: Rows[Case]) -> Rows[Case]:
    if len(cases) < LEAST_CASES:
        raise InputError(
            f"{name}: its vessels meet too seldom: {len(cases)} cases, of {LEAST_CASES} needed. Give a longer one."
        )
    return cases


def split_recordings(recordings: Recordings, others: Recordings, random: np.random.Generator) -> Split:
    """A recording of some days is cut at a midnight. No outcome that is learned from lies after the cut."""
    lessons, examples, unseen = [], [], {}
    for (name, fixes), (other, its_fixes) in combinations([*recordings.items(), *others.items()], 2):
        if freeze(fixes) == freeze(its_fixes):
            raise InputError(f"{other}: is {name} again, so it would not be unseen. Give each recording once.")
    for name, fixes in recordings.items():
        at_s = fixes["at_s"]
        first_s, last_s = np.quantile(at_s, (STRAY, 1.0 - STRAY))
        cut_s = last_s - HELD_OUT * (last_s - first_s)
        cut_s = DAY_S * round(cut_s / DAY_S) if last_s - first_s > 3.0 * DAY_S else cut_s
        horizons_s = np.clip(HORIZON_S * random.lognormal(0.0, 0.7, len(fixes)), 30.0, LONGEST_HORIZON_S)
        varied = recorded_cases(fixes, np.where(at_s + horizons_s < cut_s, horizons_s, math.nan))
        usual = recorded_cases(fixes, np.full(len(fixes), HORIZON_S))
        lessons.append(freeze(at_other_distances(varied, random)))
        examples.append(freeze(_enough(name, usual[usual["at_s"] + HORIZON_S < cut_s])))
        unseen[f"{name}, from {datetime.fromtimestamp(cut_s, timezone.utc):%Y-%m-%d %H:%M}"] = _enough(
            name, usual[usual["at_s"] >= cut_s]
        )
    for name, fixes in others.items():
        unseen[name] = _enough(name, recorded_cases(fixes, np.full(len(fixes), HORIZON_S)))
    return Split(joined(lessons), joined(examples), unseen)


def _fitted(features: Features, outcomes: Features) -> Risk:
    network = Risk()
    fit_outcomes(network.logit, features, outcomes, most_steps=30_000, rate=0.01, decay=0.05)
    return network.eval()


def make_risk(simulated: Split, recorded: Split, folder: Path, command: str, random: np.random.Generator) -> None:
    features = np.concatenate([features_of(split.lessons) for split in (simulated, recorded)])
    network = _fitted(features, np.concatenate([came_close(split.lessons) for split in (simulated, recorded)]))
    engines = export(network, RISK, random.choice(features, SCALE_SAMPLES), folder)
    # The model must serve both kinds of water. Its rivals are fitted to each kind by itself.
    rivals, trials = rivals_on(simulated.examples), []
    for split in (simulated, recorded):
        rivals = rivals_on(split.examples) if split is recorded and len(split.examples) else rivals
        trials += [Trial.of(name, cases, engines, rivals) for name, cases in split.unseen.items()]
    write_card(folder, command, (len(simulated.lessons), len(recorded.lessons)), trials)
